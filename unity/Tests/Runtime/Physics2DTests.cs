#if HITPAIR_PHYSICS_2D
using System.Collections;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>Unity's 2D bodies, colliders and layer matrix.</summary>
    public sealed class Physics2DTests : SceneTest
    {
        [Test]
        public void A_proxy_of_a_2d_collider_makes_the_game_2d_unless_a_setting_was_chosen()
        {
            var player = Make("player").AddComponent<CircleCollider2D>().gameObject.AddComponent<Recorder>();
            Move(Ball("coin"), 0, 0, -5);
            Ball("bullet").gameObject.layer = 30;
            player.gameObject.AddComponent<HitpairColliderProxy>();
            Physics2D.IgnoreLayerCollision(0, 30, true);
            string heard = Step(player);
            Assert.AreEqual((TriggerPlane.XY, true), (HitpairTriggers.Plane, HitpairTriggers.UsePhysics2D));
            player.gameObject.SetActive(false);
            HitpairTriggers.Step();
            Assert.AreEqual(TriggerPlane.XY, HitpairTriggers.Plane);
            player.gameObject.SetActive(true);
            (HitpairTriggers.Plane, HitpairTriggers.UsePhysics2D) = (TriggerPlane.None, false);
            heard += $"|{Step(player)}";
            Physics2D.IgnoreLayerCollision(0, 30, false);
            Assert.AreEqual("Enter coin|Exit coin Removed, Enter bullet", heard);
        }

        [Test]
        public void One_2d_body_does_not_flatten_a_game_that_has_shapes_on_3d_ones()
        {
            var player =
                Body("player").gameObject.AddComponent<HitpairSphereTrigger>().gameObject.AddComponent<Recorder>();
            Move(Ball("coin"), 0, 0, -5);
            Body2D("sprite", 20).gameObject.AddComponent<HitpairSphereTrigger>();
            Assert.AreEqual(("", TriggerPlane.None), (Step(player), HitpairTriggers.Plane));
        }

        [Test]
        public void Bullets_pass_a_corpse_whose_body_is_not_simulated_and_the_killing_step_has_no_stay()
        {
            var enemy = Body2D("enemy");
            var recorder =
                enemy.gameObject.AddComponent<HitpairSphereTrigger>().gameObject.AddComponent<StayRecorder>();
            recorder.WhenEntered = _ => enemy.simulated = false;
            Ball("first");
            Assert.AreEqual("Enter first", Step(recorder));
            Ball("second");
            Assert.AreEqual("Exit first Removed", Step(recorder));
        }

        [Test]
        public void A_box_under_a_stretched_parent_is_a_diamond_also_while_it_turns_and_an_edge_radius_rounds_it()
        {
            var parent = Make("parent").transform;
            parent.localScale = new Vector3(1, 0.5f, 1);
            var box = Make("box", 0, parent).AddComponent<BoxCollider2D>();
            box.size = new Vector2(2, 2);
            var proxy = box.gameObject.AddComponent<HitpairColliderProxy>();
            bool Has(float x, float y) =>
                HitpairTriggers.OverlapSphere(new Vector3(x, y, 0), 0, new HitpairShape[1]) > 0;
            foreach (float angle in new[] { 0, 45, 90, 135, 0 })
            {
                box.transform.localRotation = Quaternion.Euler(0, 0, angle);
                HitpairTriggers.Step();
                bool isDiamond = angle % 90 != 0;
                Assert.AreEqual((isDiamond, !isDiamond, false), (Has(1.3f, 0), Has(0.9f, 0.45f), Has(0.7f, 0.6f)));
                AssertNear(new Vector3(isDiamond ? 1.4142f : 1, 0, 0), proxy.ClosestPoint(new Vector3(9, 0, 0)));
            }
            box.edgeRadius = 1;
            HitpairTriggers.Step();
            Assert.AreEqual((true, true, false), (Has(1.9f, 0), Has(1.7f, 1.2f), Has(1.8f, 1.3f)));
        }

        [Test]
        public void A_rigidbody_2d_is_an_owner_and_the_2d_matrix_is_used()
        {
            var hero = Body2D("hero").gameObject.AddComponent<Recorder>();
            var (feet, head) = (Ball("feet", -0.25f, hero), Ball("head", 0.25f, hero));
            Ball("coin", 1).gameObject.layer = 30;
            Assert.AreEqual(("Enter coin", 0, 1), (Step(hero), feet.overlapCount, head.overlapCount));
            Physics2D.IgnoreLayerCollision(0, 30, true);
            string heard = Step(hero);
            Physics2D.IgnoreLayerCollision(0, 30, false);
            Assert.AreEqual("Exit coin Filtered", heard);
        }

        [Test]
        public void Proxies_follow_polygons_edges_and_composites()
        {
            HitpairTriggers.Plane = TriggerPlane.XY;
            var (ball, polygon) = (Listening("ball", 3), Make("polygon").AddComponent<PolygonCollider2D>());
            var (edge, body) = (Make("edge").AddComponent<EdgeCollider2D>(), Body2D("merged", 20));
            var merged = body.gameObject.AddComponent<CompositeCollider2D>();
            (merged.geometryType, body.transform.localScale) =
                (CompositeCollider2D.GeometryType.Polygons, Vector3.one * 2);
            var part = Make("part", 1, body).AddComponent<BoxCollider2D>();
#if UNITY_2023_1_OR_NEWER
            part.compositeOperation = Collider2D.CompositeOperation.Merge;
#else
            part.usedByComposite = true;
#endif
            foreach (var solid in new Component[] { polygon, edge, merged })
            {
                solid.gameObject.AddComponent<HitpairColliderProxy>();
            }
            Assert.AreEqual("", Step(ball));
            polygon.points = new[] { new Vector2(0, -9), new Vector2(9, 0), new Vector2(0, 9) };
            Assert.AreEqual("Enter polygon", Step(ball));
            edge.offset = new Vector2(3, 0);
            Assert.AreEqual("Enter edge", Step(ball));
            (polygon.enabled, edge.enabled) = (false, false);
            Step(ball);
            Move(ball, 23.6f);
            Assert.AreEqual("", Step(ball));
            Move(ball, 23.4f);
            Assert.AreEqual("Enter merged", Step(ball));
        }

        [UnityTest]
        public IEnumerator A_rigidbody_2d_that_moves_into_a_zone_is_heard_in_the_same_step()
        {
            var (zone, hero) = (Listening("zone"), Body2D("hero", 9));
            hero.gameObject.AddComponent<HitpairSphereTrigger>();
            HitpairTriggers.Timing = StepTiming.FixedUpdate;
            yield return new WaitForFixedUpdate();
            hero.MovePosition(new Vector2(0, 0));
            yield return new WaitForFixedUpdate();
            Assert.AreEqual("Enter hero", zone.Take());
        }

        [Test]
        public void Proxies_mirror_circles_boxes_and_capsules_and_follow_their_changes()
        {
            HitpairTriggers.Plane = TriggerPlane.XY;
            var made = Body2D("sprite").gameObject;
            made.transform.localScale = new Vector3(-2, 3, 9);
            made.AddComponent<HitpairColliderProxy>();
            var circle = made.AddComponent<CircleCollider2D>();
            AssertReach(1.5f, 1.5f);
            Object.DestroyImmediate(circle);

            var box = made.AddComponent<BoxCollider2D>();
            (box.size, box.offset, box.edgeRadius) = (new Vector2(4, 2), new Vector2(1, 0), 0.25f);
            AssertReach(2.25f, 3.25f);
            Object.DestroyImmediate(box);

            var capsule = made.AddComponent<CapsuleCollider2D>();
            (capsule.size, capsule.direction) = (new Vector2(1, 4), CapsuleDirection2D.Vertical);
            AssertReach(1, 6);
            (capsule.size, capsule.direction) = (new Vector2(4, 1), CapsuleDirection2D.Horizontal);
            AssertReach(4, 1.5f);
            made.GetComponent<Rigidbody2D>().simulated = false;
            HitpairTriggers.Step();
            Assert.IsFalse(HitpairTriggers.Raycast(Vector3.up * 100, Vector3.down, out _));
        }

        [Test]
        public void A_2d_collider_in_the_wrong_plane_says_so_once()
        {
            HitpairTriggers.Plane = TriggerPlane.XZ;
            Make("sprite").AddComponent<CircleCollider2D>().gameObject.AddComponent<HitpairColliderProxy>();
            LogAssert.Expect(LogType.Error, new Regex("HitpairTriggers.Plane is XZ"));
            var zone = Listening("zone");
            Assert.AreEqual("", Step(zone) + Step(zone));
            HitpairTriggers.Plane = TriggerPlane.XY;
            Assert.AreEqual("Enter sprite", Step(zone));
        }

        /// <summary>How far the only shape reaches from the origin along +x and +y, after one step.</summary>
        private static void AssertReach(float x, float y)
        {
            HitpairTriggers.Step();
            foreach (var (axis, reach) in new[] { (Vector3.right, x), (Vector3.up, y) })
            {
                Assert.IsTrue(HitpairTriggers.Raycast(axis * 100, axis * -1, out var hit));
                AssertNear(axis * reach, hit.Point);
            }
        }

        private Rigidbody2D Body2D(string name, float x = 0)
        {
            var body = Make(name, x).AddComponent<Rigidbody2D>();
            body.bodyType = RigidbodyType2D.Kinematic;
            return body;
        }
    }
}
#endif
