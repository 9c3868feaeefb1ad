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
        public void A_pushed_2d_crowd_of_every_kind_of_shape_and_body_makes_no_garbage()
        {
            Make("crowd").AddComponent<HitpairSeparation>();
            var kinds = new Func<GameObject, HitpairShape>[]
            {
                made => made.AddComponent<HitpairBoxTrigger>(),
                made => made.AddComponent<HitpairPolygonTrigger>(),
                made => made.AddComponent<HitpairSphereTrigger>(),
                made => made.AddComponent<CircleCollider2D>().gameObject.AddComponent<HitpairColliderProxy>(),
                made => made.AddComponent<PolygonCollider2D>().gameObject.AddComponent<HitpairColliderProxy>(),
            };
            var (shapes, found, frame) = (new HitpairShape[120], new HitpairShape[8], 0);
            for (int i = 0; i < shapes.Length; i++)
            {
                var made = Make("shape", 0.7f * i);
                if (i % 2 == 0) made.AddComponent<Rigidbody2D>().interpolation = (RigidbodyInterpolation2D)(i / 2 % 2);
                var shape = shapes[i] = kinds[i % kinds.Length](made);
                (shape.immovable, shape.motion, shape.oncePerOwner) = (i % 4 < 2, (ShapeMotion)(i % 7 % 4), i % 3 == 0);
                shape.includeLayers = i % 11 == 0 ? 1 << 9 : 0;
                shape.Entered += other => other.Self.GetOverlaps(found);
                shape.Stayed += other => other.TryGetContact(out _);
                shape.Exited += _ => HitpairTriggers.OverlapSphere(Vector3.zero, 3, found);
            }
            void Frame()
            {
                frame++;
                for (int i = 0; i < shapes.Length; i += 11) shapes[i].enabled = frame % 2 == 0;
                shapes[3].Teleport();
                Physics2D.IgnoreLayerCollision(0, 0, frame % 5 == 0);
                HitpairTriggers.Step();
                HitpairTriggers.SyncTransforms();
            }
            while (frame < 100) Frame();
            Garbage.AssertNoneWhenWarm(Frame);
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
                long bytes = Garbage.Allocated() - before, overlaps = Driver.Current.World.OverlapCount;
                // Each shape gets a place in a few lists.
                Assert.IsTrue(overlaps > 20_000 && bytes <= 64 * balls.Length, $"{bytes} bytes");
                DestroyRoot();
                MakeRoot();
            }
        }

        [Test]
        public void A_step_calls_the_engine_at_most_twice_for_a_moving_trigger_and_never_for_an_untouched_static_one()
        {
            void Trigger(GameObject made) => made.AddComponent<HitpairBoxTrigger>();
            void On<T>(GameObject made) where T : Component => Trigger(made.AddComponent<T>().gameObject);
            void Below<T>(GameObject made) where T : Component => Trigger(Make("child", 0, made.AddComponent<T>()));
            void Converted(GameObject made) =>
                Ball("child", 0, made.transform).SetConverted(PhysicsKind.Physics3D, null);
            void Static(GameObject made) => made.AddComponent<HitpairBoxTrigger>().motion = ShapeMotion.Static;
            var triggers = new Action<GameObject>[]
            {
                Trigger, On<Rigidbody>, On<Rigidbody2D>, Below<Rigidbody>, Below<MeshFilter>, Converted,
            };
            CollectionAssert.AreEqual(new[] { 1L, 2, 2, 2, 1, 2 }, triggers.Select(add => CallsForEach(add, 3)));
            CollectionAssert.AreEqual(new[] { 2L, 2, 2, 2, 2, 2 }, triggers.Select(add => CallsForEach(add, 0.9f)));
            Assert.AreEqual(0L, CallsForEach(Static));
        }

        [Test]
        public void A_step_calls_the_engine_a_few_times_for_a_moving_proxy()
        {
            long CallsForProxy<T>() where T : Component =>
                CallsForEach(made => made.AddComponent<T>().gameObject.AddComponent<HitpairColliderProxy>());
            CollectionAssert.AreEqual(new[] { 6L, 6L, 8L, 8L, 6L, 7L, 7L }, new[]
            {
                CallsForProxy<SphereCollider>(), CallsForProxy<BoxCollider>(), CallsForProxy<CapsuleCollider>(),
                CallsForProxy<CharacterController>(), CallsForProxy<CircleCollider2D>(), CallsForProxy<BoxCollider2D>(),
                CallsForProxy<CapsuleCollider2D>(),
            });
        }

        [Test]
        public void An_edit_to_the_matrix_and_an_origin_shift_read_no_shape()
        {
            for (int i = 0; i < 2000; i++) Ball("ball", 3 * i).gameObject.layer = i % 2;
            long Calls(Action action)
            {
                long before = Headless.EngineCalls;
                action();
                return Headless.EngineCalls - before;
            }
            HitpairTriggers.Step();
            long usual = Calls(HitpairTriggers.Step);
            Physics.IgnoreLayerCollision(0, 1, true);
            Assert.AreEqual(usual, Calls(HitpairTriggers.Step));
            // Shorelines of earlier tests may not have been collected yet, but have been destroyed.
            Assert.AreEqual(0L, Calls(() => HitpairOrigin.Shift(Vector3.right)));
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
            Assert.AreEqual(2, Driver.Current.World.Count);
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
            Assert.AreEqual(1, Separations.Current.CrowdOf(Driver.Current.Mirror.Spaces.Shared).TransformCount);
        }

        [Test]
        public void Static_shapes_are_not_gathered_and_listeners_without_stay_are_not_visited()
        {
            for (int i = 0; i < 500; i++) Listening("rock", i).GetComponent<HitpairShape>().motion = ShapeMotion.Static;
            var walker = Listening("walker", 3);
            HitpairTriggers.Step();
            int reads = TransformAccessArray.Reads;
            HitpairTriggers.Step();
            Assert.AreEqual((1, 3, 0), (TransformAccessArray.Reads - reads, Driver.Current.World.OverlapCount,
                Driver.Current.Dispatcher.Stays.Visited));
            walker.gameObject.AddComponent<StayRecorder>();
            walker.GetComponent<HitpairShape>().Refresh();
            HitpairTriggers.Step();
            Assert.AreEqual(3, Driver.Current.Dispatcher.Stays.Visited);
        }

        /// <summary>What each further shape adds to a step, beyond those that a step checks in turn.</summary>
        private long CallsForEach(Action<GameObject> addShape, float spacing = 3)
        {
            long CallsWith(int count)
            {
                for (int i = 0; i < count; i++) addShape(Make("shape", spacing * i));
                HitpairTriggers.Step();
                long before = Headless.EngineCalls;
                HitpairTriggers.Step();
                long calls = Headless.EngineCalls - before;
                DestroyRoot();
                MakeRoot();
                return calls;
            }
            return (CallsWith(300) - CallsWith(200) + 99) / 100;
        }
    }
}
