using UnityEngine;

namespace Hitpair
{
    internal sealed class TrackedCollider3D : TrackedCollider
    {
        private readonly PhysicsEngine3D _engine;
        private readonly Collider _collider;
        private readonly bool _isController;

        public TrackedCollider3D(PhysicsEngine3D engine, Collider collider, Receiver receiver)
            : base(collider, receiver) =>
            (_engine, _collider, _isController) = (engine, collider, collider is CharacterController);

        public override bool IsEnabled => _collider && _collider.enabled;

        public override Bounds Bounds => _collider.bounds;

        protected override bool IsSimulated => _collider is CharacterController controller
            ? controller.detectCollisions
            : !_collider.attachedRigidbody || _collider.attachedRigidbody.detectCollisions;

        private bool IsPrimitive => Reader != null && Reader.Local.Shape != Hitpair.Shape.Geometry;

        public override Component ReadSettings()
        {
            IsTrigger = _collider.isTrigger;
#if UNITY_2022_2_OR_NEWER
            IncludedLayers = _collider.includeLayers.value;
            ExcludedLayers = _collider.excludeLayers.value;
#endif
            if (_isController) return _collider;
            Component body = _collider.attachedRigidbody;
            if (!body) body = _collider.attachedArticulationBody;
            return body ? body : null;
        }

        public override void Read(TrackedBody body)
        {
            if (body.Component is Rigidbody rigid)
            {
                body.NotePosition(rigid.position, is2D: false);
#if UNITY_2022_2_OR_NEWER
                body.IncludedLayers = rigid.includeLayers.value;
                body.ExcludedLayers = rigid.excludeLayers.value;
            }
            else if (body.Component is ArticulationBody link)
            {
                body.IncludedLayers = link.includeLayers.value;
                body.ExcludedLayers = link.excludeLayers.value;
#endif
            }
            else if (body.Component is CharacterController controller)
            {
                body.Detects = controller.detectCollisions;
            }
        }

#if UNITY_2022_2_OR_NEWER
        public override int ReadPriority() => _collider.layerOverridePriority;
#endif

        public override bool Ignores(TrackedCollider other) =>
            Physics.GetIgnoreCollision(_collider, ((TrackedCollider3D)other)._collider);

        public override bool Touches(TrackedCollider other)
        {
            var that = (TrackedCollider3D)other;
            if (IsPrimitive) return _engine.Touches(Reader.Local.Shape, Place(), that._collider, that.Layer);
            if (that.IsPrimitive) return that.Touches(this);
            return Physics.ComputePenetration(
                _collider, Transform.position + (Body?.Offset ?? default), Transform.rotation,
                that._collider, that.Transform.position + (that.Body?.Offset ?? default), that.Transform.rotation,
                out _, out _);
        }

        public override void PassTo(Handler handler) => handler.In3D(_collider);
    }
}
