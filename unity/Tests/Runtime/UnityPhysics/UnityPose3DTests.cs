using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityPose3DTests : UnityPoseTests
    {
        public UnityPose3DTests() : base(new PhysicsApi3D())
        {
        }

        [UnityTest]
        public IEnumerator A_sync_carries_a_write_to_the_transform_to_a_character_controller()
        {
            var walker = Make("walker", SpareLayer, 10).AddComponent<CharacterController>();
            return Later(() =>
            {
                Move(walker, 20);
                Physics.SyncTransforms();
                walker.Move(Vector3.right);
                Assert.AreEqual(21, walker.transform.position.x, Tolerance);
            });
        }

        [UnityTest]
        public IEnumerator A_mesh_is_skewed_with_its_transform() =>
            IsSheared(made =>
            {
                var octahedron = made.AddComponent<MeshCollider>();
                octahedron.convex = true;
                octahedron.sharedMesh = Own(new Mesh
                {
                    vertices = new[]
                    {
                        Vector3.right, Vector3.up, Vector3.left, Vector3.down, Vector3.forward, -Vector3.forward,
                    },
                    triangles = new[] { 0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5 },
                });
            });
    }
}
