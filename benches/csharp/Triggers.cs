using System;
using System.Diagnostics;
using System.Linq;
using Hitpair.Examples;
using UnityEngine;

namespace Hitpair.Benches
{
    /// <summary>
    /// Times the lattice of trigger components on the stand-in for Unity, in turn with the all-pairs C# loop.
    /// </summary>
    internal static class Triggers
    {
        private const int Count = 21 * 21 * 21, Rounds = 15, StepsPerRound = 30;

        private static int _stays;

        private static void Main()
        {
            Console.Write("\n| Lattice (triggers) | All pairs, ms | Step and listeners, ms | Lead |");
            Console.WriteLine(" Reading transforms, ms |\n|---|--:|--:|--:|--:|");
            Row<WantsStay>("52,920 Stay calls", 52_920);
            Row<WantsEnter>("Enter and Exit only", 0);
        }

        private static void Row<T>(string name, int expectedStays) where T : MonoBehaviour
        {
            Headless.EnterPlayMode();
            var positions =
                Enumerable.Range(0, Count).Select(i => new Examples.Vector3(i / 441, i / 21 % 21, i % 21)).ToArray();
            foreach (var position in positions)
            {
                var ball = new GameObject();
                ball.transform.position = new UnityEngine.Vector3(position.X, position.Y, position.Z);
                ball.AddComponent<HitpairSphereTrigger>();
                ball.AddComponent<T>();
            }
            var (allPairs, radii, hits) = (new AllPairs(Count), positions.Select(_ => 0.5f).ToArray(), new int[Count]);
            var (plain, steps, gathers) =
                (new double[Rounds], new double[Rounds * StepsPerRound], new double[Rounds * StepsPerRound]);
            for (int step = 0; step < steps.Length; step++)
            {
                if (step % StepsPerRound == 0)
                {
                    var watch = Stopwatch.StartNew();
                    if (allPairs.Find(positions, radii, hits) != 26_460)
                    {
                        throw new InvalidOperationException("The loop lost pairs.");
                    }
                    plain[step / StepsPerRound] = watch.Elapsed.TotalMilliseconds;
                }
                _stays = 0;
                HitpairTriggers.Step();
                if (_stays != expectedStays || Driver.Current.Dispatcher.PairCount != 26_460)
                {
                    throw new InvalidOperationException("Hitpair lost pairs.");
                }
                var (gather, search, dispatch) = Driver.Current.LastTimes;
                (steps[step], gathers[step]) = (search + dispatch, gather);
            }
            double lead = Median(plain) / Median(steps);
            Console.WriteLine(
                $"| {name} | {Median(plain):F1} | {Median(steps):F3} | {lead:F0}× | {Median(gathers):F3} |");
            Headless.ExitPlayMode();
        }

        private static double Median(double[] times) => times.OrderBy(time => time).ElementAt(times.Length / 2);

        private sealed class WantsStay : MonoBehaviour, IHitpairStay
        {
            public void OnHitpairStay(HitpairOverlap other) => _stays++;
        }

        private sealed class WantsEnter : MonoBehaviour, IHitpairEnter
        {
            public void OnHitpairEnter(HitpairOverlap other)
            {
            }
        }
    }
}
