using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;

// A list of neighbours is made by two jobs, with no memory but the caller's. In the first, each part of the batch
// writes its counts, and its neighbours into its own share of the indices. The second moves those together. It asks
// again for a part whose share was too short, so the list is the one that a single call would give.
namespace Hitpair
{
#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal unsafe struct NeighbourSearchJob : IJobParallelFor
    {
        public QueryParts Parts;
        public int K;
        /// <summary>After this job, <c>Offsets[i + 1]</c> holds the count of query i.</summary>
        [NativeDisableParallelForRestriction] public NativeArray<int> Offsets;
        [NativeDisableParallelForRestriction] public NativeArray<int> Indices;

        /// <summary>Where a part's share of the indices starts, or after the last part where they end.</summary>
        public readonly int ShareOf(int part) => part == Parts.Count
            ? Indices.Length
            : (int)((long)part * QueryParts.Length * Indices.Length / Parts.QueryCount);

        public void Execute(int index) => Ask(index, ShareOf(index), ShareOf(index + 1));

        /// <summary>Writes a part's counts, and as many of its neighbours as fit between two places.</summary>
        public readonly void Ask(int part, long start, long end)
        {
            JobBinder binder = default;
            Parts.Choose(part, ref binder);
            QueryBlock native;
            Parts.Queries.Bind(ref binder, &native);
            uint* counts = (uint*)Offsets.GetUnsafePtr() + 1;
            uint total;
            int status = NativeMethods.hitpair_world_neighbours(
                Parts.World, &native.Queries, (uint)K, counts + binder.PartStart,
                (uint*)Indices.GetUnsafePtr() + start, (uint)(end - start), &total);
            Parts.Finish(binder, (HitpairStatus)status, counts, sizeof(uint));
        }
    }

#if HITPAIR_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal unsafe struct NeighbourJoinJob : IJob
    {
        public NeighbourSearchJob Search;

        public void Execute()
        {
            int parts = Search.Parts.Count, room = Search.Indices.Length;
            var starts = new NativeArray<long>(parts + 1, Allocator.Temp);
            int* offsets = (int*)Search.Offsets.GetUnsafePtr();
            for (int part = 0, query = 0; part < parts; part++)
            {
                long end = starts[part];
                for (int last = query + Search.Parts.LengthOf(part); query < last;) end += offsets[++query];
                starts[part + 1] = end;
            }
            // The parts that go to the front move first to last, and the others last to first, so that none lands
            // on one that has yet to move.
            for (int part = 0; part < parts; part++) Move(part, starts, toFront: true);
            for (int part = parts - 1; part >= 0; part--) Move(part, starts, toFront: false);
            for (int part = 0; part < parts && starts[part] < room; part++)
            {
                if (!Fitted(part, starts))
                {
                    Search.Ask(part, starts[part], starts[part + 1] < room ? starts[part + 1] : room);
                }
            }
            RawQuery.SumCounts(offsets, Search.Parts.QueryCount, room);
            if (starts[parts] > room) Search.Parts.Failure.Report(HitpairStatus.TooLittleRoom);
            starts.Dispose();
        }

        private readonly bool Fitted(int part, NativeArray<long> starts) =>
            starts[part + 1] - starts[part] <= Search.ShareOf(part + 1) - Search.ShareOf(part);

        /// <summary>Moves a part that fitted its share to its place, if that lies in the given direction.</summary>
        private readonly void Move(int part, NativeArray<long> starts, bool toFront)
        {
            long from = Search.ShareOf(part), to = starts[part], room = Search.Indices.Length;
            long count = (starts[part + 1] < room ? starts[part + 1] : room) - to;
            if (count <= 0 || to < from != toFront || !Fitted(part, starts)) return;
            int* indices = (int*)Search.Indices.GetUnsafePtr();
            UnsafeUtility.MemMove(indices + to, indices + from, sizeof(int) * count);
        }
    }
}
