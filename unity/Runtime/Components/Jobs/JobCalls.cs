using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;

namespace Hitpair
{
    /// <summary>What the calls of several handles, and the scheduled calls, have in common.</summary>
    internal static unsafe class JobCalls
    {
        /// <summary>The status of a call that has copied results out, and their number.</summary>
        public static HitpairStatus Counted(int status, uint found, out int total)
        {
            total = RawQuery.Total(found);
            return (HitpairStatus)status;
        }

        /// <summary>Where the library may write. An array that was never created has no room.</summary>
        public static void* Room<T>(NativeArray<T> results) where T : unmanaged =>
            results.IsCreated ? results.GetUnsafePtr() : null;

        /// <summary>As <see cref="Room"/>, for an array that the library reads.</summary>
        public static void* Input<T>(NativeArray<T> values) where T : unmanaged =>
            values.IsCreated ? values.GetUnsafeReadOnlyPtr() : null;

        public static ulong* BindNew(
            ref JobBinder binder, in JobBodies bodies, NativeArray<BodyId> ids, NativeBodies* native)
        {
            bodies.BindWhole(ref binder, native);
            var first = (ulong*)binder.BindResults(ids, sizeof(ulong));
            native->count = binder.Items;
            return first;
        }

        public static ulong* BindChanges(
            ref JobBinder binder, in JobColumn ids, in JobBodies changes, NativeBodies* native)
        {
            binder.Begin(changes.Count);
            ulong* first = binder.BindIds(ids);
            changes.Bind(ref binder, native);
            return first;
        }

        /// <summary>A batch of queries whose hits follow each other.</summary>
        public static HitpairStatus Ask(
            ulong handle, QueryKind kind, in JobQueries queries, int k, NativeArray<Hit> hits, out int total)
        {
            total = 0;
            var binder = new JobBinder { Takes2D = kind <= QueryKind.Nearest };
            QueryBlock native;
            queries.Bind(ref binder, &native);
            binder.NotNegative(k);
            if (binder.HasFailed) return binder.Status;
            return (HitpairStatus)RawQuery.Ask(
                handle, kind, &native.Queries, k, (Hit*)Room(hits), hits.Length, out total);
        }

        /// <summary>Asks the queries that the binder selects, each with places and a count of its own.</summary>
        public static HitpairStatus AskEach(
            ref JobBinder binder, ulong world, QueryKind kind, in JobQueries queries, int maxHits,
            NativeArray<Hit> hits,
            NativeArray<int> counts)
        {
            QueryBlock native;
            queries.Bind(ref binder, &native);
            long first = binder.PartStart, most = binder.NotNegative(maxHits);
            binder.RequireRoom(hits.Length, (first + binder.Items) * most);
            binder.RequireRoom(counts.Length, first + binder.Items);
            if (binder.HasFailed || binder.OnlyChecks) return binder.Status;
            return (HitpairStatus)NativeMethods.hitpair_world_ask_each(
                world, (uint)kind, &native.Queries, (uint)first, (uint)most, (NativeHit*)Room(hits) + first * most,
                (uint*)Room(counts) + first);
        }

        /// <summary>Tests the lines of sight that the binder selects.</summary>
        public static HitpairStatus LineOfSight(
            ref JobBinder binder, ulong world, in JobQueries queries, in JobColumn targets, NativeArray<bool> clear)
        {
            QueryBlock native;
            queries.Bind(ref binder, &native);
            binder.Require(targets);
            var ends = binder.Bind(targets, Need.Float3);
            native.Shapes.count = binder.Items;
            binder.RequireRoom(clear.Length, binder.PartStart + binder.Items);
            if (binder.HasFailed || binder.OnlyChecks) return binder.Status;
            return (HitpairStatus)NativeMethods.hitpair_world_line_of_sight(
                world, &native.Queries, &ends, (byte*)Room(clear) + binder.PartStart);
        }

        public static HitpairStatus Update(
            ref JobBinder binder, ulong world, in JobColumn ids, in JobBodies changes, bool teleports)
        {
            NativeBodies native;
            ulong* first = BindChanges(ref binder, ids, changes, &native);
            if (binder.HasFailed || binder.OnlyChecks) return binder.Status;
            return (HitpairStatus)(teleports
                ? NativeMethods.hitpair_world_teleport(world, first, &native)
                : NativeMethods.hitpair_world_update(world, first, &native));
        }

        /// <summary>
        /// A move or, without displacements, a separation. Each of the moves has <paramref name="size"/> bytes.
        /// </summary>
        public static HitpairStatus Move(
            ref JobBinder binder, ulong world, in JobColumn ids, in JobColumn displacements, NativeArray<byte> moves,
            int size, in JobSeparation separation)
        {
            ulong* first = binder.BindIds(ids);
            var by = binder.Bind(displacements, Need.Float3);
            var native = separation.Bind(ref binder);
            float* to = binder.BindMoves(moves, size, &native);
            if (binder.HasFailed || binder.OnlyChecks) return binder.Status;
            return (HitpairStatus)(displacements.From == JobColumn.Source.Absent
                ? NativeMethods.hitpair_world_separate(world, first, binder.Items, &native, to)
                : NativeMethods.hitpair_world_move(world, first, binder.Items, &by, &native, to));
        }
    }
}
