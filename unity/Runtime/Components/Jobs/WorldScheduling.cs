using System;
using Unity.Collections;
using Unity.Jobs;

namespace Hitpair
{
    /// <summary>
    /// A world's calls as jobs. Each takes the job that it must follow, and returns its own. Queries spread over
    /// Unity's workers, and several may run at once. Unity's safety system checks the order of these calls, of their
    /// arrays, and of the world's calls on the main thread. It cannot see what your own jobs do with a <see
    /// cref="WorldHandle"/>.
    /// </summary>
    /// <remarks>
    /// <para>The hits of query i start at <c>hits[i * maxHits]</c>, and <c>counts[i]</c> is how many it has. A count
    /// above <c>maxHits</c> shows that it was cut short.</para>
    /// <para>A call that fails leaves the world as it was, and later calls still run. The first failure of each kind is
    /// logged, and the very first is kept for <see cref="TakeJobStatus"/>. A call whose arrays do not match is not
    /// scheduled. One that fails as it runs gives moves of zero, or no hits for the queries around the faulty
    /// one.</para> <para>Lengths are read when a call is scheduled. For a deferred array, or from a Burst-compiled
    /// system, use a <see cref="WorldHandle"/> in a job of your own.</para>
    /// </remarks>
    public static unsafe class WorldScheduling
    {
        /// <summary>
        /// The status of the first scheduled call that has failed since this was last called, or Ok. They must all be
        /// complete.
        /// </summary>
        public static HitpairStatus TakeJobStatus(this HitpairWorld world)
        {
            var token = Begin(world, out _).Token;
            var status = (HitpairStatus)token[0];
            for (int i = 0; i < token.Length; i++) token[i] = 0;
            return status;
        }

        public static JobHandle ScheduleStep(this HitpairWorld world, JobHandle dependsOn = default)
        {
            var guard = Begin(world, out _);
            var job =
                new StepJob { Token = guard.Token, Failure = guard.Failure, World = new WorldHandle(guard.World) };
            return guard.Track(job.Schedule(dependsOn));
        }

        public static JobHandle ScheduleUpdate(
            this HitpairWorld world, in JobColumn ids, in JobBodies changes, JobHandle dependsOn = default) =>
            Update(world, new UpdateJob { Ids = ids, Changes = changes }, dependsOn);

        public static JobHandle ScheduleTeleport(
            this HitpairWorld world, in JobColumn ids, in JobBodies changes, JobHandle dependsOn = default) =>
            Update(world, new UpdateJob { Ids = ids, Changes = changes, Teleports = true }, dependsOn);

        /// <summary>
        /// The moves must be another array than the displacements, of vectors of three floats or of two.
        /// </summary>
        public static JobHandle ScheduleMove<T>(
            this HitpairWorld world, in JobColumn ids, in JobColumn displacements, NativeArray<T> moves,
            in JobSeparation separation = default, JobHandle dependsOn = default) where T : unmanaged
        {
            if (displacements.From == JobColumn.Source.Absent) throw new ArgumentNullException(nameof(displacements));
            var job = new MoveJob { Ids = ids, Displacements = displacements, Separation = separation };
            return Move(world, job, JobColumn.Of(moves), dependsOn);
        }

        public static JobHandle ScheduleSeparate<T>(
            this HitpairWorld world, in JobColumn ids, NativeArray<T> moves, in JobSeparation separation = default,
            JobHandle dependsOn = default) where T : unmanaged =>
            Move(world, new MoveJob { Ids = ids, Separation = separation }, JobColumn.Of(moves), dependsOn);

        public static JobHandle ScheduleOverlap(
            this HitpairWorld world, in JobQueries queries, int maxHits, NativeArray<Hit> hits, NativeArray<int> counts,
            JobHandle dependsOn = default) => Ask(world, QueryKind.Overlap, queries, maxHits, hits, counts, dependsOn);

        /// <summary>The hit of query i is <c>hits[i]</c>, if <c>counts[i]</c> is 1.</summary>
        public static JobHandle ScheduleCast(
            this HitpairWorld world, in JobQueries queries, NativeArray<Hit> hits, NativeArray<int> counts,
            JobHandle dependsOn = default) => Ask(world, QueryKind.Cast, queries, 1, hits, counts, dependsOn);

        public static JobHandle ScheduleCastAll(
            this HitpairWorld world, in JobQueries queries, int maxHits, NativeArray<Hit> hits, NativeArray<int> counts,
            JobHandle dependsOn = default) => Ask(world, QueryKind.CastAll, queries, maxHits, hits, counts, dependsOn);

