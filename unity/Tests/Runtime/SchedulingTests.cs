using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>Scheduled calls, against the same calls on the main thread.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1001", Justification = "TearDown disposes them.")]
    public sealed class SchedulingTests
    {
        private const int Count = 1500;

        private readonly List<IDisposable> _arrays = new List<IDisposable>();
        private HitpairWorld _world, _twin;
        private Vector3[] _places, _ways;
        private NativeArray<Vector3> _nativePlaces, _nativeWays;
        private NativeArray<BodyId> _ids;

        /// <summary>A third of the bodies are in a heap, so that some parts of a batch have far more hits.</summary>
        [SetUp]
        public void AddBodies()
        {
            var random = new System.Random(3);
            Vector3 Within(float side) => new Vector3((float)random.NextDouble(), 0, (float)random.NextDouble()) * side;
            _places = Enumerable.Range(0, Count).Select(i => Within(i / 500 == 1 ? 8 : 50)).ToArray();
            _ways = _places.Select(_ => Within(1)).ToArray();
            (_nativePlaces, _nativeWays) = (Of(_places), Of(_ways));
            _world = new HitpairWorld();
            _twin = new HitpairWorld();
            var bodies =
                new Bodies(_places, 0.5f) { UserData = Enumerable.Range(0, Count).Select(i => (long)i).ToArray() };
            _world.Add(bodies, _ids = Of(new BodyId[Count]));
            _twin.Add(bodies, _ids);
        }

        [TearDown]
        public void DisposeAll()
        {
            _world.Dispose();
            _twin.Dispose();
            _arrays.ForEach(array => array.Dispose());
            _arrays.Clear();
        }

        [Test]
        public void A_chain_changes_a_world_as_the_same_calls_do_and_a_parallel_job_reads_each_bodys_events()
        {
            var (ids, moves, nativeMoves) = (_ids.ToArray(), new Vector3[Count], Of(new Vector3[Count]));
            var counts = Of(new int[Count]);
            var chain = _world.ScheduleStep(_world.ScheduleSeparate(_ids, nativeMoves));
            chain = _world.ScheduleUpdate(_ids, new JobBodies { Radii = 0.4f }, chain);
            chain = _world.ScheduleTeleport(_ids, JobBodies.At(_nativePlaces), chain);
            chain = _world.ScheduleStep(_world.ScheduleMove(_ids, _nativeWays, nativeMoves, default, chain));
            new CountExitsJob { World = _world.ForJob(), Ids = _ids, Counts = counts }.Schedule(Count, 64, chain)
                .Complete();

            _twin.Separate(ids, moves);
            _twin.Step();
            _twin.Update(ids, new Bodies { Radii = 0.4f });
            _twin.Teleport(ids, new Bodies { Positions = _places });
            _twin.Move(ids, _ways, moves);
            _twin.Step();
            Assert.IsTrue(_world.TakeJobStatus() == HitpairStatus.Ok && _world.StateHash == _twin.StateHash);
            CollectionAssert.AreEqual(moves, nativeMoves.ToArray());
            CollectionAssert.AreEqual(ids.Select(id => _twin.EventsOf(id, EventKind.Exit).Count), counts.ToArray());
            Assert.IsTrue(
                counts.ToArray().Sum() == 2 * _twin.Events(EventKind.Exit).Count && counts.ToArray().Sum() > 0);
        }

        [Test]
        public void Queries_that_run_side_by_side_give_what_the_main_thread_gets()
        {
            var queries =
                new Queries(new Bodies(_places, 1f)) { Directions = _ways, MaxDistances = 3f, SkipInside = true };
            var inJob =
                new JobQueries(new JobBodies(_nativePlaces, 1f)) { Directions = _nativeWays, MaxDistances = 3f };
            inJob.SkipInside = true;
            var hits = Enumerable.Range(0, 4).Select(_ => Of(new Hit[3 * Count])).ToArray();
            var counts = Enumerable.Range(0, 4).Select(_ => Of(new int[Count])).ToArray();
            var (clear, nativeClear, step) = (new bool[Count], Of(new bool[Count]), _world.ScheduleStep());
            new[]
            {
                _world.ScheduleOverlap(inJob, 3, hits[0], counts[0], step),
                _world.ScheduleCast(inJob, hits[1], counts[1], step),
                _world.ScheduleCastAll(inJob, 3, hits[2], counts[2], step),
                _world.ScheduleNearest(inJob, 3, hits[3], counts[3], step),
                _world.ScheduleLineOfSight(inJob, _nativeWays, nativeClear, step),
            }.Aggregate(JobHandle.CombineDependencies).Complete();

            var calls = new Action<Hit[], int[]>[]
            {
                (to, numbers) => _twin.Overlap(queries, 3, to, numbers),
                (to, numbers) => _twin.Cast(queries, to, numbers),
                (to, numbers) => _twin.CastAll(queries, 3, to, numbers),
                (to, numbers) => _twin.Nearest(queries, 3, to, numbers),
            };
            for (int kind = 0; kind < calls.Length; kind++)
            {
                var (expected, numbers) = (new Hit[3 * Count], new int[Count]);
                calls[kind](expected, numbers);
                Assert.IsTrue(numbers.Sum() > Count / 2);
                CollectionAssert.AreEqual(numbers, counts[kind].ToArray());
                CollectionAssert.AreEqual(expected.Select(Gist), hits[kind].ToArray().Select(Gist));
            }
            _twin.LineOfSight(queries, _ways, clear);
            CollectionAssert.AreEqual(clear, nativeClear.ToArray());
        }

        [Test]
        public void A_list_of_neighbours_is_the_same_however_little_room_is_spare()
        {
            var inJob = new JobQueries(new JobBodies(_nativePlaces, 0.5f));
            foreach (int k in new[] { 0, 5 })
            {
                var (offsets, all) = (new int[Count + 1], new int[100 * Count]);
                int total = _twin.Neighbours(new Queries(new Bodies(_places, 0.5f)), offsets, all, k);
                var near = Enumerable.Range(0, Count).Where(i => Vector3.Distance(_places[i], _places[700]) <= 1);
                if (k == 0) CollectionAssert.AreEqual(near, all.Take(offsets[701]).Skip(offsets[700]));
                foreach (int room in new[] { 100 * Count, total * 3 / 2, total, total - 1, total / 2, 0 })
                {
                    var (nativeOffsets, indices) = (Of(new int[Count + 1]), Of(new int[room]));
                    if (room < total) LogAssert.Expect(LogType.Error, new Regex("scheduled Hitpair call"));
                    _world.ScheduleNeighbours(inJob, nativeOffsets, indices, k).Complete();
                    Assert.AreEqual(
                        room < total ? HitpairStatus.TooLittleRoom : HitpairStatus.Ok, _world.TakeJobStatus());
                    CollectionAssert.AreEqual(offsets.Select(it => Math.Min(it, room)), nativeOffsets.ToArray());
                    CollectionAssert.AreEqual(all.Take(Math.Min(total, room)), indices.ToArray().Take(total));
                }
            }
        }

        [Test]
        public void A_call_that_fails_is_logged_once_with_its_cause_and_changes_nothing()
        {
            var (hits, counts) = (Of(new Hit[Count]), Of(new int[Count]));
            var points = JobQueries.Points(_nativePlaces);
            _world.Remove(new[] { _ids[Count - 1] });
            ulong before = _world.StateHash;
            Fails(HitpairStatus.UnknownId, () => _world.ScheduleUpdate(_ids, JobBodies.At(_nativeWays)));
            Fails(HitpairStatus.MismatchedArrays, () => _world.ScheduleMove(_ids, _nativeWays, Of(Vector3.up)));
            Fails(HitpairStatus.TooLittleRoom, () => _world.ScheduleNearest(points, 2, hits, counts));
            Fails(HitpairStatus.InvalidArgument, () => _world.ScheduleCast(points, hits, counts));
            Fails(HitpairStatus.InvalidArgument, () => _world.ScheduleNearest(points, -1, hits, counts));
            Assert.IsTrue(_world.StateHash == before && _world.TakeJobStatus() == HitpairStatus.Ok);
        }

        [Test]
        public void A_call_that_fails_as_it_runs_leaves_no_results_of_the_last_frame_and_each_cause_is_logged()
        {
            var (moves, hits, counts) = (Of(new float[3 * Count]), Of(new Hit[Count]), Of(new int[Count]));
            var shapes = Of(new Shape[Count]);
            var queries = new JobQueries(new JobBodies(_nativePlaces, 1f) { Shapes = shapes });
            void Frame() =>
                _world.ScheduleOverlap(queries, 1, hits, counts, _world.ScheduleMove(_ids, _nativeWays, moves))
                    .Complete();
            Frame();
            Assert.IsTrue(moves.ToArray().Any(move => move != 0) && counts.ToArray().Skip(256).Take(256).Sum() > 0);

            _world.Remove(new[] { _ids[0] });
            shapes[300] = (Shape)99;
            LogAssert.Expect(LogType.Error, new Regex("scheduled Hitpair call"));
            LogAssert.Expect(LogType.Error, new Regex("scheduled Hitpair call"));
            Frame();
            Frame();
            Assert.IsTrue(moves.ToArray().All(move => move == 0) && counts.ToArray().Skip(256).Take(256).Sum() == 0);
            Assert.AreEqual(HitpairStatus.UnknownId, _world.TakeJobStatus());
        }

#if UNITY_EDITOR
        [Test]
        public void The_safety_system_refuses_calls_that_are_not_in_order()
        {
            var (hits, counts) = (Of(new Hit[Count]), Of(new int[Count]));
            var points = JobQueries.Points(_nativePlaces);
            var step = _world.ScheduleStep();
            Assert.Throws<InvalidOperationException>(() => _world.ScheduleStep());
            Assert.Throws<InvalidOperationException>(() => _world.ScheduleNearest(points, 1, hits, counts));
            Assert.Throws<InvalidOperationException>(() => _world.Events(EventKind.Enter));
            step.Complete();

            var nearest = _world.ScheduleNearest(points, 1, hits, counts);
            Assert.AreEqual(Count, _world.Count);
            Assert.Throws<InvalidOperationException>(() => _world.ScheduleStep());
            Assert.Throws<InvalidOperationException>(() => _world.Step());
            Assert.Throws<InvalidOperationException>(() => _nativePlaces[0] = default);
            nearest.Complete();
            _world.Step();
        }
#endif

        [Test]
        public void Disposing_a_world_waits_for_its_jobs()
        {
            var counts = Of(new int[Count]);
            _world.ScheduleNearest(
                JobQueries.Points(_nativePlaces), 1, Of(new Hit[Count]), counts, _world.ScheduleStep());
            _world.Dispose();
            Assert.AreEqual(Count, counts.ToArray().Sum());
            Assert.Throws<ObjectDisposedException>(() => _world.ScheduleStep());
        }

        private static string Gist(Hit hit) => $"{hit.Query} {hit.Body} {hit.Distance}";

        private void Fails(HitpairStatus status, Func<JobHandle> schedule)
        {
            LogAssert.Expect(LogType.Error, new Regex("scheduled Hitpair call"));
            schedule().Complete();
            schedule().Complete();
            Assert.AreEqual(status, _world.TakeJobStatus());
        }

        private NativeArray<T> Of<T>(params T[] items) where T : unmanaged
        {
            var array = new NativeArray<T>(items, Allocator.Persistent);
            _arrays.Add(array);
            return array;
        }

        private struct CountExitsJob : IJobParallelFor
        {
            public WorldHandle World;
            [ReadOnly] public NativeArray<BodyId> Ids;
            public NativeArray<int> Counts;

            public void Execute(int index)
            {
                World.GetEventsOf(Ids[index], EventKind.Exit, default, out int total);
                Counts[index] = total;
            }
        }
    }
}
