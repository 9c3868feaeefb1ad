using Hitpair.Native;
using Unity.Collections;
using static Hitpair.JobCalls;
using static Hitpair.Native.NativeMethods;

namespace Hitpair
{
    /// <summary>
    /// A <see cref="HitpairWorld"/> that can be a field of a job. Many jobs may read it at once, but not while one
    /// changes it.
    /// </summary>
    /// <remarks>
    /// Each call is that of the world with the same name, or with Get in front. It uses no managed object and throws
    /// nothing, but returns a status: after the world was disposed, that is InvalidHandle. A call that fails changes
    /// nothing. One that has a total writes as many results as fit.
    /// </remarks>
    public readonly unsafe partial struct WorldHandle
    {
        private readonly ulong _handle;

        internal WorldHandle(ulong handle) => _handle = handle;

        public HitpairStatus Add(in JobBodies bodies, NativeArray<BodyId> ids)
        {
            var binder = new JobBinder { Takes2D = true };
            NativeBodies native;
            ulong* first = BindNew(ref binder, bodies, ids, &native);
            return binder.HasFailed ? binder.Status : (HitpairStatus)hitpair_world_add(_handle, &native, first);
        }

        /// <summary>Adds one body, whose columns are single values.</summary>
        public HitpairStatus Add(in JobBodies body, out BodyId id)
        {
            var binder = new JobBinder { Takes2D = true };
            NativeBodies native;
            body.BindWhole(ref binder, &native);
            binder.RequireRoom(1, native.count);
            ulong added = 0;
            var status = binder.HasFailed ? binder.Status : (HitpairStatus)hitpair_world_add(_handle, &native, &added);
            id = new BodyId(added);
            return status;
        }

        public HitpairStatus Update(in JobColumn ids, in JobBodies changes)
        {
            var binder = new JobBinder { Takes2D = true };
            return JobCalls.Update(ref binder, _handle, ids, changes, teleports: false);
        }

        public HitpairStatus Update(BodyId id, Float3 position) =>
            (HitpairStatus)SingleCalls.Update(_handle, id, position);

        public HitpairStatus Teleport(in JobColumn ids, in JobBodies changes)
        {
            var binder = new JobBinder { Takes2D = true };
            return JobCalls.Update(ref binder, _handle, ids, changes, teleports: true);
        }

        public HitpairStatus Remove(in JobColumn ids)
        {
            JobBinder binder = default;
            ulong* first = binder.BindIds(ids);
            return binder.HasFailed ? binder.Status : (HitpairStatus)hitpair_world_remove(_handle, first, binder.Items);
        }

        public HitpairStatus Ignore(BodyId a, BodyId b, bool ignore = true)
        {
            var pair = new NativeEvent { a = a.Value, b = b.Value };
            return (HitpairStatus)hitpair_world_ignore(_handle, &pair, 1, ignore ? 1u : 0);
        }

        public HitpairStatus ShiftOrigin(Float3 newOrigin) =>
            (HitpairStatus)hitpair_world_shift_origin(_handle, newOrigin.X, newOrigin.Y, newOrigin.Z);

        public HitpairStatus Compact() => (HitpairStatus)hitpair_world_compact(_handle);

        /// <summary>The moves must be vectors of exactly three floats or of two, or a flat array of floats.</summary>
        public HitpairStatus Separate<T>(in JobColumn ids, NativeArray<T> moves, in JobSeparation separation = default)
            where T : unmanaged
        {
            var binder = new JobBinder { Takes2D = true };
            return JobCalls.Move(ref binder, _handle, ids, default, JobColumn.Of(moves).Bytes, sizeof(T), separation);
        }

        /// <summary>The moves must be vectors of exactly three floats or of two, or a flat array of floats.</summary>
        public HitpairStatus Move<T>(
            in JobColumn ids, in JobColumn displacements, NativeArray<T> moves, in JobSeparation separation = default)
            where T : unmanaged
        {
            var binder = new JobBinder { Takes2D = true };
            binder.Require(displacements);
            var bytes = JobColumn.Of(moves).Bytes;
            return JobCalls.Move(ref binder, _handle, ids, displacements, bytes, sizeof(T), separation);
        }

        public HitpairStatus Step() => (HitpairStatus)hitpair_world_step(_handle);

        public HitpairStatus GetCount(out int count)
        {
            uint found = 0;
            int status = hitpair_world_count(_handle, &found);
            return Counted(status, found, out count);
        }

        public HitpairStatus Contains(BodyId id, out bool contains)
        {
            bool found = false;
            int status = hitpair_world_contains(_handle, (ulong*)&id, 1, (byte*)&found);
            contains = found;
            return (HitpairStatus)status;
        }

        /// <summary>
        /// With too few bytes it sets only the total, and returns TooLittleRoom. An empty array just asks for the
        /// total.
        /// </summary>
        public HitpairStatus Save(NativeArray<byte> snapshot, out long total)
        {
            ulong size = 0;
            int status = hitpair_world_save(_handle, Room(snapshot), (ulong)snapshot.Length, &size);
            total = (long)size;
            return total > snapshot.Length && snapshot.Length > 0 ? HitpairStatus.TooLittleRoom : (HitpairStatus)status;
        }

        /// <summary>The snapshot must be within the first <paramref name="size"/> bytes.</summary>
        public HitpairStatus Restore(NativeArray<byte> snapshot, long size) => (ulong)size > (ulong)snapshot.Length
            ? HitpairStatus.MismatchedArrays
            : (HitpairStatus)RawSnapshot.Restore(_handle, (byte*)Input(snapshot), (ulong)size);

        public HitpairStatus GetStateHash(out ulong hash)
        {
            ulong found = 0;
            int status = hitpair_world_state_hash(_handle, &found);
            hash = found;
            return (HitpairStatus)status;
        }
    }
}
