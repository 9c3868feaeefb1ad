using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>Which colliders Unity pairs, and which scripts it calls for them.</summary>
    public abstract class UnityListenerTests : UnityPhysicsTest
    {
        protected UnityListenerTests(PhysicsApi api) : base(api)
        {
        }

        [UnityTest]
        public IEnumerator Two_triggers_meet()
        {
            Api.SetTrigger(Visitor, true);
            return Expect(Enters);
        }

        [UnityTest]
        public IEnumerator Two_colliders_without_a_body_do_not_meet()
        {
            Object.DestroyImmediate(Body);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator Two_colliders_of_one_body_do_not_meet()
        {
            Zone.transform.SetParent(Body.transform);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator The_objects_of_a_collider_and_of_its_body_hear_once_each_and_none_between_them()
        {
            Object.DestroyImmediate(Visitor);
            GameObject arm = Make("arm", VisitorLayer), hand = Make("hand", VisitorLayer);
            arm.transform.SetParent(Body.transform);
            hand.transform.SetParent(arm.transform);
            Api.AddBall(hand, false);
            var logs = new[] { Body.gameObject, arm, hand }.Select(it => it.AddComponent<MessageLog>()).ToArray();
            yield return Step;
            const string Heard = "Enter zone, Stay zone";
            CollectionAssert.AreEqual(new[] { Heard, Nothing, Heard }, logs.Select(log => log.Take()).ToArray());
            Assert.AreEqual("Enter hand, Stay hand", Log.Take());
        }

        [UnityTest]
        public IEnumerator A_disabled_script_hears_enter_stay_and_exit()
        {
            Log.enabled = false;
            yield return Step;
            Move(Visitor, 2);
            yield return Step;
            Assert.AreEqual($"{Enters}, {Exits}", Log.Take());
        }

        [UnityTest]
        public IEnumerator A_script_that_is_added_during_an_overlap_hears_stay_and_no_enter()
        {
            yield return Step;
            var late = Zone.gameObject.AddComponent<MessageLog>();
            yield return Step;
            Assert.AreEqual(Stays, late.Take());
        }
    }
}
