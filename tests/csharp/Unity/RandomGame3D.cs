using UnityEngine;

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

        protected override Vector3 Point(float reach) =>
            new Vector3(Between(-reach, reach), Between(-reach, reach) / 3, Between(-reach, reach));

        protected override Quaternion Turn() => Quaternion.Euler(Between(0, 360), Between(0, 360), Between(0, 360));

        protected override void AddCollider(GameObject target)
        {
            switch (Dice.Next(4))
            {
                case 0: target.AddComponent<SphereCollider>(); break;
                case 1: target.AddComponent<CapsuleCollider>(); break;
                case 2: target.AddComponent<BoxCollider>(); break;
                default:
                    var mesh = target.AddComponent<MeshCollider>();
                    (mesh.convex, mesh.sharedMesh) = (true, _tetrahedron);
                    break;
            }
        }

        protected override void AddBody(GameObject target)
        {
            var body = target.AddComponent<Rigidbody>();
            (body.useGravity, body.isKinematic) = (false, Dice.Next(2) == 0);
            if (!body.isKinematic) body.velocity = Point(5);
        }

        protected override void Resize(GameObject target)
        {
            switch (Of(target))
            {
                case SphereCollider sphere: (sphere.center, sphere.radius) = (Point(0.3f), Between(0.2f, 1)); break;
                case CapsuleCollider capsule:
                    (capsule.radius, capsule.height) = (Between(0.2f, 0.7f), Between(0, 3));
                    capsule.direction = Dice.Next(3);
                    break;
                case BoxCollider box: (box.center, box.size) = (Point(0.3f), Vector3.one + Point(0.8f)); break;
            }
        }

        protected override void SetTrigger(GameObject target, bool isTrigger) => Of(target).isTrigger = isTrigger;

        protected override void ToggleEnabled(GameObject target) => Of(target).enabled ^= true;

        protected override void ToggleIgnoring(GameObject one, GameObject other)
        {
            Collider a = Of(one), b = Of(other);
            if (a.enabled && b.enabled) Physics.IgnoreCollision(a, b, !Physics.GetIgnoreCollision(a, b));
        }

        protected override void Exclude(GameObject target, int layers, int priority) =>
            (Of(target).excludeLayers, Of(target).layerOverridePriority) = (layers, priority);

        protected override void MoveBody(GameObject target)
        {
            if (target.activeInHierarchy && target.TryGetComponent(out Rigidbody body)) body.position = Point(3);
        }

        private static Collider Of(GameObject target) => target.GetComponent<Collider>();
    }
}
