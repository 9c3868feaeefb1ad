using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>What Unity sends when a collider inside a trigger is disabled, destroyed or made anew.</summary>
    public abstract class UnityLifetimeTests : UnityPhysicsTest
    {
        protected UnityLifetimeTests(PhysicsApi api) : base(api)
        {
        }

        [UnityTest]
        public IEnumerator Disabling_a_collider_sends_exit_only_in_2d() =>
            After(() => Api.SetEnabled(Visitor, false), Vanishes, Nothing);

        [UnityTest]
        public IEnumerator Deactivating_an_object_sends_exit_only_in_2d() =>
            After(() => Visitor.gameObject.SetActive(false), Vanishes, Nothing);

        [UnityTest]
        public IEnumerator Destroying_an_object_sends_exit_only_in_2d_where_its_collider_can_still_be_read() =>
            After(() => Object.DestroyImmediate(Visitor.gameObject), Vanishes, Nothing);

        [UnityTest]
        public IEnumerator Taking_a_body_out_of_physics_is_like_disabling_its_colliders() =>
            After(() => Api.TakeOutOfPhysics(Body), Vanishes, Nothing);

        [UnityTest]
        public IEnumerator An_object_that_is_deactivated_hears_no_exit_itself() =>
            After(() => Zone.gameObject.SetActive(false), Nothing, Nothing);

        [UnityTest]
        public IEnumerator An_object_that_is_pooled_and_reused_between_two_steps_enters_again()
        {
            void Reuse()
            {
                Visitor.gameObject.SetActive(false);
                Visitor.gameObject.SetActive(true);
            }
            return After(Reuse, Reappears, Stays);
        }

        [UnityTest]
        public IEnumerator A_collider_that_becomes_a_trigger_enters_again() =>
            After(() => Api.SetTrigger(Visitor, true), Reappears, Stays);

        [UnityTest]
        public IEnumerator A_collider_that_gets_another_body_enters_again() =>
            After(() => Api.AddBody(Zone.gameObject), Reappears, Stays);

        [UnityTest]
        public IEnumerator A_collider_that_is_scaled_stays_inside() =>
            After(() => Visitor.transform.localScale = Vector3.one * 2, Stays, Stays);

        [UnityTest]
        public IEnumerator A_collider_that_an_enter_handler_disables_gets_no_stay()
        {
            Log.WhenEntered = () => Api.SetEnabled(Visitor, false);
            return Expect(Api.Is2D ? "Enter visitor, Exit visitor" : "Enter visitor", Nothing);
        }

        [Test]
        public void An_object_is_already_inactive_in_the_on_disable_of_its_deactivation()
        {
            var parent = Make("parent", ZoneLayer);
            Zone.transform.SetParent(parent.transform);
            bool wasActive = true;
            Log.WhenDisabled = () => wasActive = Zone.gameObject.activeInHierarchy;
            parent.SetActive(false);
            Assert.IsFalse(wasActive);
        }
    }
}
