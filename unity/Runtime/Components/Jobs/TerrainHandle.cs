using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using static Hitpair.Native.NativeMethods;

namespace Hitpair
{
    /// <summary>
    /// A <see cref="HitpairTerrain"/> for jobs. Many may read it at once, but not while its tiles change. Like the
    /// other handles it throws nothing, and each call returns a status.
    /// </summary>
    public readonly unsafe struct TerrainHandle
    {
        private readonly ulong _handle;

        internal TerrainHandle(ulong handle) => _handle = handle;

        /// <summary>The normals, if given, must be vectors of exactly three floats.</summary>
        public HitpairStatus Sample<T>(
            NativeArray<T> positions, NativeArray<float> heights, NativeArray<T> normals = default) where T : unmanaged
        {
            var batch = JobBodies.At(positions);
            if (batch.Differs(heights) || (normals.IsCreated && (batch.Differs(normals) || sizeof(T) != 12)))
            {
                return HitpairStatus.MismatchedArrays;
            }
            var toNormals = normals.IsCreated ? (float*)normals.GetUnsafePtr() : null;
            return (HitpairStatus)hitpair_terrain_sample(
                _handle, &batch.Native.positions, batch.Native.count, (float*)heights.GetUnsafePtr(), toNormals);
        }

        /// <summary>Where each shape first touches the ground.</summary>
        public HitpairStatus Cast<T>(
            JobBodies shapes, NativeArray<T> directions, float maxDistance, NativeArray<Hit> hits, out int total,
            CastStart start = CastStart.Hit) where T : unmanaged =>
            shapes.Cast(_handle, QueryKind.TerrainCast, directions, maxDistance, start, hits, out total);

        /// <summary>The deepest contact of each shape that touches the ground or is under it.</summary>
        public HitpairStatus Contacts(JobBodies shapes, NativeArray<Hit> hits, out int total, bool skipInside = false)
        {
            var queries = new NativeQueries { flags = skipInside ? HITPAIR_QUERY_SKIP_INSIDE : 0 };
            return shapes.Ask(_handle, QueryKind.TerrainContacts, queries, 0, 0, hits, out total);
        }
    }
}
