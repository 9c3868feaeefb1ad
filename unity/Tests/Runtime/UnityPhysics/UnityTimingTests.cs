using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>In which step Unity sends each trigger message.</summary>
    public abstract class UnityTimingTests : UnityPhysicsTest
    {
        protected UnityTimingTests(PhysicsApi api) : base(api)
        {
        }

        [UnityTest]
        public IEnumerator New_colliders_get_enter_and_stay_in_their_first_step() =>
            Expect(Enters, Stays);

        [UnityTest]
        public IEnumerator A_moved_transform_enters_in_the_next_step()
        {
            StartOutside();
            return After(() => Move(Visitor, 0), Enters, Stays);
        }

        [UnityTest]
        public IEnumerator A_moved_transform_exits_in_the_next_step_without_a_stay() =>
            After(() => Move(Visitor, 2), Exits, Nothing);

        [UnityTest]
        public IEnumerator A_moved_trigger_without_a_body_exits_in_the_next_step() =>
            After(() => Move(Zone, 2), Exits, Nothing);

        [UnityTest]
        public IEnumerator A_body_whose_position_is_set_enters_in_the_next_step()
        {
            StartOutside();
            return After(() => Api.SetPosition(Body, 0), Enters, Stays);
        }

        [UnityTest]
        public IEnumerator A_body_that_flies_in_enters_in_the_step_after_it_arrived()
        {
            StartOutside();
            return After(() => Api.Launch(Body, 2 / Time.fixedDeltaTime), Nothing, Enters, Exits);
        }

        [UnityTest]
        public IEnumerator A_kinematic_body_that_is_moved_in_enters_in_the_step_after_it_arrived()
        {
            StartOutside();
            return After(() => Api.MovePosition(Body, 0), Nothing, Enters, Stays);
        }

        [UnityTest]
        public IEnumerator A_scaled_collider_enters_in_the_next_step()
        {
            StartOutside();
            return After(() => Zone.transform.localScale = Vector3.one * 4, Enters, Stays);
        }
    }
}
