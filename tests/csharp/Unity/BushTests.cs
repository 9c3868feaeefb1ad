using System;
using System.Text.RegularExpressions;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.TestTools;
using Kind = UnityEngine.AnimatorControllerParameterType;

namespace Hitpair.Tests
{
    public static class BushTests
    {
        [Test]
        public static void A_walker_leans_to_one_side_as_a_bush_comes_closer_and_straightens_after_it()
        {
            Tile(0.2f, 8);
            var (dodger, animator) = Walker(("Dodge", Kind.Float), ("Soon", Kind.Float));
            dodger.timeParameter = "Soon";
            Walk(dodger, 30);
            Assert.AreEqual((0f, 1f), (animator.GetFloat("Dodge"), animator.GetFloat("Soon")));
            Walk(dodger, 45);
            Assert.AreEqual(-1, animator.GetFloat("Dodge"), 0.01);
            Assert.AreEqual((2 - Math.Sqrt(0.6)) / 4, animator.GetFloat("Soon"), 0.01);
            Walk(dodger, 70);
            Assert.AreEqual(0, animator.GetFloat("Dodge"), 0.01);
        }

        [Test]
        public static void A_dodge_goes_on_through_an_origin_shift_and_makes_no_garbage()
        {
            var tile = Tile(-0.2f, 4);
            var (dodger, animator) = Walker(("Dodge", Kind.Int));
            Walk(dodger, 20);
            var shift = new Vector3(1000, 0, -1000);
            (tile.transform.position, dodger.transform.position) = (-shift, dodger.transform.position - shift);
            HitpairBushes.ShiftOrigin(shift);
            for (int frame = 0; frame < 20; frame++)
            {
                Walk(dodger, 1);
                Assert.AreEqual(1, animator.GetInteger("Dodge"));
                Assert.AreEqual(1004, dodger.dodge.Bush.Z, 1e-3);
            }
            dodger.velocity = Vector3.forward;
            Garbage.AssertNoneWhenWarm((Action)Delegate.CreateDelegate(typeof(Action), dodger, "Update"));
            Assert.AreEqual(1, animator.GetInteger("Dodge"));
            dodger.enabled = false;
            Assert.AreEqual(0, animator.GetInteger("Dodge"));
        }

        [Test]
        public static void A_tiles_list_and_active_children_are_on_the_map_while_it_is_enabled()
        {
            var tile = Tile(0.9f, 2);
            var (dodger, _) = Walker(("Dodge", Kind.Int));
            dodger.velocity = Vector3.forward * 4;
            DodgeSide After(Action change)
            {
                change();
                tile.Refresh();
                for (int frame = 0; frame < 12; frame++) Headless.Frame();
                return dodger.dodge.Side;
            }
            var child = tile.transform.GetChild(0);
            Assert.AreEqual(DodgeSide.None, After(() => { }));
            Assert.AreEqual(DodgeSide.Left, After(() => child.localScale = new Vector3(1, 1, -2)));
            Assert.AreEqual(DodgeSide.None, After(() => child.gameObject.SetActive(false)));
            Assert.AreEqual(DodgeSide.None, After(() => tile.bushes.Add(new Vector4(9.5f, 0, 2, 0.25f))));
            Assert.AreEqual(DodgeSide.Right, After(() => tile.transform.position = new Vector3(-10, 0, 0)));
            BushGizmos.Draw(tile, GizmoType.InSelectionHierarchy);
            BushGizmos.Draw(dodger, GizmoType.InSelectionHierarchy);
            Assert.AreEqual("sphere (-0.5, 0, 2) 0.25", Headless.Output[0]);
            Assert.AreEqual("line (0, 0, 0) (-0.5, 0, 2)", Headless.Output[2]);
            Assert.AreEqual(DodgeSide.None, After(() => tile.enabled = false));
        }

        [Test]
        public static void A_missing_parameter_and_a_bad_setting_are_each_logged_once_by_name()
        {
            var (dodger, _) = Walker(("Dodge", Kind.Bool));
            LogAssert.Expect(LogType.Error, new Regex("no float or int named \"Dodge\""));
            Walk(dodger, 3);
            dodger.lookAhead = -1;
            LogAssert.Expect(LogType.Exception, new Regex(@"look_aheads\[0\] is -1"));
            Walk(dodger, 3);
        }

        [Test]
        public static void The_map_is_freed_with_play_mode_and_the_next_session_has_the_same_bushes()
        {
            Tile(0.2f, 2);
            var (dodger, _) = Walker(("Dodge", Kind.Int));
            var first = HitpairBushes.Map;
            Headless.ExitPlayMode(keepScene: true);
            Assert.IsTrue(first.IsDisposed);
            Assert.Throws<InvalidOperationException>(() => _ = HitpairBushes.Map);
            Headless.EnterPlayMode();
            Walk(dodger, 10);
            Assert.AreEqual(DodgeSide.Left, dodger.dodge.Side);
            var second = HitpairBushes.Map;
            AssemblyReloadEvents.AnnounceReload();
            Assert.IsTrue(second.IsDisposed);
        }

        /// <summary>At 4 m/s towards +z.</summary>
        private static void Walk(HitpairDodger dodger, int frames)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                dodger.transform.position += Vector3.forward * (4 * Time.deltaTime);
                Headless.Frame();
            }
        }

        private static HitpairBushTile Tile(float x, float z)
        {
            var (tile, bush) = (new GameObject("Tile"), new GameObject("Bush"));
            bush.transform.SetParent(tile.transform);
            bush.transform.position = new Vector3(x, 0, z);
            return tile.AddComponent<HitpairBushTile>();
        }

        private static (HitpairDodger, Animator) Walker(params (string, Kind)[] parameters)
        {
            var animator = new GameObject("Walker").AddComponent<Animator>();
            animator.runtimeAnimatorController = new RuntimeAnimatorController(parameters);
            return (animator.gameObject.AddComponent<HitpairDodger>(), animator);
        }
    }
}