        /// <summary>The hits of query i start at <c>hits[i * k]</c>.</summary>
        public static JobHandle ScheduleNearest(
            this HitpairWorld world, in JobQueries queries, int k, NativeArray<Hit> hits, NativeArray<int> counts,
            JobHandle dependsOn = default) => Ask(world, QueryKind.Nearest, queries, k, hits, counts, dependsOn);

        public static JobHandle ScheduleLineOfSight(
            this HitpairWorld world, in JobQueries queries, in JobColumn targets, NativeArray<bool> clear,
            JobHandle dependsOn = default)
        {
            var guard = Begin(world, out var checker);
            var job = new SightJob { Parts = PartsOf(guard, queries), Targets = targets, Clear = clear };
            job.Targets.FillAbsent(guard.Blank);
            if (guard.ReportIfFailed(job.Run(ref checker))) return dependsOn;
            job.Parts.QueryCount = (int)checker.Items;
            return guard.Track(job.Schedule(job.Parts.Count, 1, dependsOn));
        }

        /// <summary>
        /// As <see cref="HitpairWorld.Neighbours"/>. If the indices are too few, the last lists are cut, and the status
        /// is TooLittleRoom. It is quickest if they have room to spare for the most crowded part of the batch.
        /// </summary>
        public static JobHandle ScheduleNeighbours(
            this HitpairWorld world, in JobQueries queries, NativeArray<int> offsets, NativeArray<int> indices,
            int k = 0,
            JobHandle dependsOn = default)
        {
            var guard = Begin(world, out var checker);
            QueryBlock native;
            queries.Bind(ref checker, &native);
            checker.RequireRoom(offsets.Length, checker.Items + 1L);
            checker.NotNegative(k);
            if (guard.ReportIfFailed(checker.Status)) return dependsOn;
            var parts = PartsOf(guard, queries);
            parts.QueryCount = (int)checker.Items;
            var search = new NeighbourSearchJob { Parts = parts, K = k, Offsets = offsets, Indices = indices };
            var searched = search.Schedule(parts.Count, 1, dependsOn);
            return guard.Track(new NeighbourJoinJob { Search = search }.Schedule(searched));
        }

        private static JobGuard Begin(HitpairWorld world, out JobBinder checker)
        {
            if (NativeArrayExtensions.NotNull(world).IsDisposed)
            {
                throw new ObjectDisposedException(nameof(HitpairWorld));
            }
            checker = new JobBinder { Takes2D = true, OnlyChecks = true };
            return JobGuard.Of(world);
        }

        private static QueryParts PartsOf(JobGuard guard, in JobQueries queries)
        {
            var parts = new QueryParts { Token = guard.Token, Failure = guard.Failure, World = guard.World };
            parts.Queries = queries;
            parts.Queries.FillAbsent(guard.Blank);
            return parts;
        }

        private static JobHandle Update(HitpairWorld world, UpdateJob job, JobHandle dependsOn)
        {
            var guard = Begin(world, out var checker);
            (job.Token, job.Failure, job.World) = (guard.Token, guard.Failure, guard.World);
            job.Ids.FillAbsent(guard.Blank);
            job.Changes.FillAbsent(guard.Blank);
            return guard.ReportIfFailed(job.Run(ref checker)) ? dependsOn : guard.Track(job.Schedule(dependsOn));
        }

        private static JobHandle Move(HitpairWorld world, MoveJob job, in JobColumn moves, JobHandle dependsOn)
        {
            if (moves.From == JobColumn.Source.Absent) throw new ArgumentNullException(nameof(moves));
            var guard = Begin(world, out var checker);
            (job.Token, job.Failure, job.World) = (guard.Token, guard.Failure, guard.World);
            (job.Moves, job.MoveSize) = (moves.Bytes, moves.ElementSize);
            job.Ids.FillAbsent(guard.Blank);
            job.Displacements.FillAbsent(guard.Blank);
            job.Separation.FillAbsent(guard.Blank);
            return guard.ReportIfFailed(job.Run(ref checker)) ? dependsOn : guard.Track(job.Schedule(dependsOn));
        }

        private static JobHandle Ask(
            HitpairWorld world, QueryKind kind, in JobQueries queries, int maxHits, NativeArray<Hit> hits,
            NativeArray<int> counts, JobHandle dependsOn)
        {
            var guard = Begin(world, out var checker);
            var job = new AskJob { Kind = kind, MaxHits = maxHits, Hits = hits, Counts = counts };
            job.Parts = PartsOf(guard, queries);
            if (guard.ReportIfFailed(job.Run(ref checker))) return dependsOn;
            job.Parts.QueryCount = (int)checker.Items;
            return guard.Track(job.Schedule(job.Parts.Count, 1, dependsOn));
        }
    }
}
