using System;
using NUnit.Framework;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>Changes that Unity does not announce, in scenes too large for polling to find them in time.</summary>
    public sealed class ChangeTests : SceneTest
    {
        [Test]
        public void A_dash_on_another_layer_is_safe_from_its_first_step_to_its_last()
        {
            AddBystanders();
            var (player, fire, burns) = (Ball("player"), Ball("fire"), 0);
            fire.excludeLayers = 1 << 9;
            player.Stayed += _ => burns++;
            for (int step = 0; step < 90; step++)
            {
                bool dashing = step / 15 % 2 == 1;
                (player.gameObject.layer, burns) = (dashing ? 9 : 0, 0);
                HitpairTriggers.Step();
                Assert.AreEqual(dashing ? 0 : 1, burns);
            }
        }

        [Test]
        public void Every_change_to_a_moving_proxys_collider_counts_in_the_next_step()
        {
            AddBystanders();
            var (zone, player) = (Listening("zone"), Body("player", 1.2f));
            var capsule = player.gameObject.AddComponent<CapsuleCollider>();
            (capsule.direction, capsule.height) = (0, 2);
            player.gameObject.AddComponent<HitpairColliderProxy>();
            zone.GetComponent<HitpairShape>().excludeLayers = 1 << 9;
            var changes = new Action<bool>[]
            {
                away => capsule.height = away ? 1 : 2,
                away => capsule.direction = away ? 1 : 0,
                away => capsule.center = new Vector3(away ? 1 : 0, 0, 0),
                away => (capsule.height, capsule.radius) = (0, away ? 0.5f : 1),
                away => capsule.enabled = !away,
                away => capsule.gameObject.layer = away ? 9 : 0,
#if UNITY_2022_2_OR_NEWER
                away => capsule.excludeLayers = away ? 1 : 0,
                away => player.excludeLayers = away ? 1 : 0,
#endif
                away =>
                {
                    if (away) Object.DestroyImmediate(capsule);
                    else player.gameObject.AddComponent<BoxCollider>().size = Vector3.one * 2;
                },
            };
            Assert.AreEqual("Enter player", Step(zone));
            foreach (var change in changes)
            {
                change(true);
                StringAssert.Contains("Exit player", Step(zone));
                change(false);
                Assert.AreEqual("Enter player", Step(zone));
            }
        }

        [Test]
        public void A_new_parent_far_above_a_shape_counts_in_the_next_step()
        {
            AddBystanders();
            var (knight, hand) = (Body("knight").gameObject.AddComponent<Recorder>(), Make("hand").transform);
            Ball("sword", 0, Make("hilt", 0, hand).transform);
            Ball("enemy");
            Assert.AreEqual("", Step(knight));
            hand.SetParent(knight.transform);
            Assert.AreEqual("Enter enemy", Step(knight));
        }

        [Test]
        public void A_listener_that_is_added_later_hears_the_next_enter_without_help()
        {
            AddBystanders();
            var (ship, rock) = (Body("ship"), Ball("rock", 9));
            var hull = Ball("hull", 0, ship);
            HitpairTriggers.Step();
            var (beside, above) = (hull.gameObject.AddComponent<Recorder>(), ship.gameObject.AddComponent<Recorder>());
            Move(rock, 0);
            Assert.AreEqual("Enter rock|Enter rock", $"{Step(beside)}|{above.Take()}");

            // The number of components stays the same.
            Object.DestroyImmediate(beside);
            beside = hull.gameObject.AddComponent<StayRecorder>();
            Ball("mine");
            StringAssert.Contains("Enter mine", Step(beside));
        }

        [Test]
        public void After_a_refresh_a_late_listener_hears_the_rest_of_an_overlap_that_nobody_heard_begin()
        {
            AddBystanders();
            var (zone, staying, leaving, heard) = (Ball("zone"), Ball("staying", 1), Ball("leaving", -1), "");
            HitpairTriggers.Step();
            var recorder = zone.gameObject.AddComponent<StayRecorder>();
            zone.Refresh();
            leaving.Exited += other => heard += other.name;
            Move(leaving, -9);
            Assert.AreEqual("Exit leaving Separated, Stay staying|zone", $"{Step(recorder)}|{heard}");
            staying.enabled = false;
            Assert.AreEqual("Exit staying Removed", Step(recorder));
        }

        [Test]
        public void Once_per_owner_a_late_listener_hears_one_stay_and_one_exit()
        {
            var (zone, train, heard) = (Ball("zone"), Body("train"), "");
            Ball("front", 0.5f, train);
            Ball("rear", -0.5f, train);
            zone.oncePerOwner = true;
            HitpairTriggers.Step();
            zone.Stayed += other => heard += $"Stay {other.Owner.name}, ";
            zone.Exited += other => heard += $"Exit {other.Owner.name}";
            HitpairTriggers.Step();
            Move(train, 9);
            HitpairTriggers.Step();
            Assert.AreEqual("Stay train, Exit train", heard);
        }

        [Test]
        public void A_shape_that_nobody_listens_to_knows_its_overlaps_after_it_is_disabled_and_a_query_has_run()
        {
            var (zone, visitor) = (Ball("zone"), Ball("visitor"));
            HitpairTriggers.Step();
            visitor.enabled = false;
            Assert.IsFalse(HitpairTriggers.TryGetContact(zone, visitor, out _));
            visitor.enabled = true;
            Assert.IsTrue(HitpairTriggers.TryGetContact(zone, visitor, out _));
            Assert.AreEqual((1, 1), (zone.overlapCount, visitor.overlapCount));
            visitor.enabled = false;
            HitpairTriggers.Step();
            Assert.AreEqual((0, 0), (zone.overlapCount, visitor.overlapCount));
        }

#if UNITY_2022_2_OR_NEWER
        [Test]
        public void A_proxy_that_keeps_its_owner_follows_the_excluded_layers_of_a_new_rigidbody()
        {
            var (zone, player) = (Listening("zone"), Make("player").AddComponent<SphereCollider>().gameObject);
            player.AddComponent<HitpairColliderProxy>().owner = player;
            Assert.AreEqual("Enter player", Step(zone));
            player.AddComponent<Rigidbody>().excludeLayers = 1;
            Assert.AreEqual("Exit player Filtered", Step(zone));
        }
#endif

        [Test]
        public void A_new_static_shape_has_its_last_layer_in_its_first_step_even_if_a_query_came_between()
        {
            AddBystanders();
            var player = Listening("player");
            player.GetComponent<HitpairShape>().excludeLayers = 1 << 9;
            HitpairTriggers.Step();
            var mine = Ball("mine");
            mine.motion = ShapeMotion.Static;
            HitpairTriggers.Raycast(Vector3.up * 9, Vector3.up, out _);
            mine.gameObject.layer = 9;
            Assert.AreEqual("", Step(player));
        }

        [Test]
        public void Bad_settings_are_errors_that_name_them()
        {
            var (ball, separation) = (Ball("ball"), Make("crowd").AddComponent<HitpairSeparation>());
            var mistakes = new (string Name, Action Set)[]
            {
                ("Timing", () => HitpairTriggers.Timing = (StepTiming)3),
                ("Plane", () => HitpairTriggers.Plane = (TriggerPlane)(-1)),
                ("motion", () => ball.motion = (ShapeMotion)4),
                ("weight", () => ball.weight = 0),
                ("weight", () => ball.weight = float.NaN),
                ("iterations", () => separation.iterations = 257),
                ("plane", () => separation.plane = (TriggerPlane)3),
            };
            foreach (var (name, set) in mistakes)
            {
                Assert.AreEqual(name, Assert.Throws<ArgumentOutOfRangeException>(() => set()).ParamName);
            }
        }
    }
}
