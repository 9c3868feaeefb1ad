using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class TakeoverChaosTests
    {
        private const int Games = 60, Steps = 80;

        [Test]
        public void Random_games_hear_the_same_with_the_takeover_on_and_off_in_3D() =>
            Compare(seed => new RandomGame3D(seed), HitpairTakeover.ServeLayers);

        [Test]
        public void Random_games_hear_the_same_with_the_takeover_on_and_off_in_2D() =>
            Compare(seed => new RandomGame2D(seed), HitpairTakeover.ServeLayers2D);

        private static void Compare(Func<int, RandomGame> game, Action<int, int, bool> serve)
        {
            for (int seed = 1; seed <= Games; seed++)
            {
                Restart(seed);
                var off = game(seed).Play(Steps);
                Restart(seed);
                foreach (var (first, second) in new[] { (8, 8), (8, 9), (9, 9), (8, 31), (9, 31) })
                {
                    serve(first, second, true);
                }
                var on = game(seed).Play(Steps);
                for (int step = 0; step < Steps; step++)
                {
                    Assert.IsTrue(off[step].SequenceEqual(on[step]), $"game {seed}, step {step}: only Unity sent " +
                        $"[{Surplus(off[step], on[step])}], and only Hitpair [{Surplus(on[step], off[step])}]");
                }
                Assert.IsTrue(HitpairTakeover.PairCount > 0);
                Assert.IsTrue(off.Sum(step => step.Length) > 500);
            }
        }

        private static string Surplus(string[] more, string[] fewer) =>
            string.Join(", ", more.Where(it => more.Count(it.Equals) > fewer.Count(it.Equals)));

        private static void Restart(int seed)
        {
            Headless.ExitPlayMode();
            Assert.AreEqual("", string.Join("\n", Headless.Errors));
            Headless.Reset(seed);
            Headless.EnterPlayMode();
            // That pair has solids and would stay with Unity. An overlap that moves there gets an Exit and an Enter.
            Physics.IgnoreLayerCollision(31, 31, true);
            Physics2D.IgnoreLayerCollision(31, 31, true);
        }
    }
}
