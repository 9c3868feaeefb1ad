using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityTiming3DTests : UnityTimingTests
    {
        public UnityTiming3DTests() : base(new PhysicsApi3D())
        {
        }

        /// <summary>A body falls asleep after about 0.4 seconds of rest.</summary>
        [UnityTest]
        public IEnumerator Stay_goes_on_while_a_body_sleeps()
        {
            Api.Launch(Body, 0);
            return After(() => { }, Enumerable.Repeat(Stays, (int)(1 / Time.fixedDeltaTime)).ToArray());
        }
    }
}
