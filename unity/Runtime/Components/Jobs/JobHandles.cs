using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using static Hitpair.Native.NativeMethods;

// These structs can be fields of a job. They use no managed object and throw nothing: each call returns a status, and
// one on an object that was disposed returns InvalidHandle. Where a call has a total, it writes as many results as fit.
namespace Hitpair
{
    /// <summary>A <see cref="HitpairFinder"/> for one job at a time.</summary>
    public readonly unsafe struct FinderHandle
    {
        private readonly ulong _handle;

        internal FinderHandle(ulong handle) => _handle = handle;

        public HitpairStatus Find(JobBodies bodies) => bodies.Mismatched
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_finder_find(_handle, &bodies.Native, null);

        public HitpairStatus FindBetween(JobBodies bodies, JobBodies others) => bodies.Mismatched || others.Mismatched
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_finder_find(_handle, &bodies.Native, &others.Native);

        /// <summary>The pairs of the last search.</summary>
        public HitpairStatus GetPairs(NativeArray<Pair> pairs, out int total)
        {
            uint found = 0;
            int status = hitpair_finder_pairs(_handle, (NativePair*)pairs.GetUnsafePtr(), (uint)pairs.Length, &found);
            total = (int)found;
            return (HitpairStatus)status;
        }
    }

    /// <summary>
    /// A <see cref="HitpairWorld"/> for jobs. Many may query it at once, but not while one changes it.
    /// </summary>
    public readonly unsafe struct WorldHandle
    {
        private readonly ulong _handle;

        internal WorldHandle(ulong handle) => _handle = handle;

        public HitpairStatus Add(JobBodies bodies, NativeArray<BodyId> ids) => Differ(bodies, ids)
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_world_add(_handle, &bodies.Native, (ulong*)ids.GetUnsafePtr());

        public HitpairStatus Update(NativeArray<BodyId> ids, JobBodies changes) => Differ(changes, ids)
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_world_update(_handle, (ulong*)ids.GetUnsafeReadOnlyPtr(), &changes.Native);

        public HitpairStatus Teleport(NativeArray<BodyId> ids, JobBodies changes) => Differ(changes, ids)
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_world_teleport(_handle, (ulong*)ids.GetUnsafeReadOnlyPtr(), &changes.Native);

        public HitpairStatus Remove(NativeArray<BodyId> ids) =>
            (HitpairStatus)hitpair_world_remove(_handle, (ulong*)ids.GetUnsafeReadOnlyPtr(), (uint)ids.Length);

        public HitpairStatus Step() => (HitpairStatus)hitpair_world_step(_handle);

        public HitpairStatus GetEvents(
            EventKind kind, NativeArray<BodyPair> events, out int total, bool byOwner = false)
        {
            uint found = 0;
            var first = (NativeEvent*)events.GetUnsafePtr();
            int status = hitpair_world_events(_handle, Code(kind, byOwner), first, (uint)events.Length, &found);
            total = (int)found;
            return (HitpairStatus)status;
        }

        public HitpairStatus GetEventDetails(
            EventKind kind, NativeArray<EventDetail> details, out int total, bool byOwner = false)
        {
            uint found = 0;
            var first = (NativeEventDetail*)details.GetUnsafePtr();
            int status = hitpair_world_event_details(_handle, Code(kind, byOwner), first, (uint)details.Length, &found);
            total = (int)found;
            return (HitpairStatus)status;
        }

        public HitpairStatus Overlap(JobBodies shapes, NativeArray<Hit> hits, out int total) =>
            Ask(QueryKind.Overlap, shapes, default, float.PositiveInfinity, 0, hits, out total);

        /// <summary>The first body in the way of each shape or, with <paramref name="all"/>, every one.</summary>
        public HitpairStatus Cast<T>(
            JobBodies shapes, NativeArray<T> directions, float maxDistance, NativeArray<Hit> hits, out int total,
            bool all = false, bool skipInside = false) where T : unmanaged
        {
            var queries = new NativeQueries
            {
                directions = shapes.Bind(directions, 12),
                flags = skipInside ? HITPAIR_QUERY_SKIP_INSIDE : 0,
            };
            return Ask(all ? QueryKind.CastAll : QueryKind.Cast, shapes, queries, maxDistance, 0, hits, out total);
        }

        public HitpairStatus Nearest(
            JobBodies points, int k, float maxDistance, NativeArray<Hit> hits, out int total) =>
            Ask(QueryKind.Nearest, points, default, maxDistance, k < 0 ? 0 : k, hits, out total);

        private static bool Differ(in JobBodies bodies, NativeArray<BodyId> ids) =>
            bodies.Mismatched || ids.Length != bodies.Native.count;

        private static uint Code(EventKind kind, bool byOwner) => (uint)kind | (byOwner ? HITPAIR_EVENT_BY_OWNER : 0);

        private HitpairStatus Ask(
            QueryKind kind, JobBodies shapes, NativeQueries queries, float maxDistance, int k, NativeArray<Hit> hits,
            out int total)
        {
            total = 0;
            if (shapes.Mismatched) return HitpairStatus.MismatchedArrays;
            queries.struct_size = (uint)sizeof(NativeQueries);
            queries.shapes = &shapes.Native;
            queries.max_distances = new NativeColumn { data = &maxDistance, stride = (System.UIntPtr)(void*)-1 };
            return (HitpairStatus)RawQuery.Ask(
                _handle, kind, &queries, k, (Hit*)hits.GetUnsafePtr(), hits.Length, out total);
        }
    }

    /// <summary>A <see cref="HitpairSdf"/> for any number of jobs at once.</summary>
    public readonly unsafe struct SdfHandle
    {
        private readonly ulong _handle;

        internal SdfHandle(ulong handle) => _handle = handle;

        /// <summary>Samples a batch. The normals, if given, must be vectors of exactly three floats.</summary>
        public HitpairStatus Sample<T>(
            NativeArray<T> positions, NativeArray<float> distances, NativeArray<T> normals = default)
            where T : unmanaged
        {
            var batch = JobBodies.At(positions);
            bool badNormals = normals.IsCreated && (normals.Length != positions.Length || sizeof(T) != 12);
            if (batch.Mismatched || distances.Length != positions.Length || badNormals)
            {
                return HitpairStatus.MismatchedArrays;
            }
            var toNormals = normals.IsCreated ? (float*)normals.GetUnsafePtr() : null;
            var toDistances = (float*)distances.GetUnsafePtr();
            return (HitpairStatus)hitpair_sdf_sample(
                _handle, &batch.Native.positions, batch.Native.count, toDistances, toNormals, null);
        }
    }
}
