using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityListener3DTests : UnityListenerTests
    {
        public UnityListener3DTests() : base(new PhysicsApi3D())
        {
        }

        [UnityTest]
        public IEnumerator A_character_controller_counts_as_a_body()
        {
            Visitor.gameObject.SetActive(false);
            Make("visitor", VisitorLayer).AddComponent<CharacterController>();
            return After(() => { }, Stays);
        }

        [UnityTest]
        public IEnumerator A_character_controller_that_detects_no_collisions_sets_off_no_trigger()
        {
            Visitor.gameObject.SetActive(false);
            Make("visitor", VisitorLayer).AddComponent<CharacterController>().detectCollisions = false;
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator An_articulation_body_counts_as_a_body()
        {
            Object.DestroyImmediate(Body);
            Visitor.gameObject.AddComponent<ArticulationBody>().immovable = true;
            return After(() => { }, Stays);
        }
    }
}
