using System;
using System.Globalization;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>
    /// Converted games against the stand-in's model of Unity. These differences are intended, and no others:
    /// <list type="number">
    /// <item>A shape that is disabled or destroyed always gives an Exit, so Exits are not compared.</item>
    /// <item>A body that physics moves is heard in the step in which it arrives, and not in the next.</item>
    /// <item>Nobody hears the Enter of a bullet that has already gone back to its pool in that step.</item>
    /// <item>An overlap that an edit to the matrix still allows, as by Include Layers, does not start anew.</item>
    /// </list>
    /// </summary>
    public static class ConvertedGameTests
    {
        private const int Steps = 80;

        private static readonly int Games =
            int.Parse(Environment.GetEnvironmentVariable("HITPAIR_RANDOM_GAMES") ?? "30", CultureInfo.InvariantCulture);

        [Test]
        public static void Random_games_in_3D_hear_the_same_enters_and_stays() =>
            Compare(seed => new RandomGame3D(seed));

        [Test]
        public static void Random_games_in_2D_hear_the_same_enters_and_stays() =>
            Compare(seed => new RandomGame2D(seed));

        /// <summary>The third difference.</summary>
        internal static bool WasPooledInThisStep(GameObject other) => !other.activeInHierarchy;

        private static void Compare(Func<int, RandomGame> game)
        {
            var (failures, enters) = ("", 0);
            for (int seed = 1; seed <= Games; seed++)
            {
                var (unitys, ours) = (Play(game(seed), seed, converts: false), Play(game(seed), seed, converts: true));
                enters += unitys.Sum(step => step.Count(it => it.Contains("Enter")));
                int first =
                    Enumerable.Range(0, Steps).TakeWhile(step => unitys[step].SequenceEqual(ours[step])).Count();
                if (first == Steps) continue;
                failures += $"\ngame {seed}, step {first}: only Unity sent [{Surplus(unitys[first], ours[first])}], " +
                    $"and only Hitpair [{Surplus(ours[first], unitys[first])}]";
            }
            Assert.AreEqual("", failures);
            Assert.IsTrue(enters > 500 * Games, $"only {enters} Enters");
        }

        private static string[][] Play(RandomGame game, int seed, bool converts)
        {
            Headless.ExitPlayMode();
            Assert.AreEqual("", string.Join("\n", Headless.Errors));
            Headless.Reset(seed);
            // The second difference, and the fourth.
            Headless.FindsPairsAfterMoving = Headless.KeepsPairsOfSwitchedLayers = true;
            return game.Play(Steps, converts).ToArray();
        }

        private static string Surplus(string[] more, string[] fewer) =>
            string.Join(", ", more.Where(it => more.Count(it.Equals) > fewer.Count(it.Equals)));
    }
}
