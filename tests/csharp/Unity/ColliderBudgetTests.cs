using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Hitpair.Editor;
using Hitpair.Samples;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>Each test has a row of 40 props, 10 apart along x, a budget of 3, and a focus at x = 1.</summary>
    public sealed class ColliderBudgetTests : SceneTest
    {
        private HitpairColliderBudget _budget;
        private HitpairBudgetFocus _focus;
        private HitpairBudgetProp[] _props;

        [SetUp]
        public void MakeRow()
        {
            _budget = new GameObject("budget").AddComponent<HitpairColliderBudget>();
            (_budget.maxActive, _budget.hysteresis) = (3, 0);
            _props = Enumerable.Range(0, 40).Select(i => Prop($"{i}", 10 * i)).ToArray();
            _focus = Placed("focus", 1).AddComponent<HitpairBudgetFocus>();
            _focus.radius = 1;
        }

        private static GameObject Placed(string name, float x, Component parent = null)
        {
            var made = new GameObject(name);
            made.transform.position = new Vector3(x, 0, 0);
            if (parent) made.transform.SetParent(parent.transform);
            return made;
        }

        private static HitpairBudgetProp Prop(string name, float x, Component parent = null) =>
            Placed(name, x, parent).AddComponent<BoxCollider>().gameObject.AddComponent<HitpairBudgetProp>();

        private static IEnumerable<Collider> Enabled() =>
            Resources.FindObjectsOfTypeAll<Collider>().Where(it => it.enabled && it.gameObject.activeInHierarchy);

        /// <summary>Runs a frame, and names the colliders that are on, from left to right.</summary>
        private static string On()
        {
            Headless.Frame();
            return string.Join(" ", Enabled().OrderBy(it => it.transform.position.x).Select(it => it.name));
        }

        [Test]
        public void Colliders_follow_foci_pins_priorities_and_props_that_move()
        {
            Assert.AreEqual("0 1 2", On());
            Move(_focus, 201);
            Assert.AreEqual("19 20 21", On());
            (_props[39].pinned, _props[30].priority) = (true, 98);
            Assert.AreEqual("20 30 39", On());
            Placed("vehicle", 50).AddComponent<HitpairBudgetFocus>();
            Assert.AreEqual("5 20 39", On());
            (_props[39].pinned, _props[30].priority, _props[7].moves) = (false, 0, true);
            On();
            Move(_props[7], 203);
            Assert.AreEqual("5 20 7", On());
            Move(_props[8], 202);
            _props[8].Refresh();
            Assert.AreEqual("5 20 8", On());
        }

        [Test]
        public void Whatever_is_disabled_or_destroyed_no_collider_stays_wrongly_off()
        {
            var door = _props[9].gameObject.AddComponent<SphereCollider>();
            door.enabled = false;
            On();
            _props[20].enabled = false;
            Object.DestroyImmediate(_props[21]);
            Object.DestroyImmediate(_props[0].gameObject);
            _props[1].gameObject.SetActive(false);
            _props[30].gameObject.SetActive(false);
            Assert.AreEqual("2 3 4 20 21", On());
            Move(_props[30], 0);
            _props[30].gameObject.SetActive(true);
            _props[20].enabled = true;
            Assert.AreEqual("30 2 3 21", On());

            var native = _budget.Run.Budget;
            _budget.enabled = false;
            Assert.IsTrue(native.IsDisposed && Enabled().Count() == 38 && !door.enabled);
            _budget.enabled = true;
            Assert.AreEqual("30 2 3 21", On());
            Headless.ExitPlayMode(keepScene: true);
            Assert.IsTrue(Enabled().Count() == 38 && BudgetScene.Run == null);
            Headless.EnterPlayMode();
            Assert.AreEqual("30 2 3 21", On());
        }

        [Test]
        public void A_copy_of_a_prop_that_is_off_gets_its_collider_back()
        {
            On();
            // As Instantiate would: every serialized field is copied, and references lead to the copy's own parts.
            var field = typeof(HitpairBudgetProp).GetField(
                "m_SwitchedOff", BindingFlags.NonPublic | BindingFlags.Instance);
            Assert.IsTrue(field.IsDefined(typeof(SerializeField)));
            CollectionAssert.AreEqual(_props[9].GetComponents<Collider>(), (List<Collider>)field.GetValue(_props[9]));
            var copy = Prop("copy", 1);
            (copy.enabled, copy.GetComponent<Collider>().enabled) = (false, false);
            field.SetValue(copy, new List<Collider> { copy.GetComponent<Collider>() });
            copy.enabled = true;
            Assert.AreEqual("0 copy 1", On());
        }

        [Test]
        public void A_prop_leaves_alone_triggers_dynamic_bodies_and_the_colliders_of_other_props()
        {
            var house = _props[30];
            Placed("zone", 301, house).AddComponent<BoxCollider>().isTrigger = true;
            Placed("crate", 302, house).AddComponent<BoxCollider>().gameObject.AddComponent<Rigidbody>();
            var shed = Placed("shed", 303, house).AddComponent<BoxCollider>();
            Assert.AreEqual("0 1 2 zone crate", On());
            shed.gameObject.AddComponent<HitpairBudgetProp>().pinned = true;
            Assert.AreEqual("0 1 zone crate shed", On());
            house.colliders.Add(Enabled().Single(it => it.name == "zone"));
            house.Refresh();
            Assert.AreEqual("0 1 30 crate shed", On());
        }

        [Test]
        public void A_prop_is_measured_around_all_its_colliders_also_while_they_are_off()
        {
            var road = Placed("road", 500).AddComponent<HitpairBudgetProp>();
            var mesh = Placed("mesh", 500, road).AddComponent<MeshCollider>();
            mesh.sharedMesh = new Mesh { bounds = new Bounds(new Vector3(10, 0, 0), new Vector3(20, 0, 0)) };
            mesh.transform.localScale = Vector3.one * 2;
            Placed("post", 482, road).AddComponent<SphereCollider>().radius = 2;
            On();
            Assert.IsFalse(road.isOn);
            Assert.AreEqual((new Vector3(510, 0, 0), 30f), road.Sphere);
            road.moves = true;
            Assert.AreEqual((new Vector3(500, 0, 0), 40f), road.Sphere);
        }

        [Test]
        public void At_50_m_a_second_colliders_come_on_ahead_or_the_shortfall_is_reported_once()
        {
            (_budget.maxActive, _budget.maxToggles) = (8, 2);
            // It moves in every third step, as at a low frame rate.
            for (int step = 0; step < 200; step++)
            {
                Move(_focus, step - step % 3);
                string[] on = On().Split(' ');
                Assert.IsTrue(step < 30 || (on.Contains($"{step / 10 + 4}") && _budget.report.Missing == 0), $"{step}");
            }
            Assert.AreEqual(50, _focus.velocity.x, 0.1);
            Headless.Output.Clear();
            _budget.maxActive = 2;
            Assert.AreEqual(("20 21", "20 21"), (On(), On()));
            StringAssert.Contains("3 of the 5 props", Headless.Output.Single(line => line.Contains("Max Active")));
        }

        [Test]
        public void Pacing_toggles_nothing_with_the_default_hysteresis()
        {
            _budget.hysteresis = Placed("fresh", 0).AddComponent<HitpairColliderBudget>().hysteresis;
            var seen = new HashSet<string>();
            for (int step = 0; step < 200; step++)
            {
                Move(_focus, 104.5f + 0.04f * Math.Abs(step % 50 - 25));
                string on = On();
                if (step >= 50) seen.Add(on);
            }
            Assert.AreEqual(1, seen.Count);
        }

        [Test]
        public void An_origin_shift_switches_nothing_and_a_teleport_can_settle_at_once()
        {
            _budget.maxToggles = 1;
            Assert.AreEqual("0 1 2", On());
            var shift = new Vector3(-8, 0, 0);
            foreach (var moved in Resources.FindObjectsOfTypeAll<Transform>()) moved.position -= shift;
            _budget.ShiftOrigin(shift);
            Assert.AreEqual(("0 1 2", 0f, 0), (On(), _focus.velocity.x, _budget.report.Pending));
            Move(_focus, 309);
            Assert.AreEqual(("1 2", 0f), (On(), _focus.velocity.x));
            _budget.Settle();
            Assert.AreEqual("29 30 31", On());
        }

        [Test]
        public void A_bad_prop_stays_on_and_a_bad_setting_gives_every_collider_back()
        {
            On();
            _props[30].priority = float.NaN;
            LogAssert.Expect(LogType.Error, new Regex("leaves \"30\" on"));
            Assert.AreEqual("0 1 2 30", On());
            _focus.radius = -1;
            LogAssert.Expect(LogType.Exception, new Regex(@"foci.radii\[0\] is -1"));
            Assert.AreEqual((40, false), (On().Split(' ').Length, _budget.enabled));
        }

        [Test]
        public void A_second_budget_takes_over_from_the_first_and_stands_in_for_a_missing_focus()
        {
            On();
            Placed("next", 390).AddComponent<HitpairColliderBudget>().maxActive = 2;
            Assert.AreEqual("0 1 2", On());
            (_budget.enabled, _focus.enabled) = (false, false);
            Assert.AreEqual("38 39", On());
        }

        [Test]
        public void A_warm_step_makes_no_garbage_and_the_gizmo_shows_what_is_on()
        {
            var (step, x) = ((Action)Delegate.CreateDelegate(typeof(Action), _budget, "FixedUpdate"), 0);
            (_props[3].moves, _focus.lookAhead) = (true, 0);
            Garbage.AssertNoneWhenWarm(() =>
            {
                Move(_focus, x += 15);
                step();
            });
            BudgetGizmos.Draw(_budget, GizmoType.InSelectionHierarchy);
            Assert.AreEqual(3, Headless.Output.Count(line => line.Contains(") 0.866")));
            Assert.IsTrue(Headless.Output.Contains("sphere (300, 0, 0) 1"));
        }
    }

    public static class BudgetSampleTests
    {
        [Test]
        public static void The_sample_keeps_a_thousand_of_its_colliders_on_or_fifty_and_says_what_is_missing()
        {
            new GameObject().AddComponent<BudgetSample>();
            (int On, bool Served) Run(string button)
            {
                Headless.Press = button;
                for (int frame = 0; frame < 10; frame++) Headless.Frame();
                int on = Resources.FindObjectsOfTypeAll<Collider>().Count(it => it.enabled);
                return (on, Headless.Output.Last().EndsWith(" 0 missing", StringComparison.Ordinal));
            }
            Assert.AreEqual((1000, true), Run(null));
            Assert.AreEqual((50, false), Run("Allow 50"));
        }
    }
}
