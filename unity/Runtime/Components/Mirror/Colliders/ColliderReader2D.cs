#if HITPAIR_PHYSICS_2D
using UnityEngine;

namespace Hitpair
{
    internal abstract class ColliderReader2D : ColliderReader
    {
        private readonly Collider2D _collider;

        private ColliderReader2D(Collider2D collider, Shape shape) : base(collider, shape, ColliderFamily.Flat) =>
            _collider = collider;

        public static ColliderReader For(Collider2D collider) => collider switch
        {
            CircleCollider2D circle => new Circle(circle),
            CapsuleCollider2D capsule => new Capsule(capsule),
            BoxCollider2D box => new Box(box),
            _ => (ColliderReader)new Outlines(collider),
        };

        public sealed override bool ReadEnabled() => _collider.enabled;

        public sealed override bool ReadIsTrigger() => _collider.isTrigger;

        public sealed override LayerOverrides ReadOverrides(in PhysicsBody body)
        {
#if UNITY_2022_2_OR_NEWER
            int include = _collider.includeLayers.value, exclude = _collider.excludeLayers.value;
            if (body.Component is Rigidbody2D rigid)
            {
                include |= rigid.includeLayers.value;
                exclude |= rigid.excludeLayers.value;
            }
            int priority = (include | exclude) == 0 ? 0 : _collider.layerOverridePriority;
            return new LayerOverrides { Include = include, Exclude = exclude, Priority = priority };
#else
            return default;
#endif
        }

        private void ReadOffset()
        {
            var offset = _collider.offset;
            Note(ref Local.Center, offset.x, offset.y, 0);
        }

        private sealed class Circle : ColliderReader2D
        {
            private readonly CircleCollider2D _circle;

            public Circle(CircleCollider2D circle) : base(circle, Shape.Sphere) => _circle = circle;

            public override void ReadShape()
            {
                ReadOffset();
                Note(ref Local.Radius, _circle.radius);
            }
        }

        private sealed class Capsule : ColliderReader2D
        {
            private readonly CapsuleCollider2D _capsule;

            public Capsule(CapsuleCollider2D capsule) : base(capsule, Shape.Capsule) => _capsule = capsule;

            public override void ReadShape()
            {
                ReadOffset();
                var size = _capsule.size;
                bool isVertical = _capsule.direction == CapsuleDirection2D.Vertical;
                Note(ref Local.Radius, 0.5f * (isVertical ? size.x : size.y));
                Note(ref Local.Height, isVertical ? size.y : size.x);
                Note(ref Local.Direction, isVertical ? 1 : 0);
            }
        }

        private sealed class Box : ColliderReader2D
        {
            private readonly BoxCollider2D _box;

            public Box(BoxCollider2D box) : base(box, Shape.Box) => _box = box;

            public override void ReadShape()
            {
                ReadOffset();
                var size = _box.size;
                Note(ref Local.Size, size.x, size.y, 0);
                Note(ref Local.Radius, _box.edgeRadius);
            }
        }

        private sealed class Outlines : ColliderReader2D
        {
            public Outlines(Collider2D collider) : base(collider, Shape.Geometry)
            {
            }

            public override bool IsGenerated => !ColliderOutlines.LeavesOutOffset(_collider);

            public override void ReadShape()
            {
                if (ColliderOutlines.LeavesOutOffset(_collider)) ReadOffset();
                Note(ColliderOutlines.Read(_collider));
            }
        }
    }
}
#endif
