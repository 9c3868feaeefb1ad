using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>Hitpair's events against Unity's own, on objects that have both kinds of trigger.</summary>
    [Category("NeedsUnityPhysics")]
    public sealed class ComparisonTests : SceneTest
    {
        private readonly System.Random _random = new System.Random(7);

        [UnityTest]
        public IEnumerator Scaled_and_rotated_shapes_get_the_same_events_from_both()
        {
            HitpairTriggers.Timing = StepTiming.FixedUpdate;
            var twins = Enumerable.Range(0, 24).Select(Twin).ToArray();
            int compared = 0;
            for (int round = 0; round < 30; round++)
            {
                Scatter(twins);
                // Unity may report a kinematic body a step late, so each layout is held until both have caught up.
                for (int step = 0; step < 3; step++) yield return new WaitForFixedUpdate();
                foreach (var twin in twins)
                {
                    CollectionAssert.AreEquivalent(twin.FromUnity.Where(IsChange), twin.FromHitpair.Where(IsChange));
                    compared += twin.FromUnity.Count(IsChange);
                    twin.FromUnity.Clear();
                    twin.FromHitpair.Clear();
                }
                yield return new WaitForFixedUpdate();
                foreach (var twin in twins) CollectionAssert.AreEquivalent(twin.FromUnity, twin.FromHitpair);
            }
            Assert.IsTrue(compared > 100);
        }

        private static bool IsChange(string message) => !message.Contains("Stay");

        /// <summary>Places the objects at random, with no two so nearly touching that rounding could decide.</summary>
        private void Scatter(TwinRecorder[] twins)
        {
            var shapes = twins.Select(twin => twin.GetComponent<HitpairShape>()).ToArray();
            for (int i = 0; i < shapes.Length; i++)
            {
                var shape = shapes[i];
                do
                {
                    shape.transform.position = Draw(0, 7);
                    var angles = Draw(0, 360);
                    shape.transform.rotation = Quaternion.Euler(angles.x, angles.y, angles.z);
                    HitpairTriggers.SyncTransforms();
                }
                while (shapes.Take(i).Any(other =>
                    HitpairTriggers.TryGetContact(shape, other, out var contact)
                        && System.Math.Abs(contact.Depth) < 0.05));
            }
        }

        private TwinRecorder Twin(int index)
        {
            var (made, center) = (Body($"{index}").gameObject, Draw(-0.3f, 0.3f));
            made.transform.localScale = Draw(0.5f, 2);
            if (index % 3 == 0)
            {
                made.AddComponent<SphereCollider>().center = made.AddComponent<HitpairSphereTrigger>().center = center;
            }
            else if (index % 3 == 1)
            {
                made.AddComponent<BoxCollider>().center = made.AddComponent<HitpairBoxTrigger>().center = center;
            }
            else
            {
                var (collider, trigger) =
                    (made.AddComponent<CapsuleCollider>(), made.AddComponent<HitpairCapsuleTrigger>());
                (collider.center, collider.height) = (trigger.center, trigger.height) = (center, 2.5f);
                collider.direction = trigger.direction = index / 3 % 3;
            }
            made.GetComponent<Collider>().isTrigger = true;
            return made.AddComponent<TwinRecorder>();
        }

        private Vector3 Draw(float low, float high)
        {
            float Next() => low + (high - low) * (float)_random.NextDouble();
            return new Vector3(Next(), Next(), Next());
        }
    }
}
