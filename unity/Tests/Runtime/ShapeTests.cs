using System.Collections;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>Sizes, layers, motion, timing and queries.</summary>
    public sealed class ShapeTests : SceneTest
    {
        /// <summary>How far the only shape reaches from the origin along +x, +y and +z.</summary>
        private static void AssertReach(float x, float y, float z)
        {
            HitpairTriggers.SyncTransforms();
            var axes = new[] { (new Vector3(1, 0, 0), x), (new Vector3(0, 1, 0), y), (new Vector3(0, 0, 1), z) };
            foreach (var (axis, reach) in axes)
            {
                Assert.IsTrue(HitpairTriggers.Raycast(axis * 100, axis * -1, out var hit));
                Assert.AreEqual(reach, 100 - hit.Distance, 1e-3);
            }
        }

        [Test]
        public void Queries_fill_an_array_as_far_as_it_goes_and_name_a_collection_that_cannot_grow()
        {
            var balls = new HitpairShape[] { Ball("a", 0), Ball("b", 0.5f), Ball("c", 1) };
            var (roomy, tight, hits) = (new HitpairShape[8], new HitpairShape[2], new ShapeHit[2]);
            HitpairTriggers.Step();
            Assert.AreEqual(3, HitpairTriggers.OverlapSphere(Vector3.zero, 2, roomy));
            CollectionAssert.AreEquivalent(balls, new[] { roomy[0], roomy[1], roomy[2] });
            Assert.AreEqual(
                (2, 2), (HitpairTriggers.OverlapSphere(Vector3.zero, 2, tight), balls[1].GetOverlaps(roomy)));
            Assert.AreEqual(2, HitpairTriggers.RaycastAll(Vector3.right * 9, -Vector3.right, hits));
            Assert.AreEqual(("c", "b"), (hits[0].Shape.name, hits[1].Shape.name));
            var readOnly = System.Array.AsReadOnly(balls);
            Assert.Throws<System.ArgumentException>(() => HitpairTriggers.OverlapSphere(Vector3.zero, 2, readOnly));
        }

        [Test]
        public void A_sphere_takes_the_largest_absolute_scale_of_its_whole_hierarchy()
        {
            var parent = Make("parent").transform;
            parent.localScale = new Vector3(1, -3, 2);
            Ball("ball", 0, parent).transform.localScale = new Vector3(2, 2, 2);
            AssertReach(3, 3, 3);
        }

        [Test]
        public void A_capsule_scales_its_height_by_its_own_axis_and_its_radius_by_the_larger_other()
        {
            var capsule = Make("capsule").AddComponent<HitpairCapsuleTrigger>();
            (capsule.height, capsule.transform.localScale) = (10, new Vector3(2, -3, 4));
            AssertReach(2, 15, 2);
            capsule.direction = 0;
            AssertReach(10, 2, 2);
            capsule.direction = 2;
            AssertReach(1.5f, 1.5f, 20);
            capsule.transform.rotation = Quaternion.Euler(0, 90, 0);
            AssertReach(20, 1.5f, 1.5f);
            (capsule.direction, capsule.transform.rotation) = (0, Quaternion.Euler(90, 0, 90));
            AssertReach(2, 2, 10);
            capsule.height = 0.1f;
            AssertReach(2, 2, 2);
        }

        [Test]
        public void A_box_scales_by_axis_and_its_center_goes_through_the_whole_matrix()
        {
            var box = Make("box").AddComponent<HitpairBoxTrigger>();
            (box.size, box.center) = (new Vector3(2, 4, 6), new Vector3(0.5f, 0, 0));
            (box.transform.localScale, box.transform.rotation) = (new Vector3(-2, 1, 3), Quaternion.Euler(0, 0, 90));
            AssertReach(2, 1, 9);
        }

        [Test]
        public void The_layer_matrix_excluded_layers_and_ignored_pairs_keep_shapes_apart()
        {
            var (zone, visitor) = (Listening("zone"), Ball("visitor"));
            var changes = new System.Action<bool>[]
            {
                on => visitor.excludeLayers = on ? 1 : 0,
                on => HitpairTriggers.IgnoreCollision(zone.GetComponent<HitpairShape>(), visitor, on),
                on =>
                {
                    visitor.gameObject.layer = 30;
                    Physics.IgnoreLayerCollision(0, 30, on);
                },
            };
            foreach (var change in changes)
            {
                Assert.AreEqual("Enter visitor", Step(zone));
                change(true);
                string heard = Step(zone);
                change(false);
                Assert.AreEqual("Exit visitor Filtered", heard);
            }
        }

        [Test]
        public void Static_shapes_never_pair_and_their_moves_and_new_layers_are_still_noticed()
        {
            var (zone, rock, walker) = (Listening("zone"), Ball("rock"), Ball("walker", 9));
            zone.GetComponent<HitpairShape>().motion = rock.motion = ShapeMotion.Static;
            walker.excludeLayers = 1 << 30;
            Assert.AreEqual("", Step(zone));
            Move(zone, 9);
            Assert.AreEqual("Enter walker", Step(zone));
            zone.gameObject.layer = 30;
            Assert.AreEqual("Exit walker Filtered", Step(zone));
        }

        [Test]
        public void A_swept_shape_hits_what_it_passes_unless_it_is_teleported_or_the_origin_shifts()
        {
            var (bullet, wall, time) = (Listening("bullet", 50), Ball("wall", 5), 0f);
            var shape = bullet.GetComponent<HitpairShape>();
            (shape.motion, bullet.WhenEntered) = (ShapeMotion.Swept, other => time = other.Time);
            HitpairTriggers.Step();
            Move(bullet, 0);
            shape.Teleport();
            Move(bullet, 16);
            Assert.AreEqual("Enter wall", Step(bullet));
            Assert.AreEqual(0.25, time, 1e-6);

            wall.motion = ShapeMotion.Static;
            Assert.AreEqual("Exit wall Separated", Step(bullet));
            Move(bullet, 16 - 1000);
            Move(wall, 5 - 1000);
            HitpairTriggers.ShiftOrigin(new Vector3(1000, 0, 0));
            Assert.AreEqual("", Step(bullet));
        }

        [Test]
        public void In_a_plane_depth_does_not_matter()
        {
            var (zone, sprite) = (Listening("zone"), Ball("sprite"));
            Move(sprite, 0.9f, 0, 30);
            Assert.AreEqual("", Step(zone));
            HitpairTriggers.Plane = TriggerPlane.XY;
            Assert.AreEqual("Enter sprite", Step(zone));
            Assert.AreEqual(2, HitpairTriggers.OverlapSphere(new Vector3(0.5f, 0, -10), 0, new List<HitpairShape>()));
            sprite.transform.localScale = new Vector3(0.5f, 0.5f, 1);
            Assert.AreEqual("Exit sprite Separated", Step(zone));
            HitpairTriggers.Plane = TriggerPlane.XZ;
            Move(sprite, 0, 30, 0.5f);
            Assert.AreEqual("Enter sprite", Step(zone));
        }

        [Test]
        public void Queries_return_components_at_once_and_never_a_disabled_one()
        {
            var row = Enumerable.Range(0, 100).Select(i => Ball($"{i}", 2 * i)).ToArray();
            var (hits, shapes) = (new List<ShapeHit>(), new List<HitpairShape>());
            Assert.AreEqual(99, HitpairTriggers.RaycastAll(Vector3.zero, Vector3.right, hits));
            row[1].enabled = false;
            Assert.IsTrue(HitpairTriggers.SphereCast(new Vector3(1, 0, 0), 0.25f, Vector3.right, out var hit));
            Assert.IsTrue(hit.Shape == row[2] && hit.Distance == 2.25f && hit.Point.x == 3.5f && hit.Normal.x == -1);
            HitpairTriggers.Nearest(new Vector3(7.5f, 0, 0), 2, hits);
            CollectionAssert.AreEqual(new[] { row[4], row[3] }, hits.Select(it => it.Shape));
            HitpairTriggers.OverlapCapsule(new Vector3(14, 0, 0), new Vector3(9, 0, 0), 0.1f, shapes);
            CollectionAssert.AreEquivalent(new[] { row[5], row[6], row[7] }, shapes);
            HitpairTriggers.OverlapBox(
                new Vector3(21, 0, 0), new Vector3(0.1f, 1, 0.1f), Quaternion.Euler(0, 0, 90), shapes);
            CollectionAssert.AreEquivalent(new[] { row[10], row[11] }, shapes);
            Assert.AreEqual(0, HitpairTriggers.OverlapSphere(Vector3.zero, 9, shapes, 2));
            Assert.IsTrue(HitpairTriggers.TryGetContact(row[3], row[2], out var contact) && contact.Depth == -1);
            Assert.IsFalse(HitpairTriggers.TryGetContact(row[1], row[2], out _));
        }

        [UnityTest]
        public IEnumerator The_player_loop_steps_after_physics_or_in_each_frame_or_not_at_all()
        {
            var (zone, visitor) = (Listening("zone"), Ball("visitor"));
            yield return new WaitForFixedUpdate();
            Assert.AreEqual("", zone.Take());
            HitpairTriggers.Timing = StepTiming.FixedUpdate;
            yield return new WaitForFixedUpdate();
            Assert.AreEqual("Enter visitor", zone.Take());
            HitpairTriggers.Timing = StepTiming.EachFrame;
            Move(visitor, 9);
            yield return null;
            yield return null;
            Assert.AreEqual("Exit visitor Separated", zone.Take());
        }
    }
}
