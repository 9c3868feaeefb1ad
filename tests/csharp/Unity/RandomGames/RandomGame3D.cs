using System;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair.Tests
{
    internal sealed class RandomGame3D : RandomGame
    {
        private readonly Mesh _tetrahedron = new Mesh
        {
            vertices = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward },
            triangles = new[] { 0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3 },
        };

        public RandomGame3D(int seed) : base(seed)
        {
        }

        protected override LocalPhysicsMode OwnPhysics => LocalPhysicsMode.Physics3D;

        protected override Vector3 Point(float reach) =>
            new Vector3(Between(-reach, reach), Between(-reach, reach) / 3, Between(-reach, reach));

        protected override Quaternion Turn() => Quaternion.Euler(Between(0, 360), Between(0, 360), Between(0, 360));

        protected override void AddCollider(GameObject target, bool isTrigger, float radius = 0)
        {
            switch (radius > 0 ? 0 : Dice.Next(isTrigger || target.isStatic ? 4 : 5))
            {
                case 0: target.AddComponent<SphereCollider>().radius = radius; break;
                case 1: target.AddComponent<CapsuleCollider>(); break;
                case 2: target.AddComponent<BoxCollider>(); break;
                case 3:
                    var mesh = target.AddComponent<MeshCollider>();
                    (mesh.convex, mesh.sharedMesh) = (true, _tetrahedron);
                    break;
                default: target.AddComponent<CharacterController>(); break;
            }
            Of(target).isTrigger = isTrigger;
        }

        protected override void AddBody(GameObject target, Vector3? velocity = null)
        {
            var body = target.AddComponent<Rigidbody>();
            (body.useGravity, body.isKinematic) = (false, velocity == null && Dice.Next(2) == 0);
            if (!body.isKinematic) body.velocity = velocity ?? Point(5);
            if (velocity == null && Dice.Next(6) == 0) body.interpolation = RigidbodyInterpolation.Interpolate;
        }

        protected override Component BodyOn(GameObject target) => target.GetComponent<Rigidbody>();

        protected override void ChangeBody(Component body)
        {
            if (Dice.Next(2) == 0) ((Rigidbody)body).isKinematic ^= true;
            else ((Rigidbody)body).position = Point(3);
        }

        protected override void SetSimulated(GameObject target, Func<bool, bool> change)
        {
            if (target.TryGetComponent(out Rigidbody body)) body.detectCollisions = change(body.detectCollisions);
        }

        protected override void Resize(GameObject target)
        {
            var (center, size) = (Point(0.3f), Vector3.one + Point(0.8f));
            var (radius, height, axis) = (Between(0.2f, 0.9f), Between(0, 3), Dice.Next(3));
            switch (TriggerOf(target) ?? (Component)Of(target))
            {
                case SphereCollider it: (it.center, it.radius) = (center, radius); break;
                case HitpairSphereTrigger it: (it.center, it.radius) = (center, radius); break;
                case CapsuleCollider it: (it.radius, it.height, it.direction) = (radius, height, axis); break;
                case HitpairCapsuleTrigger it: (it.radius, it.height, it.direction) = (radius, height, axis); break;
                case BoxCollider it: (it.center, it.size) = (center, size); break;
                case HitpairBoxTrigger it: (it.center, it.size) = (center, size); break;
                case CharacterController it: (it.center, it.radius, it.height) = (center, radius, height); break;
            }
        }

        protected override void ToggleIsTrigger(GameObject target)
        {
            if (!(Of(target) is CharacterController)) Of(target).isTrigger ^= true;
        }

        protected override bool IsEnabled(GameObject target, bool toggles = false) =>
            TriggerOf(target) is HitpairShape trigger ? trigger.enabled ^= toggles : Of(target).enabled ^= toggles;

        protected override void IgnoreColliders(GameObject one, GameObject other, bool ignore) =>
            Physics.IgnoreCollision(Of(one), Of(other), ignore);

        protected override void OverrideCollider(GameObject target, int include, int exclude, int priority) =>
            (Of(target).includeLayers, Of(target).excludeLayers, Of(target).layerOverridePriority) =
            (include, exclude, priority);

        protected override void IgnoreLayers(int first, int second, bool ignore) =>
            Physics.IgnoreLayerCollision(first, second, ignore);

        protected override void Simulate(Scene scene) => scene.GetPhysicsScene().Simulate(Time.fixedDeltaTime);

        private static Collider Of(GameObject target) => target.GetComponent<Collider>();
    }
}
