#if HITPAIR_PHYSICS_2D
using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class PhysicsApi2D : PhysicsApi
    {
        public override bool Is2D => true;

        public override Component AddBall(GameObject target, bool isTrigger)
        {
            var ball = target.AddComponent<CircleCollider2D>();
            (ball.radius, ball.isTrigger) = (0.5f, isTrigger);
            return ball;
        }

        public override Component AddBody(GameObject target)
        {
            var body = target.AddComponent<Rigidbody2D>();
            body.bodyType = RigidbodyType2D.Kinematic;
            return body;
        }

        public override void Launch(Component body, float speed)
        {
            var rigid = (Rigidbody2D)body;
            (rigid.bodyType, rigid.gravityScale) = (RigidbodyType2D.Dynamic, 0);
#if UNITY_6000_1_OR_NEWER
            rigid.linearVelocity = Vector2.right * speed;
#else
#pragma warning disable CS0618 // It got a new name in the course of Unity 6000.0.
            rigid.velocity = Vector2.right * speed;
#pragma warning restore CS0618
#endif
        }

        public override void Interpolate(Component body) =>
            ((Rigidbody2D)body).interpolation = RigidbodyInterpolation2D.Interpolate;

        public override void SyncTransforms() => Physics2D.SyncTransforms();

        public override float GetPosition(Component body) => ((Rigidbody2D)body).position.x;

        public override void SetPosition(Component body, float x) => ((Rigidbody2D)body).position = Vector2.right * x;

        public override void MovePosition(Component body, float x) =>
            ((Rigidbody2D)body).MovePosition(Vector2.right * x);

        public override void TakeOutOfPhysics(Component body) => ((Rigidbody2D)body).simulated = false;

        public override void SetEnabled(Component collider, bool enabled) => ((Collider2D)collider).enabled = enabled;

        public override void SetTrigger(Component collider, bool isTrigger) =>
            ((Collider2D)collider).isTrigger = isTrigger;

        public override bool LayersMeet(int first, int second) => !Physics2D.GetIgnoreLayerCollision(first, second);

        public override void SetLayersMeet(int first, int second, bool meet) =>
            Physics2D.IgnoreLayerCollision(first, second, !meet);

        public override bool Ignores(Component first, Component second) =>
            Physics2D.GetIgnoreCollision((Collider2D)first, (Collider2D)second);

        public override void SetIgnores(Component first, Component second, bool ignore) =>
            Physics2D.IgnoreCollision((Collider2D)first, (Collider2D)second, ignore);

#if UNITY_2022_2_OR_NEWER
        public override void SetOverrides(Component target, int include = 0, int exclude = 0, int priority = 0)
        {
            if (target is Rigidbody2D body)
            {
                (body.includeLayers, body.excludeLayers) = (include, exclude);
                return;
            }
            var collider = (Collider2D)target;
            (collider.includeLayers, collider.excludeLayers) = (include, exclude);
            collider.layerOverridePriority = priority;
        }
#endif
    }
}
#endif
