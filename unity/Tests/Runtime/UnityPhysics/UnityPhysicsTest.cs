using System;
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>
    /// The base of the tests that state what the components and the stand-in for Unity assume of Unity's own physics.
    /// Each starts with a "visitor", a solid ball on a kinematic body, inside a "zone", a trigger ball without a body.
    /// No step has seen them yet. The tests expect Unity's default physics settings, apart from the layer matrix, which
    /// they set and put back.
    /// </summary>
    [Category("NeedsUnityPhysics")]
    public abstract class UnityPhysicsTest
    {
        protected const int ZoneLayer = 28, VisitorLayer = 29, SpareLayer = 30;
        /// <summary>What the zone hears in one step.</summary>
        protected const string Enters = "Enter visitor, Stay visitor", Stays = "Stay visitor", Exits = "Exit visitor";
        protected const string Restarts = Exits + ", " + Enters, Nothing = "";

        private readonly List<UnityEngine.Object> _made = new List<UnityEngine.Object>();
        private readonly List<(int First, int Second, bool Meet)> _matrix = new List<(int, int, bool)>();
        private (Component Zone, Component Visitor, Component Body, MessageLog Log)? _scene;

        protected UnityPhysicsTest(PhysicsApi api) => Api = api;

        /// <summary>Waits until the next physics step has sent its messages.</summary>
        protected WaitForFixedUpdate Step
        {
            get
            {
                _ = Scene;
                return new WaitForFixedUpdate();
            }
        }

        protected PhysicsApi Api { get; }

        protected Component Zone => Scene.Zone;

        protected Component Visitor => Scene.Visitor;

        /// <summary>The visitor's body.</summary>
        protected Component Body => Scene.Body;

        /// <summary>What the zone hears.</summary>
        protected MessageLog Log => Scene.Log;

        /// <summary>What the zone hears when the visitor is disabled, which is an Exit only in 2D.</summary>
        protected string Vanishes => Api.Is2D ? Exits : Nothing;

        /// <summary>The same, if it is back by the next step.</summary>
        protected string Reappears => Api.Is2D ? Restarts : Enters;

        /// <summary>It is made on first use, since physics may step between a set-up and its test.</summary>
        private (Component Zone, Component Visitor, Component Body, MessageLog Log) Scene => _scene ??= MakeScene();

        [SetUp]
        public void LetTheLayersMeet()
        {
            for (int first = ZoneLayer; first <= SpareLayer; first++)
            {
                for (int second = first; second <= SpareLayer; second++)
                {
                    _matrix.Add((first, second, Api.LayersMeet(first, second)));
                    Api.SetLayersMeet(first, second, true);
                }
            }
        }

        [TearDown]
        public void CleanUp()
        {
            Restore();
            foreach (var made in _made)
            {
                if (made) UnityEngine.Object.DestroyImmediate(made);
            }
            foreach (var (first, second, meet) in _matrix) Api.SetLayersMeet(first, second, meet);
            _made.Clear();
            _matrix.Clear();
            _scene = null;
        }

        protected static void Move(Component component, float x) => component.transform.position = Vector3.right * x;

        /// <summary>Puts back what a test has changed, before the objects go and the matrix is restored.</summary>
        protected virtual void Restore()
        {
        }

        protected GameObject Make(string name, int layer, float x = 0)
        {
            var made = Own(new GameObject(name) { layer = layer });
            Move(made.transform, x);
            return made;
        }

        /// <summary>Has an object or an asset destroyed after the test.</summary>
        protected T Own<T>(T made) where T : UnityEngine.Object
        {
            _made.Add(made);
            return made;
        }

        /// <summary>Checks what the zone hears in each of the next steps.</summary>
        protected IEnumerator Expect(params string[] steps)
        {
            foreach (string expected in steps)
            {
                yield return Step;
                Assert.AreEqual(expected, Log.Take());
            }
        }

        /// <summary>Lets physics settle, makes a change, and checks what the zone hears in each later step.</summary>
        protected IEnumerator After(Action change, params string[] steps)
        {
            yield return Step;
            yield return Step;
            Log.Take();
            change();
            for (var rest = Expect(steps); rest.MoveNext();) yield return rest.Current;
        }

        /// <summary>Lets physics settle, and then checks something.</summary>
        protected IEnumerator Later(Action check) => After(check);

        /// <summary>Puts the visitor 2 away from the zone, before any step has seen it.</summary>
        protected void StartOutside()
        {
            Move(Visitor, -2);
            Api.SetPosition(Body, -2);
        }

        private (Component, Component, Component, MessageLog) MakeScene()
        {
            var zone = Api.AddBall(Make("zone", ZoneLayer), true);
            var body = Api.AddBody(Make("visitor", VisitorLayer));
            return (zone, Api.AddBall(body.gameObject, false), body, zone.gameObject.AddComponent<MessageLog>());
        }
    }
}
