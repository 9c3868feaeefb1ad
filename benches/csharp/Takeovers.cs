using System;
using System.Collections.Generic;
using System.Diagnostics;
using UnityEngine;

namespace Hitpair.Benches
{
    /// <summary>
    /// Times the takeover's search and messages on the stand-in for Unity. The stand-in's queries are brute force, so
    /// their time is given apart; `benches/engines` has PhysX's.
    /// </summary>
    internal static class Takeovers
    {
        private const int Side = 21, WarmSteps = 20, Steps = 200, Triggers = 8, Level = 9;

        /// <summary>A power of two, so that the lattice's balls go on touching exactly.</summary>
        private static readonly Vector3 Move = Vector3.right * 0.125f;
        private static int _calls;

        public static void Run()
        {
            Console.WriteLine("\n| Takeover | Pairs | Stay calls | Engine calls | Step, ms | Stand-in's physics, ms " +
                "| Ratio |\n|---|--:|--:|--:|--:|--:|--:|");
            ArraysRow();
            double components = Row("Lattice, as components", () => Lattice(AddComponents), served: null, 0);
            Row("Lattice, taken over", () => Lattice(ball => AddTrigger(ball)), Triggers, components);
            Row("10 triggers among 20,000 solids", Town, Level, 0);
        }

        /// <summary>The same lattice in a world, with a call for each side of each Stay, as the others make.</summary>
        private static void ArraysRow()
        {
            var (positions, ids) = (new Vector3[Side * Side * Side], new BodyId[Side * Side * Side]);
            for (int i = 0; i < positions.Length; i++) positions[i] = Place(i);
            using var world = new HitpairWorld();
            world.Add(new Bodies(positions, 0.5f), ids);
            Action<BodyId> stay = _ => _calls++;
            var watch = new Stopwatch();
            for (int step = -WarmSteps; step < Steps; step++)
            {
                if (step == 0) (watch, _calls) = (new Stopwatch(), 0);
                for (int i = 0; i < positions.Length; i++) positions[i] += Move;
                watch.Start();
                world.Update(ids, new Bodies { Positions = positions });
                world.Step();
                foreach (var pair in world.Events(EventKind.Stay))
                {
                    stay(pair.A);
                    stay(pair.B);
                }
                watch.Stop();
            }
            Console.WriteLine($"| Lattice, as arrays | {world.OverlapCount:N0} | {_calls / Steps:N0} | 0 " +
                $"| {watch.Elapsed.TotalMilliseconds / Steps:F2} | | |");
        }

        private static Vector3 Place(int ball) => new Vector3(ball % Side, ball / Side % Side, ball / Side / Side);

        private static List<Transform> Lattice(Action<GameObject> equip)
        {
            var balls = new List<Transform>();
            for (int i = 0; i < Side * Side * Side; i++)
            {
                var ball = new GameObject();
                ball.transform.position = Place(i);
                equip(ball);
                balls.Add(ball.transform);
            }
            return balls;
        }

        private static List<Transform> Town()
        {
            for (int i = 0; i < 20000; i++)
            {
                var house = new GameObject { layer = Level };
                house.transform.position = new Vector3(i % 200 * 2, 0, i / 200 * 2);
                house.AddComponent<BoxCollider>();
            }
            var walkers = new List<Transform>();
            for (int i = 0; i < 10; i++) walkers.Add(AddTrigger(new GameObject()).transform);
            for (int i = 0; i < 10; i++) walkers[i].position = new Vector3(i * 10.3f, 0, i * 10.2f);
            return walkers;
        }

        private static void AddComponents(GameObject ball)
        {
            ball.AddComponent<HitpairSphereTrigger>();
            ball.AddComponent<HitpairStay>();
        }

        private static GameObject AddTrigger(GameObject ball)
        {
            ball.layer = Triggers;
            ball.AddComponent<Rigidbody>().isKinematic = true;
            ball.AddComponent<SphereCollider>().isTrigger = true;
            return ball.AddComponent<UnityStay>().gameObject;
        }

        /// <param name="served">The layer that meets the triggers' under the takeover, or null for components.</param>
        private static double Row(string name, Func<List<Transform>> build, int? served, double rival)
        {
            Headless.EnterPlayMode();
            var movers = build();
            var engine = new TimedEngine();
            using var takeover = new Takeover(engine);
            if (served is int layer) takeover.Serve(Triggers, layer, true);
            var watch = new Stopwatch();
            long engineCalls = 0, pairs = 0;
            for (int step = -WarmSteps; step < Steps; step++)
            {
                if (step == 0) (watch, engine.Watch) = (new Stopwatch(), new Stopwatch());
                if (step == 0) (_calls, engineCalls, pairs) = (0, 0, 0);
                foreach (var mover in movers) mover.position += Move;
                engineCalls -= Headless.EngineCalls;
                watch.Start();
                if (served == null) HitpairTriggers.Step();
                takeover.BeforePhysics(PhysicsTiming.FixedUpdate);
                takeover.AfterPhysics();
                watch.Stop();
                engineCalls += Headless.EngineCalls;
                pairs += served == null ? Driver.Current.Registry.World.OverlapCount : takeover.Pairs.Count;
            }
            if (takeover.Failure != null) throw new InvalidOperationException(takeover.Failure);
            double physics = engine.Watch.Elapsed.TotalMilliseconds / Steps;
            double own = watch.Elapsed.TotalMilliseconds / Steps - physics;
            Console.WriteLine($"| {name} | {pairs / Steps:N0} | {_calls / Steps:N0} | {engineCalls / Steps:N0} " +
                $"| {own:F2} | {physics:F2} | {(rival > 0 ? $"{own / rival:F1}×" : "")} |");
            Headless.ExitPlayMode();
            return own;
        }

        private sealed class TimedEngine : PhysicsEngine3D
        {
            public Stopwatch Watch = new Stopwatch();

            public override void SyncTransforms()
            {
                Watch.Start();
                base.SyncTransforms();
                Watch.Stop();
            }

            protected override int Query(Bounds box, int layers)
            {
                Watch.Start();
                int count = base.Query(box, layers);
                Watch.Stop();
                return count;
            }
        }

        private sealed class HitpairStay : MonoBehaviour, IHitpairStay
        {
            public void OnHitpairStay(HitpairOverlap other) => _calls++;
        }

        private sealed class UnityStay : MonoBehaviour
        {
            private void OnTriggerStay(Collider other) => _calls++;
        }
    }
}
