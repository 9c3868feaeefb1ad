using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityQuery3DTests : UnityQueryTests
    {
        public UnityQuery3DTests() : base(new PhysicsApi3D())
        {
        }

        [UnityTest]
        public IEnumerator A_box_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<BoxCollider>());

        [UnityTest]
        public IEnumerator A_capsule_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<CapsuleCollider>());

        [UnityTest]
        public IEnumerator A_character_controller_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<CharacterController>());

        [UnityTest]
        public IEnumerator A_convex_mesh_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => AddTetrahedron(made, convex: true));

        [UnityTest]
        public IEnumerator A_concave_mesh_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => AddTetrahedron(made, convex: false));

        // A project may turn these modules off. The stand-in, which does not define Unity's old symbol, has both.
#if HITPAIR_TERRAIN_PHYSICS || !UNITY_5_3_OR_NEWER
        [UnityTest]
        public IEnumerator A_terrain_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made =>
            {
                var ground = made.AddComponent<TerrainCollider>();
                ground.terrainData = Own(new TerrainData());
                return ground;
            });
#endif

#if HITPAIR_VEHICLES || !UNITY_5_3_OR_NEWER
        [UnityTest]
        public IEnumerator A_wheel_is_found_if_it_sets_off_triggers() =>
            IsFoundIfMet(Api.AddBody(Make("car", VisitorLayer)).gameObject.AddComponent<WheelCollider>());
#endif

        /// <summary>The zone's middle is inside the mesh, so it reaches the faces from behind.</summary>
        [UnityTest]
        public IEnumerator A_trigger_and_an_overlap_query_both_see_the_back_of_a_triangle()
        {
            Visitor.gameObject.SetActive(false);
            var made = Make("visitor", VisitorLayer);
            (made.transform.position, made.transform.localScale) = (Vector3.one * -0.4f, Vector3.one * 10);
            AddTetrahedron(made, convex: false);
            Api.AddBody(Zone.gameObject);
            void Query() => Assert.AreEqual(
                1, Physics.OverlapSphereNonAlloc(Vector3.zero, 0.5f, new Collider[2], 1 << VisitorLayer));
            return After(Query, Stays);
        }

        [Test]
        public void Compute_penetration_sees_a_convex_trigger_whose_layers_are_off_in_the_matrix()
        {
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            var trigger = AddTetrahedron(Make("trigger", ZoneLayer), convex: true);
            var solid = AddTetrahedron(Make("solid", VisitorLayer), convex: true);
            trigger.isTrigger = true;
            bool TouchesAt(float x) => Physics.ComputePenetration(
                trigger, Vector3.zero, Quaternion.identity, solid, Vector3.right * x, Quaternion.identity,
                out _, out _);
            Assert.AreEqual((true, false), (TouchesAt(0.3f), TouchesAt(1.2f)));
        }

        private MeshCollider AddTetrahedron(GameObject target, bool convex)
        {
            var collider = target.AddComponent<MeshCollider>();
            collider.convex = convex;
            collider.sharedMesh = Own(new Mesh
            {
                vertices = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward },
                triangles = new[] { 0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3 },
            });
            return collider;
        }
    }
}
