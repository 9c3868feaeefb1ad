#if HITPAIR_PHYSICS_2D
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityLifetime2DTests : UnityLifetimeTests
    {
        private bool _callbacksOnDisable;

        public UnityLifetime2DTests() : base(new PhysicsApi2D())
        {
        }

        [SetUp]
        public void NoteSetting() => _callbacksOnDisable = Physics2D.callbacksOnDisable;

        [UnityTest]
        public IEnumerator A_collider_whose_radius_changes_stays_inside() =>
            After(() => ((CircleCollider2D)Visitor).radius = 1, Stays, Stays);

        [UnityTest]
        public IEnumerator The_exit_comes_inside_the_call_that_deactivates_an_object() =>
            Later(() =>
            {
                Visitor.gameObject.SetActive(false);
                Assert.AreEqual(Exits, Log.Take());
            });

        [UnityTest]
        public IEnumerator Without_callbacks_on_disable_there_is_no_exit()
        {
            Physics2D.callbacksOnDisable = false;
            return After(() => Visitor.gameObject.SetActive(false), Nothing, Nothing);
        }

        protected override void Restore() => Physics2D.callbacksOnDisable = _callbacksOnDisable;
    }
}
#endif
