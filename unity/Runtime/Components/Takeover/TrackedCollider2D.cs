#if HITPAIR_PHYSICS_2D
using UnityEngine;

namespace Hitpair
{
    internal sealed class TrackedCollider2D : TrackedCollider
    {
        private readonly Collider2D _collider;

        public TrackedCollider2D(Collider2D collider, Receiver receiver) : base(collider, receiver) =>
            _collider = collider;

        public override bool IsEnabled => _collider && _collider.enabled;

        public override Bounds Bounds => _collider.bounds;

        protected override bool IsSimulated =>
            !_collider.composite
                && (!(Nearest<Rigidbody2D>.Above(Receiver.Object) is Rigidbody2D body) || body.simulated);

        /// <summary>Box2D never pairs two shapes that have no area.</summary>
        private bool IsOutline => _collider is EdgeCollider2D
            || (_collider is CompositeCollider2D whole
                && whole.geometryType == CompositeCollider2D.GeometryType.Outlines);

        public override Component ReadSettings()
        {
            IsTrigger = _collider.isTrigger;
            IsUsedByEffector = IsTrigger && _collider.usedByEffector;
#if UNITY_2022_2_OR_NEWER
            IncludedLayers = _collider.includeLayers.value;
            ExcludedLayers = _collider.excludeLayers.value;
            CallbackLayers = _collider.callbackLayers.value;
#endif
            var body = _collider.attachedRigidbody;
            return body ? body : null;
        }

        public override void Read(TrackedBody body)
        {
            var rigid = (Rigidbody2D)body.Component;
            body.IsStatic = rigid.bodyType == RigidbodyType2D.Static;
            body.NotePosition(rigid.position, is2D: true);
#if UNITY_2022_2_OR_NEWER
            body.IncludedLayers = rigid.includeLayers.value;
            body.ExcludedLayers = rigid.excludeLayers.value;
#endif
        }

#if UNITY_2022_2_OR_NEWER
        public override int ReadPriority() => _collider.layerOverridePriority;
#endif

        public override bool Ignores(TrackedCollider other) =>
            Physics2D.GetIgnoreCollision(_collider, ((TrackedCollider2D)other)._collider);

        public override bool Touches(TrackedCollider other)
        {
            var that = (TrackedCollider2D)other;
            if (IsOutline && that.IsOutline) return false;
            var found = _collider.Distance(that._collider);
            return found.isValid && found.distance <= 0;
        }

        public override void PassTo(Handler handler) => handler.In2D(_collider);
    }
}
#endif
