using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>
    /// The takeover against Unity. Two zones lie in one place, and the same visitor comes and goes. Hitpair serves the
    /// layer of one zone, and Unity that of the other.
    /// </summary>
    public abstract class TakeoverTwinTests : UnityPhysicsTest
    {
        protected TakeoverTwinTests(PhysicsApi api) : base(api)
        {
        }

        /// <summary>A failed start-up check logs an error, which fails the test with its cause.</summary>
        [UnityTest]
        public IEnumerator The_takeover_passes_its_check_and_sends_the_same_messages_as_unity_in_each_step()
        {
            var twin = Api.AddBall(Make("twin", SpareLayer), true);
            var fromUnity = twin.gameObject.AddComponent<MessageLog>();
            StartOutside();
            Api.ServeLayers(ZoneLayer, VisitorLayer, true);
            yield return Step;
            Assert.IsFalse(Api.LayersMeet(ZoneLayer, VisitorLayer), "The takeover left the layers to Unity.");

            void SetIgnored(bool ignore)
            {
                Api.SetIgnores(Zone, Visitor, ignore);
                Api.SetIgnores(twin, Visitor, ignore);
            }
            var script = new (string Name, Action Change, int Pairs)[]
            {
                ("moving in", () => Move(Visitor, 0), 1),
                ("deactivating", () => Visitor.gameObject.SetActive(false), 0),
                ("activating", () => Visitor.gameObject.SetActive(true), 1),
                ("disabling", () => Api.SetEnabled(Visitor, false), 0),
                ("enabling", () => Api.SetEnabled(Visitor, true), 1),
                ("ignoring", () => SetIgnored(true), 0),
                ("no longer ignoring", () => SetIgnored(false), 1),
                ("moving out", () => Move(Visitor, -2), 0),
                ("growing", () => Visitor.transform.localScale = Vector3.one * 4, 1),
                ("shrinking", () => Visitor.transform.localScale = Vector3.one, 0),
                ("flying through", () => Api.Launch(Body, 2 / Time.fixedDeltaTime), 0),
            };
            foreach (var (name, change, pairs) in script)
            {
                change();
                for (int step = 1; step <= 3; step++)
                {
                    yield return Step;
                    Assert.AreEqual((name, step, fromUnity.Take()), (name, step, Log.Take()));
                }
                Assert.AreEqual((name, pairs), (name, HitpairTakeover.PairCount));
            }
            Api.ServeLayers(ZoneLayer, VisitorLayer, false);
            Assert.IsTrue(Api.LayersMeet(ZoneLayer, VisitorLayer), "The takeover did not hand the layers back.");
            yield return Step;
        }

        protected override void Restore() => Api.ServeLayers(ZoneLayer, VisitorLayer, false);
    }
}
