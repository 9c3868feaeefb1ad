using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>The stand-in's own rules for objects, scripts, transforms and jobs.</summary>
    public sealed class StandInTests
    {
        private static readonly List<string> Log = new List<string>();

        [SetUp]
        public void ClearLog() => Log.Clear();

        [Test]
        public void Each_native_member_counts_one_call_and_managed_code_counts_none()
        {
            var made = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            var (ball, at, found) = (made.GetComponent<SphereCollider>(), made.transform, new List<Collider>());
            at.SetParent(new GameObject().AddComponent<Rigidbody>().transform);
            Action[] single =
            {
                () => _ = made.layer, () => _ = made.activeInHierarchy, () => _ = ball.name, () => _ = ball.transform,
                () => _ = ball.attachedRigidbody, () => _ = ball.bounds, () => _ = at.lossyScale,
                () => at.position = Vector3.one, () => ball.GetComponents(found), () => ball.GetComponent<Collider>(),
                () => made.SetActive(false), () => made.SetActive(true), () => at.SetParent(null),
                Physics.SyncTransforms,
                () => Physics.OverlapSphereNonAlloc(default, 9, new Collider[1]), () => Object.Instantiate(made),
            };
            CollectionAssert.AreEqual(single.Select(_ => 1L), single.Select(Calls));
            Assert.AreEqual(2L, Calls(() => ball.TryGetComponent(out Collider _)));
            Assert.AreEqual(0L, Calls(() => Assert.IsTrue(ball && ball != null && ball.Equals(ball))));
            ball.isTrigger = made.AddComponent<Rigidbody>().isKinematic = true;
            Assert.AreEqual(0L, Calls(() => Headless.Frame()));
        }

        [Test]
        public void The_members_that_benchmarks_use_and_an_idle_frame_make_no_garbage()
        {
            var made = GameObject.CreatePrimitive(PrimitiveType.Cube);
            var (box, found) = (made.GetComponent<BoxCollider>(), new List<Component>());
            made.transform.SetParent(new GameObject().transform);
            Garbage.AssertNoneWhenWarm(() =>
            {
                made.transform.position += box.size * (made.layer + box.excludeLayers);
                made.GetComponents(found);
                made.SetActive(!made.activeSelf && made.TryGetComponent(out Collider _));
                Headless.Frame();
            });
        }

        [Test]
        public void A_destroyed_object_equals_null_and_its_native_members_throw()
        {
            var (made, other) = (GameObject.CreatePrimitive(PrimitiveType.Sphere), new GameObject());
            var (ball, at) = (made.GetComponent<SphereCollider>(), made.transform);
            Object.DestroyImmediate(made);
            Object.DestroyImmediate(other);
            Assert.IsTrue(!made && made != other);
            CollectionAssert.AreEqual(
                new[] { true, true, false, false }, new object[] { null, made, other, 0 }.Select(made.Equals));
            Action[] uses =
            {
                () => _ = made.layer, () => _ = made.tag, () => made.name = "", () => _ = ball.radius,
                () => ball.enabled = false, () => _ = at.parent, () => at.localPosition = default,
            };
            foreach (var use in uses) Assert.Throws<MissingReferenceException>(use);
        }

        [Test]
        public void Scripts_wake_start_and_are_disabled_only_at_the_end_of_the_frame_of_their_destroy()
        {
            var script = new GameObject("a").AddComponent<Lifetime>();
            Object.Destroy(script.gameObject);
            Assert.AreEqual("Awake, OnEnable", Take());
            Headless.Frame();
            Assert.AreEqual("Start, Update, OnDisable, OnDestroy a", Take());
            Headless.DestroyDisablesAtOnce = true;
            Object.Destroy(new GameObject().AddComponent<Lifetime>());
            Assert.AreEqual("Awake, OnEnable, OnDisable", Take());
        }

        [Test]
        public void A_script_on_an_object_that_was_never_active_hears_nothing()
        {
            var made = new GameObject();
            made.SetActive(false);
            made.AddComponent<Lifetime>();
            Headless.Frame();
            Object.DestroyImmediate(made);
            Assert.AreEqual("", Take());
        }

        [Test]
        public void The_seed_decides_the_order_in_which_objects_unload()
        {
            string Unload(int seed)
            {
                Headless.Reset(seed);
                for (int i = 0; i < 9; i++) _ = new GameObject($"{i}").AddComponent<Lifetime>();
                Headless.UnloadScene();
                return Take();
            }
            Assert.AreEqual((true, false), (Unload(1) == Unload(1), Unload(1) == Unload(2)));
        }

        [Test]
        public void A_coroutine_outlasts_a_disabled_script_but_not_an_inactive_object()
        {
            var (script, rounds) = (new GameObject().AddComponent<Lifetime>(), 0);
            IEnumerator Count()
            {
                for (; ; rounds++) yield return new WaitForFixedUpdate();
            }
            script.StartCoroutine(Count());
            script.enabled = false;
            Headless.Frame();
            Headless.Frame(fixedStep: false);
            script.gameObject.SetActive(false);
            script.gameObject.SetActive(true);
            Headless.Frame();
            Assert.AreEqual(1, rounds);
        }

        [Test]
        public void A_mirrored_parent_turns_its_child_the_other_way()
        {
            var (parent, child) = (new GameObject().transform, new GameObject().transform);
            parent.localScale = new Vector3(-2, 1, 1);
            child.SetParent(parent, false);
            child.localRotation = Quaternion.Euler(0, 0, 90);
            Assert.AreEqual(0, Vector3.Distance(Vector3.down, child.rotation * Vector3.right), 1e-6);
            Assert.AreEqual(0, Vector3.Distance(new Vector3(-1, 2, 1), child.lossyScale), 1e-6);
            (child.rotation, child.position) = (Quaternion.Euler(0, 0, 90), Vector3.one);
            Assert.AreEqual(0, Vector3.Distance(Vector3.up, child.rotation * Vector3.right), 1e-6);
            Assert.AreEqual(new Vector3(-0.5f, 1, 1), child.localPosition);
        }

        [Test]
        public void A_layer_outside_the_range_is_logged_in_3d_and_thrown_in_2d()
        {
            LogAssert.Expect(LogType.Error, new Regex("range"));
            LogAssert.Expect(LogType.Error, new Regex("between 0 and 31"));
            Assert.AreEqual(0, new GameObject { layer = 32 }.layer);
            Physics.IgnoreLayerCollision(-1, 0);
            Assert.Throws<ArgumentOutOfRangeException>(() => Physics2D.GetLayerCollisionMask(32));
        }

        [Test]
        public void A_job_is_one_call_and_writes_transforms_unless_it_is_read_only()
        {
            var (kept, lost) = (new GameObject().transform, new GameObject());
            using var transforms = new TransformAccessArray(2);
            transforms.Add(kept);
            transforms.Add(lost.transform);
            Object.DestroyImmediate(lost);
            Assert.AreEqual(1L, Calls(() => default(Lift).Schedule(transforms)));
            Assert.AreEqual((Vector3.up, 2, kept), (kept.position, transforms.length, transforms[0]));
            Assert.Throws<InvalidOperationException>(() => default(Lift).ScheduleReadOnly(transforms, 1));
        }

        [Test]
        public void Every_copy_of_a_disposed_container_throws()
        {
            var (array, transforms) = (new NativeArray<int>(1, Allocator.Persistent), new TransformAccessArray(1));
            var (arrayCopy, transformsCopy) = (array, transforms);
            array.Dispose();
            transforms.Dispose();
            using var next = new NativeArray<int>(1, Allocator.Persistent);
            Assert.Throws<ObjectDisposedException>(() => arrayCopy[0] = 1);
            Assert.Throws<ObjectDisposedException>(() => arrayCopy.Dispose());
            Assert.Throws<ObjectDisposedException>(() => default(Lift).Schedule(transformsCopy));
        }

        [Test]
        public void A_copy_has_the_serialized_fields_and_its_own_children_before_it_wakes()
        {
            var (source, outside) = (new GameObject("source") { layer = 3 }.AddComponent<Linked>(), new GameObject());
            var box = new GameObject("child").AddComponent<BoxCollider>();
            box.transform.SetParent(source.transform);
            (box.size, box.transform.localPosition, box.enabled) = (Vector3.up, Vector3.right, false);
            source.Links.Add(new Link { Target = box });
            source.Links.Add(new Link { Target = outside });
            source.Set(7);
            var copy = Object.Instantiate(source, Vector3.up, Quaternion.identity);
            var inner = copy.GetComponentInChildren<BoxCollider>();
            Assert.AreEqual(("source(Clone)", 3, "7 0 at (0, 1, 0)"), (copy.name, copy.gameObject.layer, copy.Woke));
            CollectionAssert.AreEqual(new Object[] { inner, outside }, copy.Links.Select(it => it.Target));
            Assert.AreEqual((Vector3.up, new Vector3(1, 1, 0)), (inner.size, inner.transform.position));
            Assert.IsTrue(!inner.enabled && source.Links[0].Target == box && inner != box);
        }

        [Test]
        public void Throws_refuses_a_subclass()
        {
            Assert.Throws<AssertionException>(
                () => Assert.Throws<ArgumentException>(() => throw new ArgumentNullException("value")));
        }

        private static long Calls(Action action)
        {
            long before = Headless.EngineCalls;
            action();
            return Headless.EngineCalls - before;
        }

        private static string Take()
        {
            string taken = string.Join(", ", Log);
            Log.Clear();
            return taken;
        }

        private struct Lift : IJobParallelForTransform
        {
            public void Execute(int index, TransformAccess transform) => transform.position += Vector3.up;
        }

        private sealed class Lifetime : MonoBehaviour
        {
            private void Awake() => Log.Add(isActiveAndEnabled ? "Enabled too early" : "Awake");
            private void OnEnable() => Log.Add("OnEnable");
            private void Start() => Log.Add("Start");
            private void Update() => Log.Add("Update");
            private void OnDisable() => Log.Add("OnDisable");
            private void OnDestroy() => Log.Add($"OnDestroy {name}");
        }

        [Serializable]
        private sealed class Link
        {
            public Object Target;
        }

        private sealed class Linked : MonoBehaviour
        {
            public List<Link> Links = new List<Link>();
            public string Woke;

            [SerializeField] private int m_Saved;
            private int _unsaved;

            public void Set(int value) => m_Saved = _unsaved = value;

            private void Awake() => Woke = $"{m_Saved} {_unsaved} at {transform.position}";
        }
    }
}
