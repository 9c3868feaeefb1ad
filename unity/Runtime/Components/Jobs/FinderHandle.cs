using Hitpair.Native;
using Unity.Collections;
using static Hitpair.JobCalls;
using static Hitpair.Native.NativeMethods;

namespace Hitpair
{
    /// <summary>
    /// A <see cref="HitpairFinder"/> for one job at a time. Its calls are those of the finder, and behave as those of a
    /// <see cref="WorldHandle"/> do.
    /// </summary>
    public readonly unsafe struct FinderHandle
    {
        private readonly ulong _handle;

        internal FinderHandle(ulong handle) => _handle = handle;

        /// <summary>Searches. <see cref="GetPairs"/> then has the pairs.</summary>
        public HitpairStatus Find(in JobBodies bodies) => Search(bodies, bodies, between: false);

        public HitpairStatus Find(in JobColumn positions, in JobColumn radii) => Find(new JobBodies(positions, radii));

        public HitpairStatus FindBetween(in JobBodies bodies, in JobBodies others) =>
            Search(bodies, others, between: true);

        public HitpairStatus GetPairs(NativeArray<Pair> pairs, out int total)
        {
            uint found = 0;
            int status = hitpair_finder_pairs(_handle, (NativePair*)Room(pairs), (uint)pairs.Length, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetInvalid(NativeArray<int> indices, out int total) => CopyInvalid(0, indices, out total);

        public HitpairStatus GetInvalidOthers(NativeArray<int> indices, out int total) =>
            CopyInvalid(1, indices, out total);

        public HitpairStatus GetContact(Pair pair, out Contact contact)
        {
            Contact found = default;
            int status = hitpair_finder_contacts(_handle, (NativePair*)&pair, 1, (NativeContact*)&found);
            contact = found;
            return (HitpairStatus)status;
        }

        /// <summary>A contact for each of the pairs. Give it only the part of an array that holds pairs.</summary>
        public HitpairStatus GetContacts(NativeArray<Pair> pairs, NativeArray<Contact> contacts) =>
            contacts.Length < pairs.Length ? HitpairStatus.TooLittleRoom : (HitpairStatus)hitpair_finder_contacts(
                _handle, (NativePair*)Input(pairs), (uint)pairs.Length, (NativeContact*)Room(contacts));

        public HitpairStatus Compact() => (HitpairStatus)hitpair_finder_compact(_handle);

        private HitpairStatus Search(in JobBodies bodies, in JobBodies others, bool between)
        {
            var binder = new JobBinder { Takes2D = true };
            NativeBodies first, second;
            bodies.BindWhole(ref binder, &first);
            if (between) others.BindWhole(ref binder, &second);
            if (binder.HasFailed) return binder.Status;
            return (HitpairStatus)hitpair_finder_find(_handle, &first, between ? &second : null);
        }

        private HitpairStatus CopyInvalid(uint set, NativeArray<int> indices, out int total)
        {
            uint found = 0;
            int status = hitpair_finder_invalid(_handle, set, (uint*)Room(indices), (uint)indices.Length, &found);
            return Counted(status, found, out total);
        }
    }
}
