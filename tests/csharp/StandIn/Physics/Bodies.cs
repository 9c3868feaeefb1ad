using System;

namespace UnityEngine
{
    public sealed partial class GameObject
    {
        /// <summary>Its Rigidbody or ArticulationBody, while that is in the simulation.</summary>
        internal Component Body;
        internal Rigidbody2D Body2D;
    }

    /// <summary>It moves by its velocity, or to where it is told. There are no forces, gravity or solver.</summary>
    public partial class Rigidbody : Component
    {
        internal static readonly UnorderedList<Rigidbody> Active = new UnorderedList<Rigidbody>();

        internal LayerMask IncludeLayers, ExcludeLayers;
        internal bool DetectCollisions = true;

        private bool _kinematic, _useGravity = true;
        [NonSerialized] private Vector3 _velocity, _teleport, _target;
        [NonSerialized] private bool _teleports, _hasTarget;

        public bool isKinematic { get => Live(_kinematic); set => _kinematic = Live(value); }
        public bool useGravity { get => Live(_useGravity); set => _useGravity = Live(value); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }
        public Vector3 velocity { get => Live(_velocity); set => _velocity = Live(value); }

        public bool detectCollisions
        {
            get => Live(DetectCollisions);
            set
            {
                DetectCollisions = Live(value);
                foreach (var collider in Object.Below<Collider>(false)) collider.Shape.WithdrawIfAbsent();
            }
        }

        /// <summary>As in Unity, the transform shows a new value only after the next step.</summary>
        public Vector3 position
        {
            get => Live(_teleports ? _teleport : Object.Transform.Position);
            set => (_teleport, _teleports) = (Live(value), true);
        }

        /// <summary>How far physics has it from its transform.</summary>
        internal Vector3 Lead => _teleports ? _teleport - Object.Transform.Position : default;

        /// <summary>A kinematic body travels there during the next step. Any other is there when it begins.</summary>
        public void MovePosition(Vector3 position)
        {
            if (_kinematic) (_target, _hasTarget) = (Live(position), true);
            else this.position = position;
        }

        internal void BeginStep()
        {
            if (_teleports) Object.Transform.SetPosition(_teleport.x, _teleport.y, _teleport.z);
            _teleports = false;
        }

        /// <returns>Whether it moved.</returns>
        internal bool Integrate(float seconds)
        {
            if (!_hasTarget && (_kinematic || _velocity.sqrMagnitude == 0)) return false;
            var to = _hasTarget ? _target : Object.Transform.Position + _velocity * seconds;
            Object.Transform.SetPosition(to.x, to.y, to.z);
            _hasTarget = false;
            return true;
        }

        internal override void UpdateRunning()
        {
            if (!Active.Set(this, IsOn)) return;
            Object.Body = IsOn ? this : null;
            _teleports = _hasTarget = false;
        }
    }

    /// <summary>It owns colliders, and never moves by itself.</summary>
    public partial class ArticulationBody : Behaviour
    {
        internal LayerMask IncludeLayers, ExcludeLayers;

        private bool _immovable;

        public bool immovable { get => Live(_immovable); set => _immovable = Live(value); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }

        internal override void UpdateRunning()
        {
            base.UpdateRunning();
            if (IsOn || ReferenceEquals(Object.Body, this)) Object.Body = IsOn ? this : null;
        }
    }

    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    /// <summary>As <see cref="Rigidbody"/>, but a kinematic body also moves by its velocity.</summary>
    public sealed partial class Rigidbody2D : Component
    {
        internal static readonly UnorderedList<Rigidbody2D> Active = new UnorderedList<Rigidbody2D>();

        internal LayerMask IncludeLayers, ExcludeLayers;
        internal RigidbodyType2D BodyType;
        internal bool Simulated = true;

        private float _gravityScale = 1;
        [NonSerialized] private Vector2 _velocity, _teleport, _target;
        [NonSerialized] private bool _teleports, _hasTarget;

        public RigidbodyType2D bodyType { get => Live(BodyType); set => BodyType = Live(value); }
        public float gravityScale { get => Live(_gravityScale); set => _gravityScale = Live(value); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }
        public Vector2 velocity { get => Live(_velocity); set => _velocity = Live(value); }

        public bool simulated
        {
            get => Live(Simulated);
            set
            {
                Simulated = Live(value);
                foreach (var collider in Object.Below<Collider2D>(false)) collider.Shape.WithdrawIfAbsent();
            }
        }

        public bool isKinematic
        {
            get => bodyType == RigidbodyType2D.Kinematic;
            set => bodyType = value ? RigidbodyType2D.Kinematic : RigidbodyType2D.Dynamic;
        }

        /// <summary>As in Unity, the transform shows a new value only after the next step.</summary>
        public Vector2 position
        {
            get => Live(_teleports ? _teleport : (Vector2)Object.Transform.Position);
            set => (_teleport, _teleports) = (Live(value), true);
        }

        internal Vector3 Lead => _teleports ? _teleport - (Vector2)Object.Transform.Position : default;

        /// <summary>It travels there during the next step.</summary>
        public void MovePosition(Vector2 position) => (_target, _hasTarget) = (Live(position), true);

        internal void BeginStep()
        {
            if (_teleports) Place(_teleport);
            _teleports = false;
        }

        /// <returns>Whether it moved.</returns>
        internal bool Integrate(float seconds)
        {
            bool moves = Simulated && BodyType != RigidbodyType2D.Static && (_hasTarget || _velocity.sqrMagnitude > 0);
            if (moves) Place(_hasTarget ? _target : (Vector2)Object.Transform.Position + _velocity * seconds);
            _hasTarget = false;
            return moves;
        }

        internal override void UpdateRunning()
        {
            if (!Active.Set(this, IsOn)) return;
            Object.Body2D = IsOn ? this : null;
            _teleports = _hasTarget = false;
        }

        private void Place(Vector2 at) => Object.Transform.SetPosition(at.x, at.y, Object.Transform.ToWorld.m23);
    }
}
