using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Builds objects under one root, and steps the triggers by hand.</summary>
    public abstract class SceneTest
    {
        private GameObject _root;

        [SetUp]
        public void MakeRoot()
        {
            _root = new GameObject("Test");
            HitpairTriggers.Timing = StepTiming.Manual;
        }

        [TearDown]
        public void DestroyRoot()
        {
            Object.DestroyImmediate(_root);
            HitpairTriggers.Step();
            TriggerSettings.Forget();
            Driver.Current?.Mirror.Game.Forget();
        }

        /// <summary>Steps once, and returns what the recorder heard.</summary>
        protected static string Step(Recorder recorder)
        {
            HitpairTriggers.Step();
            return recorder.Take();
        }

        protected static void Move(Component component, float x, float y = 0, float z = 0) =>
            component.transform.position = new Vector3(x, y, z);

        protected static void AssertNear(Vector3 expected, Vector3 actual, float tolerance = 1e-3f) =>
            Assert.IsTrue(Vector3.Distance(expected, actual) <= tolerance, $"expected {expected}, but got {actual}");

        /// <summary>Adds so many shapes far away that no step gets round to polling them all.</summary>
        protected void AddBystanders(float from = 100)
        {
            for (int i = 0; i < 6500; i++) Ball("bystander", from + 2 * i).motion = ShapeMotion.Static;
        }

        protected GameObject Make(string name, float x = 0, Component parent = null)
        {
            var made = new GameObject(name);
            made.transform.SetParent(parent ? parent.transform : _root.transform, false);
            made.transform.localPosition = new Vector3(x, 0, 0);
            return made;
        }

        /// <summary>A sphere trigger of radius 0.5.</summary>
        protected HitpairSphereTrigger Ball(string name, float x = 0, Component parent = null) =>
            Make(name, x, parent).AddComponent<HitpairSphereTrigger>();

        /// <summary>A ball with a recorder beside it.</summary>
        protected Recorder Listening(string name, float x = 0) => Ball(name, x).gameObject.AddComponent<Recorder>();

        protected Rigidbody Body(string name, float x = 0)
        {
            var body = Make(name, x).AddComponent<Rigidbody>();
            body.isKinematic = true;
            return body;
        }
    }
}
