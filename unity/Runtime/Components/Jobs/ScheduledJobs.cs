using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;

// The jobs of the scheduled calls. Each has a Run, which the main thread first calls with a binder that only checks.
// None is generic, so Burst and IL2CPP compile them without being told of any type.
namespace Hitpair
{
#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal struct StepJob : IJob
    {
        public NativeArray<int> Token;
        public JobFailure Failure;
        public WorldHandle World;

        public void Execute() => Failure.Report(World.Step());
    }

#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal struct UpdateJob : IJob
    {
        public NativeArray<int> Token;
        public JobFailure Failure;
        public ulong World;
        public JobColumn Ids;
        public JobBodies Changes;
        public bool Teleports;

        public readonly HitpairStatus Run(ref JobBinder binder) =>
            JobCalls.Update(ref binder, World, Ids, Changes, Teleports);

        public void Execute()
        {
            var binder = new JobBinder { Takes2D = true };
            Failure.Report(Run(ref binder));
        }
    }

#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal unsafe struct MoveJob : IJob
    {
        public NativeArray<int> Token;
        public JobFailure Failure;
        public ulong World;
        public JobColumn Ids, Displacements;
        public JobSeparation Separation;
        public NativeArray<byte> Moves;
        public int MoveSize;

        public readonly HitpairStatus Run(ref JobBinder binder) =>
            JobCalls.Move(ref binder, World, Ids, Displacements, Moves, MoveSize, Separation);

        public void Execute()
        {
            var binder = new JobBinder { Takes2D = true };
            // Nothing has moved, so the next job must not apply the last frame's moves again.
            if (Failure.Report(Run(ref binder))) UnsafeUtility.MemClear(Moves.GetUnsafePtr(), Moves.Length);
        }
    }

    /// <summary>
    /// A batch of queries, which is cut into parts for Unity's workers. A job's index is that of a part.
    /// </summary>
    internal struct QueryParts
    {
        /// <summary>
        /// The queries in a part: enough to hide the cost of a call, and too few for the world to use its own threads.
        /// </summary>
        public const int Length = 256;

        [ReadOnly] public NativeArray<int> Token;
        public JobFailure Failure;
        public ulong World;
        public JobQueries Queries;
        public int QueryCount;

        public readonly int Count => (QueryCount + Length - 1) / Length;

        public readonly int LengthOf(int part) => part + 1 < Count ? Length : QueryCount - part * Length;

        public readonly void Choose(int part, ref JobBinder binder)
        {
            binder.Takes2D = true;
            binder.PartStart = part * Length;
            binder.PartLength = LengthOf(part);
        }

        /// <summary>
        /// Reports a part's status. If it has failed, this clears its results, of one for each query.
        /// </summary>
        public readonly unsafe void Finish(in JobBinder binder, HitpairStatus status, void* results, long size)
        {
            if (!Failure.Report(status, firstQuery: binder.PartStart)) return;
            UnsafeUtility.MemClear((byte*)results + size * binder.PartStart, size * binder.PartLength);
        }
    }

#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal unsafe struct AskJob : IJobParallelFor
    {
        public QueryParts Parts;
        public QueryKind Kind;
        public int MaxHits;
        [NativeDisableParallelForRestriction] public NativeArray<Hit> Hits;
        [NativeDisableParallelForRestriction] public NativeArray<int> Counts;

        public readonly HitpairStatus Run(ref JobBinder binder) =>
            JobCalls.AskEach(ref binder, Parts.World, Kind, Parts.Queries, MaxHits, Hits, Counts);

        public void Execute(int index)
        {
            JobBinder binder = default;
            Parts.Choose(index, ref binder);
            var status = Run(ref binder);
            Parts.Finish(binder, status, Counts.GetUnsafePtr(), sizeof(int));
        }
    }

#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal unsafe struct SightJob : IJobParallelFor
    {
        public QueryParts Parts;
        public JobColumn Targets;
        [NativeDisableParallelForRestriction] public NativeArray<bool> Clear;

        public readonly HitpairStatus Run(ref JobBinder binder) =>
            JobCalls.LineOfSight(ref binder, Parts.World, Parts.Queries, Targets, Clear);

        public void Execute(int index)
        {
            JobBinder binder = default;
            Parts.Choose(index, ref binder);
            var status = Run(ref binder);
            Parts.Finish(binder, status, Clear.GetUnsafePtr(), sizeof(bool));
        }
    }
}
