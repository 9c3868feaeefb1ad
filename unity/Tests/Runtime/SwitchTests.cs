using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Layers, colliders and bodies that are switched unannounced, among thousands of other shapes.</summary>
    public sealed class SwitchTests : SceneTest
    {
        private readonly List<HitpairShape> _found = new List<HitpairShape>();

        [Test]
        public void An_edit_to_the_matrix_counts_in_the_next_step_for_moving_and_static_shapes()
        {
            AddBystanders();
            var (player, burns) = (Ball("player"), 0);
            Ball("fire").gameObject.layer = 30;
            var lava = Ball("lava");
            (lava.gameObject.layer, lava.motion) = (30, ShapeMotion.Static);
            player.Stayed += _ => burns++;
            for (int step = 0; step < 40; step++)
            {
                bool isInvulnerable = step / 5 % 2 == 1;
                Physics.IgnoreLayerCollision(0, 30, isInvulnerable);
                burns = 0;
                HitpairTriggers.Step();
                Physics.IgnoreLayerCollision(0, 30, false);
                Assert.AreEqual(isInvulnerable ? 0 : 2, burns);
            }
        }

        [Test]
        public void Included_layers_win_over_the_matrix_and_priority_decides_between_two_overrides()
        {
            var (ghost, ward) = (Listening("ghost"), Ball("ward"));
            var own = ghost.GetComponent<HitpairShape>();
            ward.gameObject.layer = 30;
            Physics.IgnoreLayerCollision(0, 30, true);
            try
            {
                Assert.AreEqual("", Step(ghost));
                ward.includeLayers = 1;
                Assert.AreEqual("Enter ward", Step(ghost));
                Assert.AreEqual(1, HitpairTriggers.OverlapSphere(Vector3.zero, 1, _found, 1 << 30));
                own.excludeLayers = 1 << 30;
                Assert.AreEqual("Exit ward Filtered", Step(ghost));
                ward.layerOverridePriority = 1;
                Assert.AreEqual("Enter ward", Step(ghost));
            }
            finally
            {
                Physics.IgnoreLayerCollision(0, 30, false);
            }
        }

        [Test]
        public void Shapes_on_all_32_layers_meet_only_whom_they_should_and_a_touched_static_one_is_current()
        {
            var walker = Listening("walker");
            for (int layer = 0; layer < 32; layer++)
            {
                var post = Ball($"{layer}", 10 + 3 * layer);
                (post.gameObject.layer, post.motion) = (layer, ShapeMotion.Static);
                HitpairTriggers.Step();
            }
            AddBystanders(from: 200);
            for (int layer = 1; layer < 32; layer++)
            {
                Assert.AreEqual(1, HitpairTriggers.OverlapSphere(Vector3.zero, 150, _found, 1 << layer));
            }
            walker.GetComponent<HitpairShape>().excludeLayers = 1 << 31;
            Move(walker, 10 + 3 * 31);
            Assert.AreEqual("", Step(walker));
            _found[0].gameObject.layer = 5;
            Assert.AreEqual("Enter 31", Step(walker));
        }

        [Test]
        public void A_body_that_stops_detecting_collisions_switches_all_its_shapes_off_for_steps_and_queries()
        {
            AddBystanders();
            var (corpse, bullet) = (Body("corpse"), Listening("bullet"));
            corpse.gameObject.AddComponent<HitpairSphereTrigger>();
            Ball("head", 0.1f, corpse);
            HitpairTriggers.Step();
            bullet.Take();
            corpse.detectCollisions = false;
            Assert.AreEqual(1, HitpairTriggers.OverlapSphere(Vector3.zero, 1, _found));
            Assert.AreEqual((2, 0), (Step(bullet).Split(',').Length, bullet.GetComponent<HitpairShape>().overlapCount));
            corpse.detectCollisions = true;
            Assert.AreEqual(3, HitpairTriggers.OverlapSphere(Vector3.zero, 1, _found));
            CollectionAssert.AreEquivalent(new[] { "Enter corpse", " Enter head" }, Step(bullet).Split(','));
        }

        [Test]
        public void A_static_proxys_collider_and_layer_count_at_once_in_both_directions()
        {
            var door = StaticDoor();
            var player = Listening("player", 0.9f);
            player.GetComponent<HitpairShape>().excludeLayers = 1 << 9;
            Assert.AreEqual("Enter door", Step(player));
            for (int round = 0; round < 3; round++)
            {
                door.enabled = false;
                Assert.AreEqual("Exit door Removed", Step(player));
                door.enabled = true;
                Assert.AreEqual("Enter door", Step(player));
                door.gameObject.layer = 9;
                Assert.AreEqual("Exit door Filtered", Step(player));
                door.gameObject.layer = 0;
                Assert.AreEqual("Enter door", Step(player));
            }
        }

        [Test]
        public void A_static_proxy_that_was_switched_while_nothing_was_near_is_right_for_a_bullet_that_passes_it()
        {
            var (door, bullet) = (StaticDoor(), Listening("bullet"));
            bullet.GetComponent<HitpairShape>().motion = ShapeMotion.Swept;
            Move(bullet, -30, -30);
            HitpairTriggers.Step();
            door.enabled = false;
            Move(bullet, 30, 30);
            Assert.AreEqual("", Step(bullet));
            door.enabled = true;
            Move(bullet, -30, -30);
            Assert.AreEqual("Enter door", Step(bullet));
        }

        [Test]
        public void Every_kind_of_query_sees_a_static_proxy_as_it_is_now()
        {
            var (door, from, hits) = (StaticDoor(), new Vector3(-5, 0, 0), new List<ShapeHit>());
            var queries = new System.Func<bool>[]
            {
                () => HitpairTriggers.Raycast(from, Vector3.right, out _, 20, 1),
                () => HitpairTriggers.RaycastAll(from, Vector3.right, hits, 20, 1) > 0,
                () => !HitpairTriggers.LineOfSight(from, -from, 1),
                () => HitpairTriggers.OverlapSphere(from, 5, _found, 1) > 0,
                () => HitpairTriggers.Nearest(from, 1, hits, layerMask: 1) > 0 && hits[0].Distance < 5,
            };
            HitpairTriggers.Step();
            foreach (var finds in queries)
            {
                door.enabled = false;
                Assert.IsFalse(finds());
                door.enabled = true;
                Assert.IsTrue(finds());
                door.gameObject.layer = 9;
                Assert.IsFalse(finds());
                door.gameObject.layer = 0;
                Assert.IsTrue(finds());
            }
        }

        [Test]
        public void A_new_rigidbody_or_listener_counts_in_the_next_step_in_a_crowd_that_all_touch()
        {
            for (int i = 0; i < 3000; i++) Ball("crowd", 100 + 0.9f * i);
            var (ship, rock) = (Make("ship").AddComponent<Recorder>(), Ball("rock", -0.9f));
            var (hull, wing) = (Ball("hull", 0, ship), Ball("wing", 0.9f, ship));
            Assert.AreEqual(("", 2), (Step(ship), hull.overlapCount));
            ship.gameObject.AddComponent<Rigidbody>().isKinematic = true;
            var late = rock.gameObject.AddComponent<StayRecorder>();
            Assert.AreEqual(("Enter rock", 1, 0), (Step(ship), hull.overlapCount, wing.overlapCount));
            StringAssert.Contains("Stay hull", late.Take());
        }

        [Test]
        public void A_rigidbody_that_was_added_while_nothing_touched_counts_for_the_very_first_enter()
        {
            for (int i = 0; i < 1000; i++) Ball("idle", 0, Body("idle", 100 + 2 * i));
            var ship = Make("ship").AddComponent<Recorder>();
            var (hull, wing, rock) = (Ball("hull", 0, ship), Ball("wing", 5, ship), Ball("rock", -5));
            HitpairTriggers.Step();
            ship.gameObject.AddComponent<Rigidbody>().isKinematic = true;
            var onHull = hull.gameObject.AddComponent<StayRecorder>();
            Move(wing, 0.9f);
            Move(rock, -0.9f);
            Assert.AreEqual(("Enter rock", "Enter rock, Stay rock", 1), (Step(ship), onHull.Take(), hull.overlapCount));
            Assert.AreEqual(("", "Stay rock"), (Step(ship), onHull.Take()));
        }

        [Test]
        public void A_moving_mesh_trigger_whose_mesh_is_cleared_overlaps_nothing_even_before_its_first_step()
        {
            AddBystanders();
            var zone = Listening("zone");
            HitpairTriggers.Step();
            var corners = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward };
            var mesh = Make("rock").AddComponent<HitpairMeshTrigger>().sharedMesh = new Mesh { vertices = corners };
            Assert.AreEqual(2, HitpairTriggers.OverlapSphere(Vector3.zero, 1, _found));
            mesh.Clear();
            Assert.AreEqual("", Step(zone));
            mesh.vertices = corners;
            Assert.AreEqual("Enter rock", Step(zone));
            mesh.Clear();
            Assert.AreEqual("Exit rock Removed", Step(zone));
        }

        [Test]
        public void A_mesh_trigger_can_get_a_new_mesh_and_destroy_its_old_one_between_two_steps()
        {
            var (zone, rock) = (Listening("zone"), Make("rock").AddComponent<HitpairMeshTrigger>());
            var corners = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward };
            var old = rock.sharedMesh = new Mesh { vertices = corners };
            Assert.AreEqual("Enter rock", Step(zone));
            rock.sharedMesh = new Mesh { vertices = corners };
            Object.DestroyImmediate(old);
            Assert.AreEqual("", Step(zone));
            Object.DestroyImmediate(rock.sharedMesh);
            Assert.AreEqual("Exit rock Removed", Step(zone));
        }

        [Test]
        public void An_item_that_is_thrown_sweeps_from_the_hand_even_if_a_query_comes_before_the_step()
        {
            var (hand, wall, target) = (Body("hand"), Listening("wall", 10), Listening("target", 25));
            var item = Ball("item", 0, hand);
            HitpairTriggers.Step();
            Move(hand, 20);
            HitpairTriggers.Step();
            item.motion = ShapeMotion.Swept;
            item.transform.SetParent(hand.transform.parent);
            HitpairTriggers.OverlapSphere(Vector3.zero, 1, _found);
            Move(item, 30);
            Assert.AreEqual(("", "Enter item"), (Step(wall), target.Take()));
        }

        private BoxCollider StaticDoor()
        {
            AddBystanders();
            var door = Make("door").AddComponent<BoxCollider>();
            door.gameObject.AddComponent<HitpairColliderProxy>().motion = ShapeMotion.Static;
            AddBystanders();
            return door;
        }
    }
}
