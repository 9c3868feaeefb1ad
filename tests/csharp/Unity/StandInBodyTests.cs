using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>How the stand-in keeps a body's pose in physics apart from its transform.</summary>
    public sealed class StandInBodyTests : StandInPhysicsTest
    {
        private Rigidbody _body;
        private Rigidbody2D _flat;

        /// <summary>The x of the 3D body and of the 2D one, in physics.</summary>
        private (float, float) InPhysics => (_body.position.x, _flat.position.x);

        private (float, float) InTransforms => (_body.transform.position.x, _flat.transform.position.x);

        private (float, float) OfColliders =>
            (_body.GetComponent<Collider>().bounds.center.x, _flat.GetComponent<Collider2D>().bounds.center.x);

        [SetUp]
        public void MakeBodies()
        {
            _body = Make<BoxCollider>("body").gameObject.AddComponent<Rigidbody>();
            _flat = Make<BoxCollider2D>("flat").gameObject.AddComponent<Rigidbody2D>();
            Time.fixedDeltaTime = 1;
        }

        [Test]
        public void A_body_sees_a_write_to_its_transform_after_a_sync_or_a_step()
        {
            Write(1);
            Assert.AreEqual(Both(0), InPhysics);
            Physics.SyncTransforms();
            Assert.AreEqual((1f, 0f), InPhysics);
            Physics2D.SyncTransforms();
            Write(2);
            Assert.AreEqual(Both(1), InPhysics);
            Step();
            Assert.AreEqual(Both(2), InPhysics);
            Physics.autoSyncTransforms = Physics2D.autoSyncTransforms = true;
            Write(3);
            Assert.AreEqual(Both(3), InPhysics);
        }

        [Test]
        public void A_rotation_passes_between_a_body_and_its_transform_as_a_position_does()
        {
            _body.transform.rotation = _flat.transform.rotation = Quaternion.Euler(0, 0, 30);
            Assert.AreEqual((Quaternion.identity, 0f), (_body.rotation, _flat.rotation));
            Sync();
            Assert.AreEqual(Quaternion.Euler(0, 0, 30), _body.rotation);
            Assert.AreEqual(30, _flat.rotation, 1e-4);
            (_body.rotation, _flat.rotation) = (Quaternion.Euler(0, 0, 45), 45);
            Assert.AreEqual(Mathf.Sqrt(2), _body.GetComponent<Collider>().bounds.size.x, 1e-5);
            Assert.AreEqual(Quaternion.Euler(0, 0, 30), _flat.transform.rotation);
            Step();
            Assert.AreEqual(_body.rotation, _body.transform.rotation);
            Assert.AreEqual(_body.rotation.z, _flat.transform.rotation.z, 1e-6);
        }

        [Test]
        public void Moving_a_body_from_its_own_position_discards_an_unsynced_write()
        {
            float x = 0;
            foreach (bool kinematic in new[] { false, true })
            {
                foreach (bool syncs in new[] { false, true })
                {
                    _body.isKinematic = _flat.isKinematic = kinematic;
                    Write(x + 10);
                    if (syncs) Sync();
                    _body.MovePosition(_body.position + Vector3.right);
                    _flat.MovePosition(_flat.position + Vector2.right);
                    Step();
                    Assert.AreEqual(Both(x += syncs ? 11 : 1), InTransforms);
                }
            }
        }

        [Test]
        public void A_teleport_moves_the_colliders_at_once_and_the_transform_in_the_next_step()
        {
            (_body.position, _flat.position) = (Vector3.right, Vector2.right);
            Sync();
            Assert.AreEqual((Both(1), Both(1), Both(0)), (InPhysics, OfColliders, InTransforms));
            Step();
            Assert.AreEqual(Both(1), InTransforms);
        }

        [Test]
        public void A_teleport_leaves_a_dynamic_body_below_behind_and_a_kinematic_one_follows_a_step_late()
        {
            var (loose, held) = (Make<Rigidbody>("loose"), Make<Rigidbody>("held"));
            var parent = Make<Rigidbody>("parent");
            (loose.transform.parent, held.transform.parent) = (parent.transform, parent.transform);
            (held.isKinematic, parent.position) = (true, Vector3.right);
            Step();
            Assert.AreEqual((0f, 1f), (loose.transform.position.x, held.transform.position.x));
            Assert.AreEqual(Both(0), (loose.position.x, held.position.x));
            Step();
            Assert.AreEqual((0f, 1f), (loose.position.x, held.position.x));
            parent.transform.position += Vector3.right;
            Physics.SyncTransforms();
            Assert.AreEqual((1f, 2f), (loose.position.x, held.position.x));
        }

        [Test]
        public void An_interpolated_body_ignores_a_write_to_its_transform_unless_it_is_synced()
        {
            Interpolate();
            Write(5);
            Step();
            Assert.AreEqual((Both(0), Both(0), Both(0)), (InPhysics, OfColliders, InTransforms));
            Write(5);
            Sync();
            Step();
            Assert.AreEqual((Both(5), Both(5)), (InPhysics, InTransforms));
            (_body.position, _flat.position) = (Vector3.right, Vector2.right);
            Step();
            Assert.AreEqual(Both(1), InTransforms);
        }

        [Test]
        public void The_transform_of_an_interpolated_body_is_a_step_behind_its_colliders()
        {
            Interpolate();
            (_body.velocity, _flat.velocity) = (Vector3.right, Vector2.right);
            for (int step = 1; step <= 3; step++)
            {
                Step();
                Sync();
                Assert.AreEqual((Both(step), Both(step), Both(step - 1)), (InPhysics, OfColliders, InTransforms));
            }
        }

        [Test]
        public void A_body_that_is_switched_on_starts_at_its_transform()
        {
            Interpolate();
            _body.gameObject.SetActive(false);
            Write(4);
            _body.gameObject.SetActive(true);
            Assert.AreEqual((4f, 4f), (_body.position.x, Object.Instantiate(_flat).position.x));
        }

        [Test]
        public void A_character_controller_moves_from_where_physics_has_it()
        {
            var walker = Make<CharacterController>("walker");
            walker.transform.position = Vector3.up;
            walker.Move(Vector3.right);
            Assert.AreEqual(Vector3.right, walker.transform.position);
            walker.transform.position = Vector3.up;
            Physics.SyncTransforms();
            walker.Move(Vector3.right);
            walker.Move(Vector3.right);
            Assert.AreEqual(new Vector3(2, 1, 0), walker.transform.position);
        }

        [Test]
        public void An_articulation_discards_writes_to_its_transform_and_only_its_root_teleports()
        {
            var (root, link) = (Make<ArticulationBody>("root"), Make<ArticulationBody>("link", 1));
            link.transform.SetParent(root.transform);
            Assert.AreEqual((true, false), (root.isRoot, link.isRoot));
            root.transform.position = Vector3.up;
            link.TeleportRoot(Vector3.up, Quaternion.identity);
            Sync();
            Step();
            Assert.AreEqual((Vector3.zero, Vector3.right), (root.transform.position, link.transform.position));
            root.TeleportRoot(Vector3.up, Quaternion.Euler(0, 0, 90));
            Step();
            Assert.AreEqual(0, Vector3.Distance(Vector3.up * 2, link.transform.position), 1e-6);
        }

        [Test]
        public void A_nav_mesh_agent_accepts_a_write_to_its_transform_and_is_found_by_name()
        {
            var agent = Make<UnityEngine.AI.NavMeshAgent>("agent");
            var holder = agent.gameObject;
            agent.transform.position = Vector3.up;
            Step();
            Assert.AreEqual((Vector3.up, 2), (agent.transform.position, holder.GetComponentCount()));
            Assert.IsTrue(holder.GetComponent("NavMeshAgent") == agent && !holder.GetComponent("Rigidbody"));
        }

        [Test]
        public void Each_member_of_a_body_is_one_call_into_the_engine()
        {
            var (walker, root) = (Make<CharacterController>("walker"), Make<ArticulationBody>("root"));
            long before = Headless.EngineCalls;
            (_body.position, _body.rotation) = (_body.position, _body.rotation);
            (_flat.position, _flat.rotation) = (_flat.position, _flat.rotation);
            walker.Move(Vector3.up);
            root.TeleportRoot(Vector3.up, Quaternion.identity);
            Assert.AreEqual(10, Headless.EngineCalls - before);
        }

        private static (float, float) Both(float x) => (x, x);

        private static void Sync()
        {
            Physics.SyncTransforms();
            Physics2D.SyncTransforms();
        }

        private void Write(float x) => _body.transform.position = _flat.transform.position = Vector3.right * x;

        private void Interpolate() => (_body.interpolation, _flat.interpolation) =
            (RigidbodyInterpolation.Interpolate, RigidbodyInterpolation2D.Interpolate);
    }
}
