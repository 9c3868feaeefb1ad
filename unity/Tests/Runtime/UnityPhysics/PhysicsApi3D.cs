using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class PhysicsApi3D : PhysicsApi
    {
        public override bool Is2D => false;

        public override Component AddBall(GameObject target, bool isTrigger)
        {
            var ball = target.AddComponent<SphereCollider>();
            (ball.radius, ball.isTrigger) = (0.5f, isTrigger);
            return ball;
        }

        public override Component AddBody(GameObject target)
        {
            var body = target.AddComponent<Rigidbody>();
            body.isKinematic = true;
            return body;
        }

        public override void Launch(Component body, float speed)
        {
            var rigid = (Rigidbody)body;
            (rigid.isKinematic, rigid.useGravity) = (false, false);
#if UNITY_6000_0_OR_NEWER
            rigid.linearVelocity = Vector3.right * speed;
#else
            rigid.velocity = Vector3.right * speed;
#endif
        }

        public override void Interpolate(Component body) =>
            ((Rigidbody)body).interpolation = RigidbodyInterpolation.Interpolate;

        public override void SyncTransforms() => Physics.SyncTransforms();

        public override float GetPosition(Component body) => ((Rigidbody)body).position.x;

        public override void SetPosition(Component body, float x) => ((Rigidbody)body).position = Vector3.right * x;

        public override void MovePosition(Component body, float x) =>
            ((Rigidbody)body).MovePosition(Vector3.right * x);

        public override void TakeOutOfPhysics(Component body) => ((Rigidbody)body).detectCollisions = false;

        public override void SetEnabled(Component collider, bool enabled) => ((Collider)collider).enabled = enabled;

        public override void SetTrigger(Component collider, bool isTrigger) =>
            ((Collider)collider).isTrigger = isTrigger;

        public override bool LayersMeet(int first, int second) => !Physics.GetIgnoreLayerCollision(first, second);

        public override void SetLayersMeet(int first, int second, bool meet) =>
            Physics.IgnoreLayerCollision(first, second, !meet);

        public override bool Ignores(Component first, Component second) =>
            Physics.GetIgnoreCollision((Collider)first, (Collider)second);

        public override void SetIgnores(Component first, Component second, bool ignore) =>
            Physics.IgnoreCollision((Collider)first, (Collider)second, ignore);

#if UNITY_2022_2_OR_NEWER
        public override void SetOverrides(Component target, int include = 0, int exclude = 0, int priority = 0)
        {
            if (target is Rigidbody body)
            {
                (body.includeLayers, body.excludeLayers) = (include, exclude);
                return;
            }
            var collider = (Collider)target;
            (collider.includeLayers, collider.excludeLayers) = (include, exclude);
            collider.layerOverridePriority = priority;
        }
#endif
    }
}
