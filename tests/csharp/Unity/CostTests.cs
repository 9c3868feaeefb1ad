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
        public void Static_shapes_are_not_gathered_and_listeners_without_stay_are_not_visited()
        {
            for (int i = 0; i < 500; i++) Listening("rock", i).GetComponent<HitpairShape>().motion = ShapeMotion.Static;
            var walker = Listening("walker", 3);
            HitpairTriggers.Step();
            int reads = TransformAccessArray.Reads;
            HitpairTriggers.Step();
            Assert.AreEqual((1, 3, 0), (TransformAccessArray.Reads - reads, Driver.Current.Dispatcher.PairCount,
                Driver.Current.Dispatcher.Stays.Count));
            walker.gameObject.AddComponent<StayRecorder>();
            walker.GetComponent<HitpairShape>().Refresh();
            HitpairTriggers.Step();
            Assert.AreEqual(3, Driver.Current.Dispatcher.Stays.Count);
        }
    }
}
