using System;
using System.Globalization;
using System.Linq;
using Hitpair.Editor;
using Hitpair.Samples;
using NUnit.Framework;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using UnityEngine.Experimental.TerrainAPI;

namespace Hitpair.Tests
{
    public static class GroundTests
    {
        /// <summary>32 x 32, flat, and at a height of 5.</summary>
        private static Terrain Plain(float x)
        {
            var made = Terrain.CreateTerrainGameObject(new TerrainData());
            made.transform.position = new Vector3(x, 5, 0);
            return made.GetComponent<Terrain>();
        }

        private static float Height(this HitpairGround ground, float x, float z) =>
            ground.Sample(new Vector3(x, 0, z)).Height;

        [Test]
        public static void It_follows_terrains_as_they_come_change_and_go()
        {
            var (first, ground) = (Plain(0), new GameObject().AddComponent<HitpairGround>());
            first.terrainData.SetHoles(3, 7, new[,] { { false } });
            Assert.AreEqual((float.NegativeInfinity, 5f), (ground.Height(3.5f, 7.5f), ground.Height(7.5f, 3.5f)));
            Assert.IsTrue(ground.SphereCast(new Vector3(9, 9, 9), 1, Vector3.down, out var hit) && hit.Distance == 3);
            Assert.IsFalse(ground.Raycast(new Vector3(9, 9, 9), Vector3.down, out _, 3.9f));
            Assert.IsFalse(ground.Raycast(new Vector3(9, 0, 9), Vector3.up, out _));

            Vector3 at = new Vector3(9, 6, 9), down = Vector3.down;
            Assert.IsTrue(
                ground.BoxCast(at - down, Vector3.one, down, out hit, Quaternion.identity) && hit.Distance == 1);
            Assert.IsTrue(ground.CapsuleCast(at, at - down, 1, down, out _, start: CastStart.SkipLeaving));
            Assert.IsFalse(ground.CapsuleCast(at, at - down, 1, Vector3.right, out _, start: CastStart.SkipLeaving));

            var second = Plain(32);
            first.terrainData.SetHeights(20, 20, new float[,] { { 1 } });
            Headless.Frame();
            Assert.AreEqual((6f, 5f, float.NegativeInfinity),
                (ground.Height(20, 20), ground.Height(40, 9), ground.Height(3.5f, 7.5f)));
            first.terrainData.SetHoles(3, 7, new[,] { { true } });
            second.enabled = false;
            Headless.Frame();
            Assert.AreEqual((5f, float.NegativeInfinity), (ground.Height(3.5f, 7.5f), ground.Height(40, 9)));
            ground.useTerrains = false;
            ground.Refresh();
            Assert.AreEqual(float.NegativeInfinity, ground.Height(9, 9));
        }

        [Test]
        public static void An_origin_shift_copies_nothing_and_a_warm_frame_makes_no_garbage()
        {
            var (terrain, ground) = (Plain(10_000), new GameObject().AddComponent<HitpairGround>());
            Headless.Frame();
            int reads = TerrainData.Reads;
            terrain.transform.position -= new Vector3(10_000, 2, 0);
            ground.ShiftOrigin(new Vector3(10_000, 2, 0));
            Assert.AreEqual(3f, ground.Height(9, 9));
            var update = (Action)Delegate.CreateDelegate(typeof(Action), ground, "Update");
            Garbage.AssertNoneWhenWarm(() =>
            {
                update();
                Assert.IsTrue(ground.Raycast(new Vector3(9, 9, 9), Vector3.down, out _));
            });
            Assert.AreEqual(reads, TerrainData.Reads);
        }

        [Test]
        public static void Disabling_it_frees_the_terrain_and_the_session_leaves_no_listener()
        {
            var ground = Plain(0).gameObject.AddComponent<HitpairGround>();
            var terrain = ground.terrain;
            ground.enabled = false;
            Assert.IsTrue(terrain.IsDisposed);
            Assert.Throws<InvalidOperationException>(() => ground.Sample(Vector3.zero));
            ground.enabled = true;
            Assert.AreEqual(5f, ground.Height(1, 1));
            Headless.ExitPlayMode();
            Assert.IsFalse(TerrainCallbacks.HasTextureListeners);
        }

        [Test]
        public static void A_job_samples_casts_and_finds_contacts_through_a_handle()
        {
            var handle = Plain(0).gameObject.AddComponent<HitpairGround>().terrain.ForJob();
            Vector3[] places = { new Vector3(1, 9, 1), new Vector3(2, 1, 2) };
            using var positions = new NativeArray<Vector3>(places, Allocator.TempJob);
            using var down = new NativeArray<Vector3>(new[] { Vector3.down, Vector3.down }, Allocator.TempJob);
            using var heights = new NativeArray<float>(2, Allocator.TempJob);
            using var tooFew = new NativeArray<float>(1, Allocator.TempJob);
            using var hits = new NativeArray<Hit>(2, Allocator.TempJob);
            Assert.AreEqual((HitpairStatus.Ok, 5f), (handle.Sample(positions, heights), heights[1]));
            Assert.AreEqual(HitpairStatus.MismatchedArrays, handle.Sample(positions, tooFew));
            handle.Cast(JobBodies.At(positions), down, 10, hits, out int total, CastStart.SkipInside);
            Assert.AreEqual((1, 4f), (total, hits[0].Distance));
            handle.Contacts(JobBodies.At(positions), hits, out total);
            Assert.AreEqual((1, 1, -4f), (total, hits[0].Query, hits[0].Distance));
            handle.Contacts(JobBodies.At(positions), hits, out total, skipInside: true);
            Assert.AreEqual(0, total);
        }

        [Test]
        public static void The_gizmo_draws_a_net_on_the_ground_and_nowhere_else()
        {
            GroundGizmos.Draw(Plain(0).gameObject.AddComponent<HitpairGround>(), GizmoType.InSelectionHierarchy);
            Assert.IsTrue(Headless.Output.Contains("line (0, 5, 0) (1, 5, 0)"));
            Assert.IsTrue(Headless.Output.Contains("line (4, 5, 4) (4, 6, 4)"));
            Assert.IsFalse(Headless.Output.Any(line => line.Contains('-')));
        }

        [Test]
        public static void The_samples_balls_stay_on_the_bowl_until_they_find_the_hole()
        {
            var sample = new GameObject().AddComponent<TerrainSample>();
            var step = (Action)Delegate.CreateDelegate(typeof(Action), sample, "FixedUpdate");
            for (int i = 0; i < 300; i++) step();
            Headless.Frame();
            int drained = int.Parse(Headless.Output.Last().Split(' ')[0], CultureInfo.InvariantCulture);
            Assert.IsTrue(drained > 100, $"{drained}");
            var ground = Resources.FindObjectsOfTypeAll<HitpairGround>().Single();
            var balls = Resources.FindObjectsOfTypeAll<MeshFilter>().Where(it => it.gameObject != ground.gameObject)
                .Select(it => it.transform.position);
            Assert.IsTrue(balls.Where(at => new Vector3(at.x - 64, 0, at.z - 64).magnitude > 20).All(
                at => at.y > ground.Sample(at).Height));
            Garbage.AssertNoneWhenWarm(step);
        }
    }
}
