using System;
using System.Linq;
using System.Runtime.InteropServices;
using Hitpair.Native;
using NUnit.Framework;

namespace Hitpair.Tests
{
    public static class OpenWorldTests
    {
        private static readonly Float3 Forward = new Float3(0, 0, 1);

        [Test]
        public static void The_probes_and_the_bush_maps_records_are_as_large_as_the_native_ones()
        {
            Assert.AreEqual(Marshal.SizeOf<NativeProbeCast>(), Marshal.SizeOf<ProbeCast>());
            Assert.AreEqual(Marshal.SizeOf<NativeProbeHit>(), Marshal.SizeOf<ProbeHit>());
            Assert.AreEqual(Marshal.SizeOf<NativeTraversal>(), Marshal.SizeOf<Traversal>());
            Assert.AreEqual(Marshal.SizeOf<NativeDodge>(), Marshal.SizeOf<Dodge>());
        }

        [Test]
        public static void A_probe_measures_a_fence_on_a_terrain_without_garbage_and_follows_an_origin_shift()
        {
            using var world = new HitpairWorld();
            using var terrain = new HitpairTerrain();
            using var probe = new HitpairProbe();
            terrain.SetTile(0, new SampleGrid(new float[81], 9, 9));
            var fence = new Bodies { Positions = Column.Repeat(new Float3(4, 0.5f, 3.25f)), Shapes = Shape.Box };
            (fence.HalfExtents, fence.Owners) = (Column.Repeat(new Float3(4, 0.5f, 0.25f)), 5UL);
            world.Add(fence);
            var feet = new Float3(4, 0, 2);
            Assert.AreEqual(Verdict.Clear, probe.Run(feet, Forward, world, terrain, owner: 5).Verdict);
            Assert.AreEqual(Verdict.Clear, probe.Run(feet, Forward, world, terrain, mask: 2).Verdict);
            Assert.AreEqual(Verdict.Blocked, probe.Run(feet, Forward, world).Verdict);
            Garbage.AssertNoneWhenWarm(() => probe.Run(feet, Forward, world, terrain));

            probe.ShiftOrigin(new Float3(0, 0, -100));
            var found = probe.Result;
            Assert.AreEqual((Verdict.Vault, ProbeTier.Near, -1f), (found.Verdict, found.Tier, found.WallNormal.Z));
            float[] actual =
                { found.Distance, found.Ledge.Z, found.Height, found.Depth, found.Landing.Z, found.Headroom };
            var expected = new[] { 0.715, 103, 1, 0.5, 103.9, 1.8 };
            for (int i = 0; i < actual.Length; i++) Assert.AreEqual(expected[i], actual[i], 1e-3);
            var (casts, hits) = (new ProbeCast[3], new ProbeHit[2]);
            Assert.AreEqual(found.Casts, probe.Trace(casts, hits));
            Assert.AreEqual((102f, 102f, true, 0f),
                (casts[0].Origin.Z, hits[0].Point.Z, hits[1].Found, casts[2].MaxDistance));
        }

        [Test]
        public static void A_probe_hands_out_casts_until_it_is_done_and_names_what_is_wrong()
        {
            using var probe = new HitpairProbe(new ProbeOptions { FarRange = 9 });
            Assert.IsTrue(probe.Begin(default, Forward).All(cast => cast.Radius == 0 && cast.SkipInside));
            StringAssert.Contains("no result", Assert.Throws<HitpairException>(() => _ = probe.Result).Message);
            Assert.Throws<ArgumentOutOfRangeException>(() => probe.Answer(new ProbeHit[2], 3));
            var sweep = probe.Answer(new ProbeHit[8], 3)[1];
            Assert.AreEqual((9f, 1f, false), (sweep.MaxDistance, sweep.Direction.Z, sweep.SkipInside));
            Assert.AreEqual(0, probe.Answer(new ProbeHit[2], 2).Count);
            Assert.AreEqual((Verdict.Clear, 5), (probe.Result.Verdict, probe.Result.Casts));

            using var dense = new HitpairProbe(new ProbeOptions { AlwaysNear = true });
            Assert.AreEqual(ProbeTier.Near, dense.Begin(default, Forward)[0].Tier);
            foreach (var field in typeof(ProbeOptions).GetFields().Where(it => it.FieldType == typeof(float)))
            {
                object options = new ProbeOptions();
                field.SetValue(options, -1f);
                var error = Assert.Throws<HitpairException>(() => new HitpairProbe((ProbeOptions)options).Dispose());
                string named = string.Concat(error.Message.Where(letter => letter != '_')).ToUpperInvariant();
                StringAssert.Contains($"OPTIONS.{field.Name.ToUpperInvariant()} IS -1", named);
            }
        }

        [Test]
        public static void A_bush_map_answers_a_batch_without_garbage_and_follows_an_origin_shift()
        {
            using var map = new HitpairBushMap();
            map.SetTile(1, new[] { new Float3(-0.25f, 0, 3), new Float3(10.25f, 0, 3) }, 0.5f);
            var (dodges, feet) = (new Dodge[3], new[] { default, new Float3(10, 0, 0), new Float3(20, 0, 0) });
            var walkers = new Walkers(feet, Column.Repeat(new Float3(0, 0, 4)), 0.25f);
            Garbage.AssertNoneWhenWarm(() => map.Dodge(dodges, walkers, 1));
            CollectionAssert.AreEqual(
                new[] { DodgeSide.Right, DodgeSide.Left, DodgeSide.None }, dodges.Select(it => it.Side));
            Assert.AreEqual((0.5f, 10.25f), (dodges[1].Offset, dodges[1].Bush.X));
            Assert.AreEqual((3 - Math.Sqrt(0.5)) / 4, dodges[1].Time, 1e-6);

            map.ShiftOrigin(new Float3(-20, 0, 0));
            map.Dodge(dodges, walkers, 1);
            CollectionAssert.AreEqual(
                new[] { DodgeSide.None, DodgeSide.None, DodgeSide.Right }, dodges.Select(it => it.Side));
            map.RemoveTile(1);
            map.Dodge(dodges, walkers, 1);
            Assert.AreEqual(DodgeSide.None, dodges[2].Side);

            Assert.Throws<ArgumentException>(() => map.Dodge(new Dodge[2], walkers, 1));
            walkers.LookAheads = -1f;
            var error = Assert.Throws<HitpairException>(() => map.Dodge(dodges, walkers, 1));
            StringAssert.Contains("walkers.look_aheads[0] is -1", error.Message);
        }
    }
}
