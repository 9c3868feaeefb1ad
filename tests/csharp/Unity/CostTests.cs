using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Jobs;

namespace Hitpair.Tests
{
    public sealed class CostTests : SceneTest
    {
        [Test]
        public void Steps_with_enters_stays_exits_pooling_and_queries_make_no_garbage()
        {
            var balls =
                Enumerable.Range(0, 300).Select(i => Ball("ball", i, i % 2 == 0 ? Body("body") : null)).ToArray();
            var (counts, frame) = (new int[3], 0);
            foreach (var ball in balls)
            {
                ball.oncePerOwner = frame++ % 3 == 0;
                ball.Entered += _ => counts[0]++;
                ball.Stayed += _ => counts[1]++;
                ball.Exited += _ => counts[2]++;
            }
            Garbage.AssertNoneWhenWarm(() =>
            {
                Move(balls[7], 7, frame++ % 2 * 5);
                balls[20].enabled = frame % 2 == 0;
                HitpairTriggers.Step();
                HitpairTriggers.Raycast(Vector3.right * -5, Vector3.right, out _);
            });
            Assert.IsTrue(counts.All(count => count > 50));
        }

        [Test]
        public void An_overlap_takes_no_managed_memory_even_if_it_is_heard()
        {
            foreach (bool listens in new[] { false, true })
            {
                var balls = Enumerable.Range(0, 3000).Select(i => Ball("ball", 2 * i)).ToArray();
                foreach (var ball in balls.Where(_ => listens)) ball.Stayed += _ => { };
                HitpairTriggers.Step();
                long before = Garbage.Allocated();
                for (int i = 0; i < balls.Length; i++) Move(balls[i], i / 8f);
                HitpairTriggers.Step();
                long bytes = Garbage.Allocated() - before, overlaps = Driver.Current.Registry.World.OverlapCount;
                // Each shape gets a place in a few lists.
                Assert.IsTrue(overlaps > 20_000 && bytes <= 64 * balls.Length, $"{bytes} bytes");
                DestroyRoot();
                MakeRoot();
            }
        }

        [Test]
        public void A_step_calls_the_engine_once_for_a_moving_trigger_and_a_few_times_for_a_moving_proxy()
        {
            long CallsWith(int count, Action<GameObject> addShape)
            {
                for (int i = 0; i < count; i++) addShape(Make("shape", 3 * i));
                HitpairTriggers.Step();
                long before = Headless.EngineCalls;
                HitpairTriggers.Step();
                long calls = Headless.EngineCalls - before;
                DestroyRoot();
                MakeRoot();
                return calls;
            }
            long CallsForEach(Action<GameObject> add) => (CallsWith(200, add) - CallsWith(100, add)) / 100;
            long CallsForProxy<T>() where T : Component =>
                CallsForEach(made => made.AddComponent<T>().gameObject.AddComponent<HitpairColliderProxy>());
            Assert.AreEqual(1L, CallsForEach(made => made.AddComponent<HitpairBoxTrigger>()));
            Assert.AreEqual(
                0L, CallsForEach(made => made.AddComponent<HitpairBoxTrigger>().motion = ShapeMotion.Static));
            Assert.IsTrue(CallsWith(150, made => made.AddComponent<HitpairSphereTrigger>()) <= 2 * 150);
            CollectionAssert.AreEqual(new[] { 5L, 5L, 7L, 6L, 5L, 6L, 6L }, new[]
            {
                CallsForProxy<SphereCollider>(), CallsForProxy<BoxCollider>(), CallsForProxy<CapsuleCollider>(),
                CallsForProxy<CharacterController>(), CallsForProxy<CircleCollider2D>(), CallsForProxy<BoxCollider2D>(),
                CallsForProxy<CapsuleCollider2D>(),
            });
        }

        [Test]
        public void Shapes_that_come_and_go_between_queries_with_no_step_leave_nothing_in_the_world()
        {
            var ball = Ball("ball");
            HitpairTriggers.Step();
            for (int i = 0; i < 100; i++)
            {
                ball.enabled = i % 2 == 1;
                Assert.AreEqual(ball.enabled, HitpairTriggers.Raycast(Vector3.right * -5, Vector3.right, out _));
            }
            Assert.AreEqual(2, Driver.Current.Registry.World.Count);
        }

        [Test]
        public void A_crowd_that_is_never_pushed_keeps_no_transforms_of_its_dead()
        {
            Make("crowd").AddComponent<HitpairSeparation>();
            for (int i = 0; i < 100; i++)
            {
                var loner = Ball("loner");
                HitpairTriggers.Step();
                UnityEngine.Object.DestroyImmediate(loner.gameObject);
            }
            Assert.AreEqual(1, Driver.Current.Crowd.TransformCount);
        }

        [Test]
        public void Static_shapes_are_not_gathered_and_listeners_without_stay_are_not_visited()
        {
            for (int i = 0; i < 500; i++) Listening("rock", i).GetComponent<HitpairShape>().motion = ShapeMotion.Static;
            var walker = Listening("walker", 3);
            HitpairTriggers.Step();
            int reads = TransformAccessArray.Reads;
            HitpairTriggers.Step();
            Assert.AreEqual((1, 3, 0), (TransformAccessArray.Reads - reads, Driver.Current.Registry.World.OverlapCount,
                Driver.Current.Dispatcher.Stays.Visited));
            walker.gameObject.AddComponent<StayRecorder>();
            walker.GetComponent<HitpairShape>().Refresh();
            HitpairTriggers.Step();
            Assert.AreEqual(3, Driver.Current.Dispatcher.Stays.Visited);
        }
    }
}
