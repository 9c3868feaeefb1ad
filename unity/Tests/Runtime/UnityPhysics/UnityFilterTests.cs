using System.Collections;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>How Unity's layer matrix, <c>IgnoreCollision</c> and layer overrides act on trigger pairs.</summary>
    public abstract class UnityFilterTests : UnityPhysicsTest
    {
        protected UnityFilterTests(PhysicsApi api) : base(api)
        {
        }

        [UnityTest]
        public IEnumerator Layers_that_are_off_in_the_matrix_get_no_messages()
        {
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator Switching_layers_off_sends_exit() =>
            After(() => Api.SetLayersMeet(ZoneLayer, VisitorLayer, false), Exits, Nothing);

        [UnityTest]
        public IEnumerator Switching_layers_on_sends_enter()
        {
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            return After(() => Api.SetLayersMeet(ZoneLayer, VisitorLayer, true), Enters, Stays);
        }

        [UnityTest]
        public IEnumerator Switching_layers_off_and_on_between_two_steps_restarts_their_pairs()
        {
            void Restart()
            {
                Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
                Api.SetLayersMeet(ZoneLayer, VisitorLayer, true);
            }
            return After(Restart, Restarts, Stays);
        }

        [UnityTest]
        public IEnumerator Switching_another_pair_of_one_of_the_layers_restarts_nothing() =>
            After(() => Api.SetLayersMeet(VisitorLayer, SpareLayer, false), Stays, Stays);

        [UnityTest]
        public IEnumerator A_new_layer_that_the_matrix_allows_restarts_nothing() =>
            After(() => Visitor.gameObject.layer = SpareLayer, Stays, Stays);

        [UnityTest]
        public IEnumerator A_new_layer_that_the_matrix_forbids_sends_exit()
        {
            Api.SetLayersMeet(ZoneLayer, SpareLayer, false);
            return After(() => Visitor.gameObject.layer = SpareLayer, Exits, Nothing);
        }

        [UnityTest]
        public IEnumerator A_new_layer_that_the_matrix_no_longer_forbids_sends_enter()
        {
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            return After(() => Visitor.gameObject.layer = SpareLayer, Enters, Stays);
        }

        [UnityTest]
        public IEnumerator Ignoring_a_pair_sends_exit() =>
            After(() => Api.SetIgnores(Zone, Visitor, true), Exits, Nothing);

        [UnityTest]
        public IEnumerator No_longer_ignoring_a_pair_sends_enter()
        {
            Api.SetIgnores(Zone, Visitor, true);
            return After(() => Api.SetIgnores(Zone, Visitor, false), Enters, Stays);
        }

        [UnityTest]
        public IEnumerator A_reused_object_is_said_to_be_ignored_exactly_if_it_still_is()
        {
            Api.SetIgnores(Zone, Visitor, true);
            Visitor.gameObject.SetActive(false);
            Visitor.gameObject.SetActive(true);
            return Expect(Api.Ignores(Zone, Visitor) ? Nothing : Enters);
        }

#if UNITY_2022_2_OR_NEWER
        [UnityTest]
        public IEnumerator Excluding_a_layer_sends_exit() =>
            After(() => Api.SetOverrides(Zone, exclude: 1 << VisitorLayer), Exits, Nothing);

        [UnityTest]
        public IEnumerator The_overrides_of_a_body_count_for_its_colliders()
        {
            Api.SetOverrides(Body, exclude: 1 << ZoneLayer);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator Including_a_layer_on_one_side_brings_back_a_pair_that_the_matrix_forbids()
        {
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            Api.SetOverrides(Zone, include: 1 << VisitorLayer);
            return Expect(Enters, Stays);
        }

        [UnityTest]
        public IEnumerator On_one_collider_excluding_wins_over_including()
        {
            Api.SetOverrides(Zone, include: 1 << VisitorLayer, exclude: 1 << VisitorLayer);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator An_include_wins_over_an_exclude_of_lower_priority()
        {
            Api.SetOverrides(Zone, include: 1 << VisitorLayer, priority: 1);
            Api.SetOverrides(Visitor, exclude: 1 << ZoneLayer);
            return Expect(Enters, Stays);
        }

        [UnityTest]
        public IEnumerator An_exclude_wins_over_an_include_of_lower_priority()
        {
            Api.SetOverrides(Zone, include: 1 << VisitorLayer);
            Api.SetOverrides(Visitor, exclude: 1 << ZoneLayer, priority: 1);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator An_exclude_wins_over_an_include_of_the_same_priority()
        {
            Api.SetOverrides(Zone, include: 1 << VisitorLayer);
            Api.SetOverrides(Visitor, exclude: 1 << ZoneLayer);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator The_priority_of_a_collider_without_overrides_does_not_count()
        {
            Api.SetOverrides(Zone, priority: 1);
            Api.SetOverrides(Visitor, exclude: 1 << ZoneLayer);
            return Expect(Nothing, Nothing);
        }

        [UnityTest]
        public IEnumerator The_priority_of_a_collider_counts_if_it_overrides_any_layer_at_all()
        {
            Api.SetOverrides(Zone, exclude: 1 << SpareLayer, priority: 1);
            Api.SetOverrides(Visitor, exclude: 1 << ZoneLayer);
            return Expect(Enters, Stays);
        }
#endif
    }
}
