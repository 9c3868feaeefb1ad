using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using static Hitpair.Native.NativeMethods;

namespace Hitpair
{
    /// <summary>
    /// A <see cref="HitpairSdf"/> for jobs. Many may read it at once, but not while one changes its obstacles. Like the
    /// other handles it throws nothing, and each call returns a status.
    /// </summary>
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

        public HitpairStatus WaveDamping<T>(
            NativeArray<T> positions, float calmDistance, float openDistance, NativeArray<float> factors)
            where T : unmanaged
        {
            var batch = JobBodies.At(positions);
            if (batch.Differs(factors)) return HitpairStatus.MismatchedArrays;
            var first = (float*)factors.GetUnsafePtr();
            return (HitpairStatus)hitpair_sdf_wave_damping(
                _handle, &batch.Native.positions, batch.Native.count, calmDistance, openDistance, first);
        }

        /// <summary>Where each point or circle first meets the shore or an obstacle.</summary>
        public HitpairStatus Cast<T>(
            JobBodies shapes, NativeArray<T> directions, float maxDistance, NativeArray<Hit> hits, out int total,
            CastStart start = CastStart.Hit) where T : unmanaged =>
            shapes.Cast(_handle, QueryKind.SdfCast, directions, maxDistance, start, hits, out total);

        /// <summary>The arrays after the boats are the columns of a <see cref="Helm"/>.</summary>
        public HitpairStatus Steer<T>(
            NativeArray<Boat> boats, NativeArray<T> velocities, NativeArray<float> radii, float seconds,
            NativeArray<float> halfLengths = default, NativeArray<float> turnRates = default,
            NativeArray<float> lookAheads = default) where T : unmanaged =>
            Steer(boats, velocities, radii, seconds, halfLengths, turnRates, lookAheads, default);

        /// <summary>The same with bounces. An array after the seconds may be the default.</summary>
        public HitpairStatus Steer<T>(
            NativeArray<Boat> boats, NativeArray<T> velocities, NativeArray<float> radii, float seconds,
            NativeArray<float> halfLengths, NativeArray<float> turnRates, NativeArray<float> lookAheads,
            NativeArray<float> bounces) where T : unmanaged
        {
            var batch = new JobBodies(boats.Length);
            var helm = new NativeHelm
            {
                struct_size = (uint)sizeof(NativeHelm),
                count = batch.Native.count,
                velocities = batch.Bind(velocities, 12),
                radii = batch.Bind(radii, 4),
                half_lengths = halfLengths.IsCreated ? batch.Bind(halfLengths, 4) : default,
                turn_rates = turnRates.IsCreated ? batch.Bind(turnRates, 4) : default,
                look_aheads = lookAheads.IsCreated ? batch.Bind(lookAheads, 4) : default,
                bounces = bounces.IsCreated ? batch.Bind(bounces, 4) : default,
            };
            return batch.Mismatched
                ? HitpairStatus.MismatchedArrays
                : (HitpairStatus)hitpair_sdf_steer(_handle, (NativeBoat*)boats.GetUnsafePtr(), &helm, seconds);
        }

        public HitpairStatus AddObstacles(JobBodies bodies, NativeArray<BodyId> ids) => bodies.Differs(ids)
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_sdf_add_obstacles(_handle, &bodies.Native, (ulong*)ids.GetUnsafePtr());

        public HitpairStatus UpdateObstacles(NativeArray<BodyId> ids, JobBodies changes) => changes.Differs(ids)
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)hitpair_sdf_update_obstacles(_handle, (ulong*)ids.GetUnsafeReadOnlyPtr(), &changes.Native);

        public HitpairStatus RemoveObstacles(NativeArray<BodyId> ids) =>
            (HitpairStatus)hitpair_sdf_remove_obstacles(_handle, (ulong*)ids.GetUnsafeReadOnlyPtr(), (uint)ids.Length);
    }
}
