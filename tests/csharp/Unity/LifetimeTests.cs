using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>Sessions, reloads and failures, which a play-mode test cannot bring about.</summary>
    public sealed class LifetimeTests : SceneTest
    {
        private static int Hooks() => PlayerLoop.GetCurrentPlayerLoop().subSystemList
            .SelectMany(phase => phase.subSystemList).Count(system => system.type == typeof(HitpairStep));

        /// <summary>Null where the system does not list a process's threads.</summary>
        private static int? Threads() =>
            !Directory.Exists("/proc/self/task") ? (int?)null : Directory.GetDirectories("/proc/self/task")
            .Count(task => File.ReadAllText($"{task}/comm").StartsWith("hitpair-", StringComparison.Ordinal));

        [Test]
        public void Two_play_sessions_with_domain_reload_off_leave_no_handle_thread_or_hook()
        {
            var zone = Listening("zone");
            Ball("visitor");
            for (int session = 0; session < 2; session++)
            {
                HitpairTriggers.Timing = StepTiming.FixedUpdate;
                // Enough bodies for the world to start its threads.
                var world = Driver.Current.World;
                world.Add(new Bodies(new Float3[60_000], 0f) { Masks = 0 }, new BodyId[60_000]);
                Headless.Frame();
                Assert.AreEqual(("Enter visitor", 2), (zone.Take(), Hooks()));
                Assert.IsTrue(Threads() != 0 || Environment.ProcessorCount == 1);

                var handle = world.ForJob();
                HitpairTriggers.Plane = TriggerPlane.XY;
                Headless.ExitPlayMode(keepScene: true);
                Assert.AreEqual((HitpairStatus.InvalidHandle, 0, 0, 0),
                    (handle.Step(), Hooks(), Threads() ?? 0, Headless.Allocations));
                Headless.EnterPlayMode();
                Assert.AreEqual(TriggerPlane.None, HitpairTriggers.Plane);
            }
        }

        [Test]
        public void An_assembly_reload_ends_the_driver_and_a_shape_enabled_meanwhile_starts_no_other()
        {
            var zone = Ball("zone");
            HitpairTriggers.Step();
            UnityEditor.AssemblyReloadEvents.AnnounceReload();
            (zone.radius, zone.enabled) = (2, false);
            Ball("late").Teleport();
            Assert.AreEqual((true, 0, 0), (Driver.Current == null, Hooks(), Headless.Allocations));
            Assert.IsFalse(HitpairTriggers.Raycast(Vector3.right * -5, Vector3.right, out _));

            // A new domain starts with the defaults.
            HitpairTriggers.Timing = default;
            TriggerSettings.RestoreAfterReload();
            Assert.AreEqual(StepTiming.Manual, HitpairTriggers.Timing);
        }

        [Test]
        public void Each_session_starts_with_the_projects_settings_and_a_bad_one_is_named()
        {
            var settings = ScriptableObject.CreateInstance<HitpairSettings>();
            (settings.Timing, settings.Plane, settings.UsePhysics2D) = ((StepTiming)7, TriggerPlane.XY, true);
            Headless.Assets["Assets/Resources/HitpairSettings.asset"] = settings;
            Headless.ExitPlayMode(keepScene: true);
            Headless.EnterPlayMode();
            LogAssert.Expect(LogType.Error, new Regex("(?s)Project Settings > Hitpair.*Timing"));
            HitpairTriggers.UsePhysics2D = false;
            Headless.Assets.Clear();
            Assert.AreEqual((StepTiming.FixedUpdate, TriggerPlane.XY, false), (HitpairTriggers.Timing,
                HitpairTriggers.Plane, HitpairTriggers.UsePhysics2D));
        }

        [Test]
        public void Where_destroy_disables_at_once_a_bullet_that_destroys_itself_hits_one_enemy()
        {
            Headless.DestroyDisablesAtOnce = true;
            var bullet = Listening("bullet");
            Ball("enemy", 0.75f);
            Ball("enemy", -0.75f);
            bullet.WhenEntered = _ => UnityEngine.Object.Destroy(bullet.gameObject);
            Assert.AreEqual("Enter enemy, Exit enemy Removed", Step(bullet));
        }

        [Test]
        public void While_quitting_on_destroy_still_knows_who_was_inside()
        {
            var (zone, inside) = (Listening("zone"), 0);
            var shape = zone.GetComponent<HitpairShape>();
            zone.WhenDestroyed = () => inside = shape.overlapCount;
            Ball("visitor");
            HitpairTriggers.Step();
            Headless.ExitPlayMode();
            Assert.AreEqual(1, inside);
        }

        [Test]
        public void A_shape_that_outlives_its_scene_exits_from_the_old_one_and_enters_the_next()
        {
            var player =
                new GameObject("player").AddComponent<HitpairSphereTrigger>().gameObject.AddComponent<Recorder>();
            Ball("old");
            Assert.AreEqual("Enter old", Step(player));
            DestroyRoot();
            MakeRoot();
            Ball("next");
            Assert.AreEqual("Exit old Removed, Enter next", Step(player));
        }

        [Test]
        public void Too_many_pairs_are_logged_once_and_lose_no_exit()
        {
            var (zone, visitor) = (Listening("zone", 50), Ball("visitor", 50));
            Assert.AreEqual("Enter visitor", Step(zone));
            var (world, heap) = (Driver.Current.World, new BodyId[6000]);
            world.Add(new Bodies(new Float3[heap.Length], 1f), heap);
            (HitpairTriggers.Timing, visitor.enabled) = (StepTiming.FixedUpdate, false);
            LogAssert.Expect(LogType.Exception, new Regex("pairs overlap"));
            Headless.Frame();
            Headless.Frame();
            world.Remove(heap);
            Assert.AreEqual("", zone.Take());
            Assert.AreEqual("Exit visitor Removed", Step(zone));
        }

        [Test]
        public void Owners_that_were_destroyed_are_forgotten()
        {
            for (int shot = 0; shot < 500; shot++)
            {
                var bullet = Body("bullet").gameObject.AddComponent<HitpairSphereTrigger>();
                HitpairTriggers.Step();
                UnityEngine.Object.DestroyImmediate(bullet.gameObject);
            }
            Assert.AreEqual(1, Driver.Current.Dispatcher.Audiences.Owners.Count);
        }

        [Test]
        public void A_proxy_of_a_wheel_says_so_once()
        {
            Make("rock").AddComponent<WheelCollider>().gameObject.AddComponent<HitpairColliderProxy>();
            LogAssert.Expect(LogType.Error, new Regex("cannot mirror the WheelCollider of \"rock\""));
            var zone = Listening("zone");
            Assert.AreEqual("", Step(zone) + Step(zone));
        }
    }
}
