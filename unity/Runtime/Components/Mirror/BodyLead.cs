using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// How far physics has an interpolated body from where it is drawn. The main thread reads it, and the job that
    /// reads the transforms then takes each of the body's shapes along.
    /// </summary>
    internal struct BodyLead
    {
        /// <summary>The body's pose in physics, and that of its transform.</summary>
        private Vector3 _position, _drawnPosition;
        private Quaternion _rotation, _drawnRotation;
        /// <summary>The shape is on the body's own object, so the job has the drawn pose already.</summary>
        private bool _isOnBody;
        private bool _turns, _is2D, _exists;

        /// <summary>It takes one call into the engine for a sphere at the centre of its body.</summary>
        public void Read(MirroredShape shape)
        {
            var body = shape.Body;
            _exists = !body.IsDestroyed;
            if (!_exists) return;
            _isOnBody = ReferenceEquals(shape.BodyTransform, shape.Transform);
            _turns = !_isOnBody || !shape.Form.Local.IsCentredSphere;
            (_position, _is2D) = (body.Position(), body.Physics == PhysicsKind.Physics2D);
            if (_turns) _rotation = body.Rotation();
            if (_isOnBody) return;
            (_drawnPosition, _drawnRotation) = (shape.BodyTransform.position, shape.BodyTransform.rotation);
        }

        /// <summary>Burst may compile this, so it uses nothing managed, and no tuples.</summary>
        public readonly void Apply(ref Placement at, ref Rotation rotation)
        {
            if (!_exists) return;
            var own = new Quaternion(rotation.X, rotation.Y, rotation.Z, rotation.W);
            var pivot = _isOnBody ? at.Position.ToVector3() : _drawnPosition;
            var arm = at.Position.ToVector3() - pivot;
            var back = _isOnBody ? own : _drawnRotation;
            // 2D physics knows only the turn about z. A sprite that is flipped by half a turn about y has none.
            back = _is2D ? new Quaternion(0, 0, -back.z, back.w) : new Quaternion(-back.x, -back.y, -back.z, back.w);
            if (_turns && (!_is2D || back.z * back.z + back.w * back.w > 1e-6f))
            {
                // Quaternion.Normalize would have Burst read Mathf.Epsilon, which is set from mutable statics.
                var turn = _rotation * back;
                float square = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
                float scale = 1 / (float)System.Math.Sqrt(square);
                turn = new Quaternion(turn.x * scale, turn.y * scale, turn.z * scale, turn.w * scale);
                at.Right = (turn * at.Right.ToVector3()).ToFloat3();
                at.Up = (turn * at.Up.ToVector3()).ToFloat3();
                at.Forward = (turn * at.Forward.ToVector3()).ToFloat3();
                rotation = (turn * own).ToRotation();
                arm = turn * arm;
            }
            at.Position = (new Vector3(_position.x, _position.y, _is2D ? pivot.z : _position.z) + arm).ToFloat3();
        }
    }
}
