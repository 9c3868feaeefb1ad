using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>The path without GameObjects.</summary>
    public sealed class JobTests
    {
        private static NativeArray<T> Of<T>(params T[] items) where T : unmanaged =>
            new NativeArray<T>(items, Allocator.TempJob);

        private static NativeArray<Vector3> Row() => Of(Vector3.zero, Vector3.right, Vector3.right * 5);

        [Test]
        public void Native_arrays_go_where_managed_ones_do()
        {
            using var finder = new HitpairFinder();
            using var world = new HitpairWorld();
            using var sdf = HitpairSdf.FromDistances(new SampleGrid(new float[] { 0, 8 }, 2, 1) { SpacingX = 8 });
            using var positions = Row();
            using var values = Of(0.5f, 0.5f, 0.5f);
            using var ids = Of(new BodyId[3]);
            using var pairs = finder.Find(positions, values).ToNativeArray(Allocator.TempJob);
            Assert.IsTrue(pairs.Length == 1 && pairs[0].B == 1);
            world.Add(new Bodies(positions.AsColumn(), 2f), ids);
            world.Update(ids, positions);
            world.Step();
            Assert.AreEqual(2, world.Events(EventKind.Enter).Count);
            world.Remove(ids);
            Assert.AreEqual(0, world.Count);
            sdf.Sample(positions, values);
            Assert.AreEqual(5f, values[2]);
        }

        [Test]
        public void A_job_can_find_pairs_step_a_world_cast_rays_and_sample_a_field()
        {
            using var finder = new HitpairFinder();
            using var world = new HitpairWorld();
            using var sdf = HitpairSdf.FromDistances(new SampleGrid(new float[] { 0, 8 }, 2, 1) { SpacingX = 8 });
            using var positions = Row();
            using var radii = Of(0.5f, 0.5f, 0.5f);
            using var ids = Of(new BodyId[3]);
            using var pairs = Of(new Pair[4]);
            using var events = Of(new BodyPair[4]);
            using var hits = Of(new Hit[4]);
            using var totals = Of(new int[4]);
            new EverythingJob
            {
                Finder = finder.ForJob(),
                World = world.ForJob(),
                Sdf = sdf.ForJob(),
                Positions = positions,
                Radii = radii,
                Ids = ids,
                Pairs = pairs,
                Events = events,
                Hits = hits,
                Totals = totals,
            }.Schedule().Complete();
            CollectionAssert.AreEqual(new[] { 1, 1, 1, 0 }, new[] { totals[0], totals[1], totals[2], totals[3] });
            Assert.IsTrue(pairs[0].B == 1 && events[0].B == ids[1] && hits[0].Body == ids[2] && radii[2] == 5);
        }

        [Test]
        public void A_handle_returns_a_status_for_mismatched_arrays_and_after_its_object_is_disposed()
        {
            using var finder = new HitpairFinder();
            using var positions = Row();
            using var radii = Of(0.5f);
            var handle = finder.ForJob();
            Assert.AreEqual(HitpairStatus.MismatchedArrays, handle.Find(JobBodies.Spheres(positions, radii)));
            finder.Dispose();
            Assert.AreEqual(HitpairStatus.InvalidHandle, handle.Find(JobBodies.At(positions)));
        }

        private struct EverythingJob : IJob
        {
            public FinderHandle Finder;
            public WorldHandle World;
            public SdfHandle Sdf;
            [ReadOnly] public NativeArray<Vector3> Positions;
            public NativeArray<float> Radii;
            public NativeArray<BodyId> Ids;
            public NativeArray<Pair> Pairs;
            public NativeArray<BodyPair> Events;
            public NativeArray<Hit> Hits;
            /// <summary>Of pairs, enters and hits, and then every status together.</summary>
            public NativeArray<int> Totals;

            public void Execute()
            {
                var (bodies, points) = (JobBodies.Spheres(Positions, Radii), JobBodies.At(Positions));
                int statuses = (int)Finder.Find(bodies) | (int)Finder.GetPairs(Pairs, out int pairs)
                    | (int)World.Add(bodies, Ids) | (int)World.Update(Ids, points) | (int)World.Step()
                    | (int)World.GetEvents(EventKind.Enter, Events, out int enters)
                    | (int)World.Cast(points, Positions, 9, Hits, out int hits, start: CastStart.SkipInside)
                    | (int)Sdf.Sample(Positions, Radii);
                (Totals[0], Totals[1], Totals[2], Totals[3]) = (pairs, enters, hits, statuses);
            }
        }
    }
}
