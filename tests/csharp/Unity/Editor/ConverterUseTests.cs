using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Events;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>The converter never destroys a collider that something still uses.</summary>
    public sealed class ConverterUseTests : EditModeTest
    {
        private interface IPointerClickHandler { }

        /// <summary>
        /// Lets something use the trigger of a new zone, and checks that the zone is left and listed.
        /// </summary>
        private static void AssertLeft(string reason, Action<GameObject> use)
        {
            var zone = Zone("zone", Make("arm", Make("root")));
            use(zone);
            var before = Count(zone);
            Convert(zone);
            Assert.AreEqual(before, Count(zone));
            AssertShown($"The SphereCollider of \"zone\" was not converted: the {reason}.");
        }

        private static void AssertHeld(string where, Action<Holder, Collider> hold) => AssertLeft(
            $"Holder of \"far\" refers to it in {where}",
            zone => hold(Make("far").AddComponent<Holder>(), Find<Collider>(zone)));

        private static RuntimeAnimatorController Controller(string path, Type type) =>
            new RuntimeAnimatorController { animationClips = new[] { null, new AnimationClip("swing", path, type) } };

        private static GameObject RootOf(GameObject it) => it.transform.root.gameObject;

        [Test]
        public void A_collider_that_a_script_requires_or_a_volume_reads_is_left_and_listed()
        {
            AssertLeft("Requirer of \"zone\" requires it", zone => zone.AddComponent<Requirer>());
            AssertLeft("Volume of \"zone\" takes its extent from it", zone => zone.AddComponent<Volume>());
            AssertLeft("Fog of \"zone\" takes its extent from it", zone => zone.AddComponent<Fog>());
        }

        [Test]
        public void Of_two_colliders_the_one_that_a_script_gets_is_left()
        {
            var zone = Zone("zone").AddComponent<Requirer>().gameObject;
            Trigger<BoxCollider>(zone);
            Convert(zone);
            Assert.IsTrue(zone.GetComponent<SphereCollider>() && zone.GetComponent<HitpairBoxTrigger>());
        }

        [Test]
        public void A_collider_that_code_looks_up_or_the_pointer_needs_is_left_and_listed()
        {
            AssertLeft("Respawner of \"zone\" calls GetComponent<Collider>", zone => zone.AddComponent<Respawner>());
            AssertLeft("Ragdoll of \"root\" calls GetComponentsInChildren<SphereCollider>",
                zone => RootOf(zone).AddComponent<Ragdoll>());
            AssertLeft("Label of \"text\" calls GetComponentInParent<Collider>",
                zone => Make("text", zone).AddComponent<Label>());
            AssertLeft("Lever of \"zone\" hears the pointer through it", zone => zone.AddComponent<Lever>());
            AssertLeft("Button of \"zone\" hears the pointer through it", zone => zone.AddComponent<Button>());
        }

        [Test]
        public void A_collider_in_any_saved_field_is_left_and_listed()
        {
            AssertHeld("Field", (holder, it) => holder.Field = it);
            AssertHeld("m_Hidden", (holder, it) => holder.Hide(it));
            AssertHeld("Items[1]", (holder, it) => holder.Items = new Object[] { null, it });
            AssertHeld("Nested[0].Field", (holder, it) => holder.Nested = new List<Node> { new Node { Field = it } });
            AssertHeld("the event Opened", (holder, it) => holder.Opened.AddPersistentCall(it));
            AssertHeld("the event Opened", (holder, it) => holder.Opened.AddPersistentCall(holder, it));
            AssertLeft("Data of \"\" refers to it in Field", zone =>
            {
                var data = ScriptableObject.CreateInstance<Data>();
                (data.Field, data.Next) = (Find<Collider>(zone), data);
                Make("far").AddComponent<Holder>().Field = data;
            });
        }

        [Test]
        public void A_cycle_of_managed_references_is_searched_once()
        {
            AssertHeld("Graph.Next.Field", (holder, it) =>
            {
                holder.Graph = new Node { Next = new Node { Field = it } };
                holder.Graph.Next.Next = holder.Graph;
            });
        }

        [Test]
        public void A_collider_that_a_clip_animates_from_any_level_is_left_and_listed()
        {
            const string How = "animates it with the clip \"swing\"";
            var clip = new AnimationClip("swing", "arm/zone", typeof(SphereCollider));
            AssertLeft($"Animator of \"zone\" {How}", zone =>
                zone.AddComponent<Animator>().runtimeAnimatorController = Controller("", typeof(SphereCollider)));
            AssertLeft($"Animator of \"root\" {How}", zone =>
            {
                zone.AddComponent<Animator>();
                RootOf(zone).AddComponent<Animator>().runtimeAnimatorController =
                    Controller("arm/zone", typeof(Collider));
                RootOf(zone).SetActive(false);
            });
            AssertLeft($"Animation of \"root\" {How}",
                zone => RootOf(zone).AddComponent<Animation>().AddClip(clip, ""));
            AssertLeft($"Holder of \"zone\" {How}", zone =>
            {
                RootOf(zone).AddComponent<Animator>();
                zone.AddComponent<Holder>().Field = clip;
            });
            AssertLeft($"Holder of \"root\" {How}", zone =>
            {
                zone.AddComponent<Animator>();
                RootOf(zone).AddComponent<Holder>().Field = Controller("", typeof(Collider));
            });
            AssertLeft($"PlayableDirector of \"film\" {How}", zone =>
            {
                var timeline = ScriptableObject.CreateInstance<Data>();
                timeline.Field = clip;
                Make("film").AddComponent<PlayableDirector>().Items =
                    new Object[] { timeline, RootOf(zone).AddComponent<Animator>() };
            });
        }

        [Test]
        public void A_collider_that_a_proxy_mirrors_is_left_even_if_the_proxy_does_not_name_it()
        {
            const string Reason = "HitpairColliderProxy of \"zone\" mirrors it";
            AssertLeft(Reason, zone => zone.AddComponent<HitpairColliderProxy>().source = Find<Collider>(zone));
            AssertLeft(Reason, zone => zone.AddComponent<HitpairColliderProxy>());
        }

        [Test]
        public void A_2D_collider_of_an_effector_a_composite_a_proxy_or_a_tiled_sprite_is_left_and_listed()
        {
            var level = Make("level");
            Trigger2D<BoxCollider2D>(Make("wind", level).AddComponent<Effector2D>().gameObject).usedByEffector = true;
            var map = Make("map", level).AddComponent<CompositeCollider2D>().gameObject;
            Make("tile", map).AddComponent<BoxCollider2D>().usedByComposite = true;
            Trigger2D<BoxCollider2D>(Make("lava", level).AddComponent<SpriteRenderer>().gameObject).autoTiling = true;
            var twin = Trigger2D<CircleCollider2D>(Make("twin", level));
            twin.gameObject.AddComponent<HitpairColliderProxy>().source2D = twin;
            Convert(level);
            Assert.AreEqual((5, 2), Count(level));
            AssertShown("the Effector2D of \"wind\" acts through it");
            AssertShown("a CompositeCollider2D merges the BoxCollider2D of \"tile\"");
            AssertShown("the SpriteRenderer of \"lava\" sets its size");
            AssertShown("the HitpairColliderProxy of \"twin\" mirrors it");
        }

        [Test]
        public void What_does_not_use_a_trigger_does_not_keep_it_and_a_used_solid_still_gets_a_proxy()
        {
            var root = Make("root").AddComponent<Respawner>().gameObject;
            var zone = Zone("zone", root);
            root.AddComponent<HitpairBudgetProp>();
            root.AddComponent<Animator>().runtimeAnimatorController = Controller("zone", typeof(Transform));
            zone.AddComponent<Animator>().runtimeAnimatorController = Controller("gone", typeof(Collider));
            zone.AddComponent<UnityEditor.MissingScript>();
            var holder = zone.AddComponent<Holder>();
            (holder.Unsaved, holder.Field, holder.Items) =
                (Find<Collider>(zone), root.AddComponent<BoxCollider>(), new Object[] { zone, zone.transform });
            Convert(root);
            AssertShown("Converted 1 triggers and added 1 proxies.");
            AssertNotShown("The console lists");
        }

        public class Holder : MonoBehaviour
        {
            public Object Field;
            public Object[] Items;
            public UnityEvent<int> Opened = new UnityEvent<int>();
            [NonSerialized] public Collider Unsaved;
            [SerializeField] internal List<Node> Nested;
            [SerializeReference] internal Node Graph;

            [SerializeField, HideInInspector] private Component m_Hidden;

            public void Hide(Component it) => m_Hidden = it;
        }

        [Serializable]
        internal sealed class Node
        {
            [SuppressMessage("Security", "CA5362", Justification = "The cycle is what is tested.")]
            [SerializeReference] public Node Next;
            public Collider Field;
        }

        internal sealed class Data : ScriptableObject { public Object Field, Next; }

        [RequireComponent(typeof(Collider))]
        private sealed class Requirer : MonoBehaviour { }

        private sealed class PlayableDirector : Holder { }

        private sealed class Volume : MonoBehaviour { }

        private class PostProcessVolume : MonoBehaviour { }

        private sealed class Fog : PostProcessVolume { }

        private sealed class Button : MonoBehaviour, IPointerClickHandler { }

        private sealed class Lever : MonoBehaviour
        {
            private void OnMouseDown() { }
        }

        private sealed class Respawner : MonoBehaviour
        {
            private IEnumerator Start()
            {
                yield return 1.5;
                yield return long.MaxValue;
                GetComponent<Collider>().enabled = true;
            }
        }

        private class Limbs<T> : MonoBehaviour
        {
            protected Func<object> Finder<TOther>() =>
                () => (GetComponent<T>(), GetComponent<TOther>(), GetComponentsInChildren<SphereCollider>());
        }

        private sealed class Ragdoll : Limbs<Transform> { }

        private sealed class Label : MonoBehaviour
        {
            private Collider Anchor => GetComponentInParent<Collider>();
        }
    }
}
