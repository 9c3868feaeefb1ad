using System;
using System.Collections.Generic;
using System.Linq;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    public sealed class CompareModeTests : StandInPhysicsTest
    {
        private const int Water = 4, UI = 5;

        private static string Window(string press = null)
        {
            var window = EditorWindow.GetWindow<HitpairWindow>("");
            Headless.Press = press;
            window.Repaint();
            Assert.IsTrue(Headless.Press == null, $"nothing is labelled {Headless.Press}");
            Headless.Output.Clear();
            window.Repaint();
            return string.Join("\n", Headless.Output) + "\n";
        }

        private static void Steps(int count)
        {
            for (int i = 0; i < count; i++) Step();
        }

        private static Component Ball(string name, float x, bool is2D = false, int layer = 0, bool isTrigger = true)
        {
            var ball = is2D ? Make<CircleCollider2D>(name, x) : (Component)Make<SphereCollider>(name, x);
            if (ball is Collider2D flat) flat.isTrigger = isTrigger;
            else ((Collider)ball).isTrigger = isTrigger;
            ball.gameObject.layer = layer;
            return ball;
        }

        private static Component WithBody(Component part, bool is2D = false)
        {
            if (is2D) part.gameObject.AddComponent<Rigidbody2D>().isKinematic = true;
            else part.gameObject.AddComponent<Rigidbody>().isKinematic = true;
            return part;
        }

        private static void Enable(Component collider, bool enabled)
        {
            if (collider is Collider2D flat) flat.enabled = enabled;
            else ((Collider)collider).enabled = enabled;
        }

        private static void AssertNoDifference()
        {
            string shown = Window();
            Assert.IsTrue(shown.Contains("Different: 0\n") && !shown.Contains("The same: 0\n"), shown);
        }

        /// <summary>Balls, half of them on a child of their body, jump about among zones, and are cloned.</summary>
        private static void Play(bool is2D, Action<Component> whenEntered)
        {
            var random = new System.Random(7);
            var movers = new List<GameObject>();
            for (int i = 0; i < 8; i++)
            {
                Listen(Ball($"zone {i}", i, is2D, Water)).WhenEntered = whenEntered;
                var root = Ball($"ball {i}", i, is2D, isTrigger: i % 3 == 0);
                if (i % 2 == 0) root.transform.SetParent(new GameObject($"body {i}").transform, true);
                movers.Add(WithBody(root.transform.parent ? root.transform.parent : root, is2D).gameObject);
            }
            Steps(2);
            Window("Compare with Unity");
            for (int step = 0; step < 200; step++)
            {
                var mover = movers[random.Next(movers.Count)];
                mover.transform.position = new Vector3((float)random.NextDouble() * 8, (float)random.NextDouble(), 0);
                mover.SetActive(step % 7 != 3);
                foreach (var part in mover.GetComponentsInChildren<Component>(true))
                {
                    if (!(part is Collider || part is Collider2D)) continue;
                    part.gameObject.SetActive(part.gameObject != mover || mover.activeSelf);
                    Enable(part, step % 11 != 5);
                }
                if (step % 10 == 9) movers.Add(Object.Instantiate(mover));
                if (step % 25 == 24 && movers.Remove(mover)) Object.Destroy(mover);
                Steps(1);
            }
            AssertNoDifference();
            Window("Stop comparing");
        }

        [Test]
        public void A_moving_3D_scene_shows_no_difference() => Play(false, null);

        [Test]
        public void A_moving_2D_scene_shows_no_difference() => Play(true, null);

        [Test]
        public void Handlers_that_deactivate_objects_give_no_difference_in_3D() =>
            Play(false, other => other.gameObject.SetActive(false));

        [Test]
        public void Handlers_that_deactivate_objects_give_no_difference_in_2D() =>
            Play(true, other => other.gameObject.SetActive(false));

        [Test]
        public void Handlers_that_disable_colliders_give_no_difference_in_3D() =>
            Play(false, it => Enable(it, false));

        [Test]
        public void Handlers_that_disable_colliders_give_no_difference_in_2D() => Play(true, it => Enable(it, false));

        [Test]
        public void A_pair_that_only_an_override_allows_is_no_difference()
        {
            Physics.IgnoreLayerCollision(Water, UI, true);
            Window("Compare with Unity");
            ((Collider)Ball("zone", 0, layer: Water)).includeLayers = 1 << UI;
            WithBody(Ball("ball", 0, layer: UI));
            WithBody(Ball("other", 0));
            Steps(3);
            AssertNoDifference();
        }

        [Test]
        public void A_message_that_only_Unity_sends_is_listed_and_the_list_is_bounded()
        {
            var zone = Ball("zone", 0);
            WithBody(Ball("ball", 0, isTrigger: false));
            void Restart()
            {
                Step();
                // Nothing tells Hitpair of this, while Unity starts the pair again.
                Enable(zone, false);
                Enable(zone, true);
                Step();
            }

            Window("Compare with Unity");
            Restart();
            StringAssert.Contains("Different: 2\n", Window());
            Restart();
            StringAssert.Contains("only Unity sent OnTriggerEnter to \"zone\" for \"ball\" (2 times so far)", Window());

            for (int i = 0; i < DifferenceList.MostRows / 2; i++) WithBody(Ball("more", 0, isTrigger: false));
            Restart();
            StringAssert.Contains("2 more are not listed", Window());
        }

        [Test]
        public void Unity_is_in_charge_while_comparing_and_stopping_leaves_nothing_behind()
        {
            HitpairTakeover.ServeLayers(0, Water);
            Listen(Ball("zone", 0, layer: Water), toStay: true);
            var ball = WithBody(Ball("ball", 0));
            Steps(2);
            int takeovers = TakeoverSession.Current.All.Count;
            Window("Compare with Unity");
            Step();
            Assert.AreEqual(("zone Stay ball", false), (Step(), Physics.GetIgnoreLayerCollision(0, Water)));
            AssertNoDifference();

            Object.Instantiate(ball.gameObject).SetActive(false);
            Window("Stop comparing");
            Step();
            Assert.AreEqual(("zone Stay ball", 1), (Step(), HitpairTakeover.PairCount));
            Assert.AreEqual(takeovers, TakeoverSession.Current.All.Count);
            CollectionAssert.IsEmpty(Resources.FindObjectsOfTypeAll<MessageSpy>());
        }

        [Test]
        public void Layers_are_ranked_by_traffic_with_their_obstacles_also_after_play_mode()
        {
            Ball("zone", 0);
            WithBody(Ball("crate", 0, isTrigger: false));
            for (int i = 0; i < 3; i++) WithBody(Ball("fish", 10, true, Water), true);
            Window("Compare with Unity");
            Steps(4);
            const string Fish = "2D \"Water\" and \"Water\": 3 pairs a step, can be served";
            Window(Fish);
            Assert.IsTrue(TakeoverSession.Current.In2D.Layers.Wanted[Water, Water]);

            Headless.ExitPlayMode();
            StringAssert.Contains(
                Fish + "\n3D \"Default\" and \"Default\": 1 pairs a step, stays with Unity\nHitpair would leave it " +
                "to Unity: solid colliders would pass through each other, such as \"crate\"", Window());
        }

        [Test]
        public void Physics_that_a_script_simulates_is_not_compared()
        {
            Ball("zone", 0);
            WithBody(Ball("ball", 0));
            Window("Compare with Unity");
            Steps(2);
            Physics.simulationMode = SimulationMode.Script;
            Step();
            Physics.Simulate(0.02f);
            StringAssert.Contains("3D physics is not compared: a script simulates it", Window());
            Physics.simulationMode = SimulationMode.FixedUpdate;
            Steps(3);
            AssertNoDifference();
        }

        [Test]
        public void Measuring_times_both_sides_and_leaves_the_takeover_on()
        {
            Window("Measure on and off");
            Steps(Measurement.Frames);
            StringAssert.Contains("No pair of layers was served", Window());

            HitpairTakeover.ServeLayers(0, Water);
            Window("Measure on and off");
            for (int i = 0; i < Measurement.Frames; i++)
            {
                Time.deltaTime = Physics.GetIgnoreLayerCollision(0, Water) ? 0.01f : 0.03f;
                Time.fixedDeltaTime = Time.deltaTime;
                Step();
            }
            var lines = Window().Split('\n');
            Assert.IsTrue(lines.Contains("Frame: 30.000 ms off, 10.000 ms on"), string.Join("\n", lines));
            Assert.AreEqual(1, lines.Count(line => line.Contains("physics step")));
            Step();
            Assert.IsTrue(Physics.GetIgnoreLayerCollision(0, Water));
        }
    }
}
