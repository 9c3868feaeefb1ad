using UnityEngine;

namespace Hitpair.Tests
{
    internal sealed class RandomGame2D : RandomGame
    {
        public RandomGame2D(int seed) : base(seed)
        {
        }

        protected override Vector3 Point(float reach) => new Vector3(Between(-reach, reach), Between(-reach, reach), 0);

        protected override Quaternion Turn() => Quaternion.Euler(0, 0, Between(0, 360));

        protected override void AddCollider(GameObject target)
        {
            switch (Dice.Next(5))
            {
                case 0: target.AddComponent<CircleCollider2D>(); break;
                case 1: target.AddComponent<CapsuleCollider2D>(); break;
                case 2: target.AddComponent<BoxCollider2D>(); break;
                case 3: target.AddComponent<PolygonCollider2D>(); break;
                default: target.AddComponent<EdgeCollider2D>(); break;
            }
        }

        protected override void AddBody(GameObject target)
        {
            var body = target.AddComponent<Rigidbody2D>();
            (body.gravityScale, body.bodyType) = (0, (RigidbodyType2D)Dice.Next(3));
            if (body.bodyType != RigidbodyType2D.Static) body.velocity = Point(5);
        }

        protected override void Resize(GameObject target)
        {
            Of(target).offset = Point(0.3f);
            switch (Of(target))
            {
                case CircleCollider2D circle: circle.radius = Between(0.2f, 1); break;
                case CapsuleCollider2D capsule:
                    (capsule.size, capsule.direction) = (Vector3.one + Point(0.8f), (CapsuleDirection2D)Dice.Next(2));
                    break;
                case BoxCollider2D box:
                    (box.size, box.edgeRadius) = (Vector3.one + Point(0.8f), Dice.Next(2) * 0.2f);
                    break;
            }
        }

        protected override void SetTrigger(GameObject target, bool isTrigger) => Of(target).isTrigger = isTrigger;

        protected override void ToggleEnabled(GameObject target) => Of(target).enabled ^= true;

        protected override void ToggleIgnoring(GameObject one, GameObject other)
        {
            Collider2D a = Of(one), b = Of(other);
            if (a.enabled && b.enabled) Physics2D.IgnoreCollision(a, b, !Physics2D.GetIgnoreCollision(a, b));
        }

        protected override void Exclude(GameObject target, int layers, int priority) =>
            (Of(target).excludeLayers, Of(target).layerOverridePriority) = (layers, priority);

        protected override void MoveBody(GameObject target)
        {
            if (target.activeInHierarchy && target.TryGetComponent(out Rigidbody2D body)) body.position = Point(3);
        }

        private static Collider2D Of(GameObject target) => target.GetComponent<Collider2D>();
    }
}
