using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>What listeners hear, whatever handlers do meanwhile.</summary>
    public sealed class DispatchTests : SceneTest
    {
        [Test]
        public void Exits_come_before_enters_and_stay_comes_in_the_step_of_the_enter()
        {
            var zone = Ball("zone").gameObject.AddComponent<StayRecorder>();
            var (first, second) = (Ball("first", 0.75f), Ball("second", 9));
            Assert.AreEqual("Enter first, Stay first", Step(zone));
            Assert.AreEqual("Stay first", Step(zone));
            Move(first, -9);
            Move(second, 1);
            Assert.AreEqual("Exit first Separated, Enter second, Stay second", Step(zone));
        }

        [Test]
        public void A_bullet_that_destroys_itself_in_its_first_enter_hits_one_enemy()
        {
            var bullet = Listening("bullet");
            var enemies = new[] { Listening("enemy", 0.75f), Listening("enemy", -0.75f) };
            bullet.WhenEntered = _ =>
            {
                // Destroy alone may leave the trigger enabled until the end of the frame.
                bullet.gameObject.SetActive(false);
                Object.Destroy(bullet.gameObject);
            };
            Assert.AreEqual("Enter enemy, Exit enemy Removed", Step(bullet));
            HitpairTriggers.Step();
            CollectionAssert.AreEquivalent(
                new[] { "Enter bullet, Exit bullet Removed", "" }, new[] { enemies[0].Take(), enemies[1].Take() });
        }

        [Test]
        public void A_handler_can_spawn_disable_and_destroy_other_objects()
        {
            var (zone, bystander) = (Listening("zone"), Listening("bystander", 20));
            var (disabled, destroyed) = (Ball("disabled", 20.75f), Ball("destroyed", 19.25f));
            HitpairTriggers.Step();
            bystander.Take();
            bystander.GetComponent<HitpairShape>().Stayed += other => Assert.IsTrue(other.Other.enabled);
            zone.WhenEntered = other =>
            {
                if (other.name != "visitor") return;
                disabled.gameObject.SetActive(false);
                Object.DestroyImmediate(destroyed.gameObject);
                Ball("spawned", -0.75f);
            };
            Ball("visitor", 0.75f);
            Assert.AreEqual("Enter visitor", Step(zone));
            Assert.AreEqual("Enter spawned", Step(zone));
            CollectionAssert.AreEquivalent(
                new[] { "Exit disabled Removed", "Exit destroyed Removed" }, Regex.Split(bystander.Take(), ", "));
            Assert.AreEqual("", Step(zone) + bystander.Take());
        }

        [Test]
        public void Disabling_and_enabling_in_place_is_enter_exit_enter_on_both_sides()
        {
            var (zone, blinker) = (Listening("zone"), Listening("blinker"));
            HitpairTriggers.Step();
            foreach (bool stepWhileOff in new[] { false, true })
            {
                Assert.AreEqual("Enter blinker", zone.Take());
                Assert.AreEqual("Enter zone", blinker.Take());
                blinker.gameObject.SetActive(false);
                Assert.AreEqual("Exit zone Removed", blinker.Take());
                if (stepWhileOff) Assert.AreEqual("", Step(blinker));
                blinker.gameObject.SetActive(true);
                Assert.AreEqual("Exit blinker Removed, Enter blinker", Step(zone));
                Assert.AreEqual("Enter zone", blinker.Take());
                Move(blinker, 9);
                Assert.AreEqual("Exit blinker Separated", Step(zone));
                Assert.AreEqual("Exit zone Separated", blinker.Take());
                Move(blinker, 0);
                HitpairTriggers.Step();
            }
        }

        [Test]
        public void A_handler_that_throws_is_logged_and_the_others_still_run()
        {
            var (thrower, other) = (Listening("thrower"), Listening("other"));
            var neighbour = thrower.gameObject.AddComponent<Recorder>();
            int calls = 0;
            thrower.WhenEntered = _ => throw new InvalidOperationException("from a script");
            thrower.GetComponent<HitpairShape>().Entered += _ => HitpairTriggers.Step();
            thrower.GetComponent<HitpairShape>().Entered += _ => calls++;
            LogAssert.Expect(LogType.Exception, new Regex("from a script"));
            LogAssert.Expect(LogType.Exception, new Regex("cannot step"));
            Assert.AreEqual("Enter other", Step(neighbour));
            Assert.AreEqual("Enter thrower", other.Take());
            Assert.AreEqual(1, calls);
        }

        [Test]
        public void A_stay_that_throws_is_logged_and_no_other_is_skipped_or_repeated()
        {
            var recorders = new[]
            {
                Ball("a").gameObject.AddComponent<StayRecorder>(),
                Ball("b").gameObject.AddComponent<StayRecorder>(),
            };
            foreach (var recorder in recorders)
            {
                recorder.WhenStayed = () => throw new InvalidOperationException("from a stay");
                LogAssert.Expect(LogType.Exception, new Regex("from a stay"));
            }
            Assert.AreEqual("Enter b, Stay b|Enter a, Stay a", $"{Step(recorders[0])}|{recorders[1].Take()}");
            recorders[0].WhenStayed = recorders[1].WhenStayed = null;
        }

        [Test]
        public void A_pooled_object_that_is_reused_elsewhere_in_one_frame_sweeps_no_path()
        {
            var pooled = Listening("pooled");
            pooled.GetComponent<HitpairShape>().motion = ShapeMotion.Swept;
            Ball("old", 0);
            Ball("between", 10);
            Ball("new", 20);
            Assert.AreEqual("Enter old", Step(pooled));
            pooled.gameObject.SetActive(false);
            pooled.gameObject.SetActive(true);
            Assert.AreEqual(2, HitpairTriggers.OverlapSphere(Vector3.zero, 1, new List<HitpairShape>()));
            Move(pooled, 20);
            Assert.AreEqual("Exit old Removed, Enter new", Step(pooled));
        }

        [Test]
        public void On_destroy_can_ask_who_was_inside_in_the_last_step()
        {
            var (zone, visitor, inside) = (Listening("zone"), Ball("visitor"), new List<HitpairShape>());
            var shape = zone.GetComponent<HitpairShape>();
            zone.WhenDestroyed = () => shape.GetOverlaps(inside);
            HitpairTriggers.Step();
            Object.DestroyImmediate(zone.gameObject);
            CollectionAssert.AreEqual(new[] { visitor }, inside);
        }

        [Test]
        public void The_exit_of_a_destroyed_object_can_be_read_and_still_finds_it_in_a_set()
        {
            var (zone, visitor, inside) = (Ball("zone"), Ball("visitor"), new HashSet<GameObject>());
            zone.Entered += other => inside.Add(other.gameObject);
            zone.Exited += other => Assert.IsTrue(inside.Remove(other.gameObject) && !other.CompareTag("Untagged"));
            HitpairTriggers.Step();
            Assert.AreEqual(1, inside.Count);
            Object.DestroyImmediate(visitor.gameObject);
            HitpairTriggers.Step();
            Assert.AreEqual(0, inside.Count);
        }

        [Test]
        public void The_exit_of_a_destroyed_object_has_its_last_layer_and_tag()
        {
            var (zone, visitor, heard) = (Ball("zone"), Ball("visitor").gameObject, "");
            zone.Exited += other => heard = $"{other.layer} {other.tag}";
            HitpairTriggers.Step();
            (visitor.layer, visitor.tag) = (9, "Player");
            Object.DestroyImmediate(visitor);
            HitpairTriggers.Step();
            Assert.AreEqual("9 Player", heard);
        }

        [Test]
        public void Both_sides_of_a_swept_enter_get_its_impact_even_after_the_bullet_has_deactivated_itself()
        {
            var (bullet, target) = (Ball("bullet"), Ball("target", 5));
            var (ofBullet, ofTarget) = (default(Contact), default(Contact));
            (bullet.motion, bullet.radius) = (ShapeMotion.Swept, 0.1f);
            bullet.Entered += other =>
            {
                Assert.IsTrue(other.TryGetContact(out var end) && end.Depth < -14 && other.TryGetImpact(out ofBullet));
                bullet.gameObject.SetActive(false);
                HitpairTriggers.SyncTransforms();
            };
            target.Entered += other => other.TryGetImpact(out ofTarget);
            bullet.Teleport();
            Move(bullet, 20);
            HitpairTriggers.Step();
            AssertNear(new Vector3(4.5f, 0, 0), ofBullet.Point.ToVector3());
            AssertNear(new Vector3(4.5f, 0, 0), ofTarget.Point.ToVector3());
            Assert.AreEqual((1f, -1f), (ofBullet.Normal.X, ofTarget.Normal.X));

            Ball("walker", 5.5f);
            HitpairTriggers.Step();
            Assert.AreEqual((1f, 0.5f), (ofTarget.Normal.X, ofTarget.Depth));
        }

        [Test]
        public void A_disabled_script_is_called_and_a_destroyed_one_is_not()
        {
            var disabled = Listening("zone");
            var destroyed = disabled.gameObject.AddComponent<StayRecorder>();
            disabled.enabled = false;
            var visitor = Ball("visitor");
            Assert.AreEqual("Enter visitor", Step(disabled));
            destroyed.Take();
            Object.DestroyImmediate(destroyed);
            visitor.enabled = false;
            Assert.AreEqual("Exit visitor Removed", Step(disabled) + destroyed.Take());
        }

        [Test]
        public void In_a_handler_the_overlaps_follow_the_events_one_by_one()
        {
            var (zone, left, right) = (Ball("zone"), Ball("left", -0.9f), Ball("right", 0.9f));
            var (seen, inside) = ("", new System.Collections.Generic.List<HitpairShape>());
            void Look(HitpairOverlap other)
            {
                zone.GetOverlaps(inside);
                seen += $"{zone.overlapCount}{inside.Count}{other.Other.overlapCount}";
                seen += inside.Contains(other.Other) ? "+ " : "- ";
            }
            zone.Entered += Look;
            zone.Exited += Look;
            HitpairTriggers.Step();
            Move(left, -9);
            Move(right, 9);
            Ball("newcomer");
            HitpairTriggers.Step();
            Assert.AreEqual("111+ 221+ 110- 000- 111+ ", seen);
        }

        [Test]
        public void An_Enter_that_was_dropped_is_not_counted()
        {
            var (zone, left, right) = (Ball("zone"), Ball("left", -0.9f), Ball("right", 0.9f));
            int atExit = -1;
            zone.Entered += other => (other.Other == left ? right : left).enabled = false;
            zone.Exited += _ => atExit = zone.overlapCount;
            HitpairTriggers.Step();
            Assert.AreEqual(1, zone.overlapCount);
            Move(zone, 9);
            HitpairTriggers.Step();
            Assert.AreEqual(0, atExit);
        }

        [Test]
        public void A_script_that_a_handler_adds_hears_from_the_next_step()
        {
            var (zone, added) = (Ball("zone"), (Recorder)null);
            Ball("visitor", -0.9f);
            Ball("visitor", 0.9f);
            zone.Entered += _ => added = added ? added : zone.gameObject.AddComponent<Recorder>();
            HitpairTriggers.Step();
            Assert.AreEqual("", added.Take());
            Ball("latecomer");
            Assert.AreEqual("Enter latecomer", Step(added));
        }

        [Test]
        public void Stay_can_be_subscribed_to_and_dropped_during_an_overlap()
        {
            var (zone, stays) = (Ball("zone"), 0);
            Ball("visitor");
            void CountTwice(HitpairOverlap other)
            {
                if (++stays == 2) zone.Stayed -= CountTwice;
            }
            HitpairTriggers.Step();
            zone.Stayed += CountTwice;
            for (int i = 0; i < 4; i++) HitpairTriggers.Step();
            Assert.AreEqual(2, stays);
        }

        [Test]
        public void Unity_events_name_the_other_object()
        {
            var (zone, visitor, heard) = (Ball("zone").gameObject, Ball("visitor"), "");
            var events = zone.AddComponent<HitpairEvents>();
            events.onEnter.AddListener(other => heard += $"+{other.name}");
            events.onExit.AddListener(other => heard += $"-{other.name}");
            zone.AddComponent<HitpairStayEvent>().onStay.AddListener(other => heard += $"={other.name}");
            HitpairTriggers.Step();
            Move(visitor, 9);
            HitpairTriggers.Step();
            Assert.AreEqual("+visitor=visitor-visitor", heard);
        }
    }
}
