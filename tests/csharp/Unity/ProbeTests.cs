using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Hitpair.Editor;
using Hitpair.Samples;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    public static class ProbeTests
    {
        private static readonly ProbeSource[] Sources = { ProbeSource.UnityPhysics, ProbeSource.Hitpair };

        [Test]
        public static void Unitys_physics_and_hitpair_give_the_verdict_that_a_walls_size_dictates()
        {
            var (probe, random, seen) = (OnFlatGround(), new Random(6), new HashSet<Verdict>());
            foreach (float height in new[] { 0.05f, 0.2f, 0.5f, 1.1f, 1.4f, 2.3f, 2.6f })
            {
                foreach (float depth in new[] { 0.02f, 0.3f, 0.7f, 1, 3 })
                {
                    var expected = height < 0.1f ? Verdict.Clear
                        : height < 0.35f ? Verdict.Step
                        : height < 1.2f && depth < 0.8f ? Verdict.Vault
                        : height < 2.4f && depth > 0.6f ? Verdict.Climb : Verdict.Blocked;
                    // The nearest stand within the far tier's large sphere.
                    var wall = Wall(0.31f + 0.5f * (float)random.NextDouble(), height, depth);
                    probe.transform.rotation = Quaternion.Euler(0, random.Next(-55, 55), 0);
                    var found = Sources.Select(source => Look(probe, source)).ToArray();
                    Assert.AreEqual((height, depth, expected, expected),
                        (height, depth, found[0].Verdict, found[1].Verdict));
                    var apart = found[0].Landing.ToVector3() - found[1].Landing.ToVector3();
                    Assert.AreEqual(0, apart.magnitude, 0.01);
                    Assert.AreEqual(found[0].Height, found[1].Height, 0.01);
                    seen.Add(expected);
                    Object.DestroyImmediate(wall.gameObject);
                }
            }
            Assert.AreEqual(5, seen.Count);
        }

        [Test]
        public static void A_probe_sees_each_wall_as_soon_as_a_budget_of_20000_static_props_has_switched_it_on()
        {
            var (probe, budget) = (OnFlatGround(), new GameObject().AddComponent<HitpairColliderBudget>());
            probe.gameObject.AddComponent<HitpairBudgetFocus>();
            budget.maxActive = 5;
            var props = Enumerable.Range(0, 20_000).Select(i =>
            {
                var wall = Wall(0.5f, 3, 0.1f);
                wall.transform.position += Vector3.right * (500 * i);
                wall.GetComponent<HitpairColliderProxy>().motion = ShapeMotion.Static;
                return wall.gameObject.AddComponent<HitpairBudgetProp>();
            }).ToArray();
            Verdict LookFrom(float x)
            {
                probe.transform.position = Vector3.right * x;
                budget.Settle();
                return Look(probe, ProbeSource.Hitpair).Verdict;
            }
            for (int i = 0; i < 40; i++) Assert.AreEqual(Verdict.Blocked, LookFrom(500 * 7 * i));
            Assert.IsTrue(Driver.Current.World.Count < 20);

            // A prop that is on is moved, and only the prop is told.
            props[7 * 39].transform.position += Vector3.right * 250;
            props[7 * 39].Refresh();
            Assert.AreEqual(Verdict.Blocked, LookFrom(500 * 7 * 39 + 250));
        }

        [Test]
        public static void Both_sources_pass_over_the_characters_own_colliders_triggers_and_masked_layers()
        {
            var probe = OnFlatGround();
            // More than fit in a first buffer, and before the wall in every list.
            for (int i = 0; i < 40; i++) Wall(0.4f, 1.5f, 0.1f).transform.SetParent(probe.transform);
            Wall(0.6f, 3, 0.1f).isTrigger = true;
            var masked = Wall(0.8f, 3, 0.1f);
            masked.gameObject.layer = 2;
            masked.GetComponent<HitpairColliderProxy>().Refresh();
            Wall(1.2f, 1, 0.1f);
            foreach (var source in Sources)
            {
                (probe.hitTriggers, probe.layers) = (false, Physics.DefaultRaycastLayers);
                Assert.AreEqual(Verdict.Vault, Look(probe, source).Verdict);
                probe.layers = -1;
                Assert.AreEqual(0.8 - 0.285, Look(probe, source).Distance, 0.01);
                probe.hitTriggers = true;
                Assert.AreEqual(0.6 - 0.285, Look(probe, source).Distance, 0.01);
            }
        }

        [Test]
        public static void A_crate_that_drops_just_ahead_is_found_in_the_next_frame_without_garbage()
        {
            var probe = OnFlatGround();
            foreach (var source in Sources)
            {
                probe.source = source;
                Headless.Frame();
                Assert.AreEqual((Verdict.Clear, ProbeTier.Far), (probe.result.Verdict, probe.result.Tier));
                var crate = Wall(0.25f, 0.7f, 0.7f);
                Headless.Frame();
                Assert.AreEqual(Verdict.Vault, probe.result.Verdict);
                Garbage.AssertNoneWhenWarm(() => probe.Look());
                probe.direction = -Vector3.forward;
                Assert.AreEqual(Verdict.Clear, probe.Look().Verdict);
                probe.direction = Vector3.zero;
                Object.DestroyImmediate(crate.gameObject);
            }
        }

        [Test]
        public static void A_cliff_in_a_ground_is_climbed_and_the_result_follows_an_origin_shift()
        {
            var (data, heights) = (new TerrainData { size = new Vector3(32, 2, 32) }, new float[33, 33]);
            for (int i = 10 * 33; i < heights.Length; i++) heights[i / 33, i % 33] = 1;
            data.SetHeights(0, 0, heights);
            Terrain.CreateTerrainGameObject(data);
            var probe = new GameObject().AddComponent<HitpairTraversalProbe>();
            (probe.source, probe.ground) = (ProbeSource.Hitpair, new GameObject().AddComponent<HitpairGround>());
            Assert.AreEqual(Verdict.Climb, probe.Look(new Vector3(5, 0, 8), Vector3.forward).Verdict);
            probe.ShiftOrigin(new Vector3(0, 0, 1000));
            Assert.AreEqual(-990, probe.result.Ledge.Z, 0.05);
        }

        [Test]
        public static void A_bad_setting_is_logged_once_by_name_and_a_disabled_probe_frees_its_native_object()
        {
            var probe = OnFlatGround();
            Wall(1, 1, 0.1f);
            probe.farRange = 2;
            LogAssert.Expect(LogType.Exception, new Regex("options.far_range is 2"));
            for (int frame = 0; frame < 3; frame++) Headless.Frame();
            (probe.farRange, probe.vaultHeight) = (6, 0.5f);
            Headless.Frame();
            Assert.AreEqual(Verdict.Blocked, probe.result.Verdict);
            var native = probe.Probe;
            probe.enabled = false;
            Assert.IsTrue(native.IsDisposed);
            Assert.Throws<InvalidOperationException>(() => probe.Look());
        }

        [Test]
        public static void A_new_probe_takes_its_body_from_a_character_controller()
        {
            var body = new GameObject().AddComponent<CharacterController>();
            var probe = body.gameObject.AddComponent<HitpairTraversalProbe>();
            ((Action)Delegate.CreateDelegate(typeof(Action), probe, "Reset"))();
            Assert.AreEqual((0.5f, 2f, -1f, 0.3f), (probe.radius, probe.height, probe.feet.y, probe.stepHeight));
            Assert.AreEqual(-1f, probe.Look().Landing.Y);
            probe.transform.localScale = new Vector3(2, 3, 1);
            ((Action)Delegate.CreateDelegate(typeof(Action), probe, "Reset"))();
            Assert.AreEqual((1f, 6f, -3f), (probe.radius, probe.height, probe.Look().Landing.Y));
        }

        [Test]
        public static void A_probe_in_a_local_physics_scene_sees_that_scene_alone()
        {
            var (probe, wall) = (OnFlatGround(), Wall(0.5f, 5, 1));
            var local = SceneManager.CreateScene("Local", new CreateSceneParameters(LocalPhysicsMode.Physics3D));
            SceneManager.MoveGameObjectToScene(probe.gameObject, local);
            Assert.AreEqual(Verdict.Clear, probe.Look().Verdict);
            SceneManager.MoveGameObjectToScene(wall.gameObject, local);
            Assert.AreEqual(Verdict.Blocked, probe.Look().Verdict);
        }

        [Test]
        public static void The_gizmo_draws_the_ranges_and_then_every_cast_and_the_landing()
        {
            var probe = OnFlatGround();
            Wall(1, 1, 0.1f);
            int Drawn(string kind)
            {
                Headless.Output.Clear();
                ProbeGizmos.Draw(probe, GizmoType.InSelectionHierarchy);
                return Headless.Output.Count(line => line.StartsWith(kind, StringComparison.Ordinal));
            }
            Assert.AreEqual((3, 0), (Drawn("line"), Drawn("cube")));
            Assert.AreEqual((probe.Look().Casts + 4, 1), (Drawn("line"), Drawn("cube")));
        }

        [Test]
        public static void The_samples_runner_gets_there_and_back_on_either_source_and_touches_no_bush()
        {
            new GameObject().AddComponent<OpenWorldSample>();
            var runner = Resources.FindObjectsOfTypeAll<HitpairDodger>().Single().transform;
            var tile = Resources.FindObjectsOfTypeAll<HitpairBushTile>().Single();
            var bushes = tile.Gather().Select(it => new Vector3(it.x, it.y, it.z)).ToArray();
            string RunToTheWall()
            {
                float facing = runner.forward.z;
                for (int frame = 0; runner.forward.z * facing > 0 && frame < 1000; frame++)
                {
                    Headless.Frame();
                    Assert.IsTrue(bushes.All(it => (it - runner.position).magnitude > 0.79f), $"at {runner.position}");
                }
                return Headless.Output.Last();
            }
            Assert.AreEqual("1 steps, 2 vaults, 1 climbs, 1 turns", RunToTheWall());
            Headless.Press = "Probe Hitpair's world";
            Assert.AreEqual("2 steps, 4 vaults, 2 climbs, 2 turns", RunToTheWall());
            Assert.AreEqual(ProbeSource.Hitpair, runner.GetComponent<HitpairTraversalProbe>().source);
        }

        private static Traversal Look(HitpairTraversalProbe probe, ProbeSource source)
        {
            probe.source = source;
            return probe.Look();
        }

        /// <summary>A character at the origin, whose own capsule both sources can see.</summary>
        private static HitpairTraversalProbe OnFlatGround()
        {
            Wall(-10, -1, 20);
            var body = new GameObject("Character").AddComponent<CharacterController>();
            (body.radius, body.height, body.center) = (0.3f, 1.8f, Vector3.up * 0.9f);
            body.gameObject.AddComponent<HitpairColliderProxy>();
            return body.gameObject.AddComponent<HitpairTraversalProbe>();
        }

        private static BoxCollider Wall(float near, float height, float depth)
        {
            var box = new GameObject("Wall").AddComponent<BoxCollider>();
            box.center = new Vector3(0, height / 2, near + depth / 2);
            box.size = new Vector3(20, Math.Abs(height), depth);
            box.gameObject.AddComponent<HitpairColliderProxy>();
            return box;
        }
    }
}
