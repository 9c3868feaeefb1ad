using System;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair.Tests
{
    internal sealed class RandomGame2D : RandomGame
    {
        public RandomGame2D(int seed) : base(seed)
        {
        }

        protected override LocalPhysicsMode OwnPhysics => LocalPhysicsMode.Physics2D;

        /// <summary>Sprites are sorted by their depth, which 2D physics ignores.</summary>
        protected override Vector3 Point(float reach) =>
            new Vector3(Between(-reach, reach), Between(-reach, reach), Between(-reach, reach));

        protected override Quaternion Turn() => Quaternion.Euler(0, 0, Between(0, 360));

        protected override void AddCollider(GameObject target, bool isTrigger, float radius = 0)
        {
            switch (radius > 0 ? 0 : Dice.Next(5))
            {
                case 0: target.AddComponent<CircleCollider2D>().radius = radius; break;
                case 1: target.AddComponent<CapsuleCollider2D>(); break;
                case 2: target.AddComponent<BoxCollider2D>().edgeRadius = Dice.Next(2) * 0.2f; break;
                case 3: target.AddComponent<PolygonCollider2D>(); break;
                default: target.AddComponent<EdgeCollider2D>(); break;
            }
            Of(target).isTrigger = isTrigger;
        }

        protected override void AddBody(GameObject target, Vector3? velocity = null)
        {
            var body = target.AddComponent<Rigidbody2D>();
            (body.gravityScale, body.bodyType) = (0, velocity == null ? (RigidbodyType2D)Dice.Next(3) : default);
            if (body.bodyType != RigidbodyType2D.Static) body.velocity = velocity ?? Point(5);
            if (velocity == null && Dice.Next(6) == 0) body.interpolation = RigidbodyInterpolation2D.Interpolate;
        }

        protected override Component BodyOn(GameObject target) => target.GetComponent<Rigidbody2D>();

        protected override void ChangeBody(Component body)
        {
            if (Dice.Next(2) == 0) ((Rigidbody2D)body).bodyType = (RigidbodyType2D)Dice.Next(3);
            else ((Rigidbody2D)body).position = Point(3);
        }

        protected override void SetSimulated(GameObject target, Func<bool, bool> change)
        {
            if (target.TryGetComponent(out Rigidbody2D body)) body.simulated = change(body.simulated);
        }

        protected override void Resize(GameObject target)
        {
            Vector2 offset = Point(0.3f), size = Vector3.one + Point(0.8f);
            var (radius, isUpright) = (Between(0.2f, 1), Dice.Next(2) == 0);
            switch (TriggerOf(target) ?? (Component)Of(target))
            {
                case CircleCollider2D it: (it.offset, it.radius) = (offset, radius); break;
                case HitpairSphereTrigger it: (it.center, it.radius) = (offset, radius); break;
                case CapsuleCollider2D it:
                    (it.size, it.direction) =
                        (size, isUpright ? CapsuleDirection2D.Vertical : CapsuleDirection2D.Horizontal);
                    break;
                case HitpairCapsuleTrigger it:
                    (it.radius, it.height, it.direction) =
                        isUpright ? (size.x / 2, size.y, 1) : (size.y / 2, size.x, 0);
                    break;
                case BoxCollider2D it: (it.offset, it.size) = (offset, size); break;
                case HitpairBoxTrigger it: (it.center, it.size) = (offset, size); break;
                case Collider2D it: it.offset = offset; break;
                case HitpairPolygonTrigger it: it.offset = offset; break;
            }
        }

        protected override void ToggleIsTrigger(GameObject target) => Of(target).isTrigger ^= true;

        protected override bool IsEnabled(GameObject target, bool toggles = false) =>
            TriggerOf(target) is HitpairShape trigger ? trigger.enabled ^= toggles : Of(target).enabled ^= toggles;

        protected override void IgnoreColliders(GameObject one, GameObject other, bool ignore) =>
            Physics2D.IgnoreCollision(Of(one), Of(other), ignore);

        protected override void OverrideCollider(GameObject target, int include, int exclude, int priority) =>
            (Of(target).includeLayers, Of(target).excludeLayers, Of(target).layerOverridePriority) =
            (include, exclude, priority);

        protected override void IgnoreLayers(int first, int second, bool ignore) =>
            Physics2D.IgnoreLayerCollision(first, second, ignore);

        protected override void Simulate(Scene scene) => scene.GetPhysicsScene2D().Simulate(Time.fixedDeltaTime);

        private static Collider2D Of(GameObject target) => target.GetComponent<Collider2D>();
    }
}
