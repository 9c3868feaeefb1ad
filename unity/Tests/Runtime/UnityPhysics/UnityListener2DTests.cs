#if HITPAIR_PHYSICS_2D
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityListener2DTests : UnityListenerTests
    {
        public UnityListener2DTests() : base(new PhysicsApi2D())
        {
        }

        [UnityTest]
        public IEnumerator A_static_body_sets_off_no_static_trigger()
        {
            ((Rigidbody2D)Body).bodyType = RigidbodyType2D.Static;
            return Expect(Nothing, Nothing);
        }

#if UNITY_2022_2_OR_NEWER
        [UnityTest]
        public IEnumerator Callback_layers_silence_only_their_own_side()
        {
            ((Collider2D)Zone).callbackLayers = ~(1 << VisitorLayer);
            var visitor = Visitor.gameObject.AddComponent<MessageLog>();
            yield return Step;
            Assert.AreEqual((Nothing, "Enter zone, Stay zone"), (Log.Take(), visitor.Take()));
        }
#endif
    }
}
#endif
