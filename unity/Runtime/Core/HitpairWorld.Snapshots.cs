using System;
using Hitpair.Native;

namespace Hitpair
{
    public sealed unsafe partial class HitpairWorld
    {
        /// <summary>
        /// A hash of all that a snapshot would hold. Peers on one version of Hitpair can compare it to find a desync.
        /// </summary>
        public ulong StateHash
        {
            get
            {
                ulong hash;
                Check(NativeMethods.hitpair_world_state_hash(Handle, &hash));
                return hash;
            }
        }

        /// <summary>
        /// Writes a snapshot of the state at the start of an array. Equal states give equal bytes, on every platform.
        /// </summary>
        /// <param name="snapshot">It is replaced by a larger one if it is null or too small.</param>
        /// <returns>How many bytes to store or send.</returns>
        public int Save(ref byte[] snapshot)
        {
            while (true)
            {
                ulong room = (ulong)(snapshot?.Length ?? 0), total;
                fixed (byte* first = snapshot) Check(NativeMethods.hitpair_world_save(Handle, first, room, &total));
                if (total <= room) return (int)total;
                if (total > int.MaxValue / 5 * 4)
                {
                    throw new NotSupportedException($"The snapshot has {total} bytes, too many for an array.");
                }
                // The overlaps differ from step to step, so leave room for more.
                snapshot = new byte[total + total / 4];
            }
        }

        /// <summary>
        /// Puts the world in the state that <see cref="Save"/> wrote, in this world or any other. From then on, the
        /// same calls give the same ids, events and hits, in the same order.
        /// </summary>
        /// <remarks>
        /// There are no events until the next step, and an overlap that the snapshot lacks ends without an exit. Each
        /// geometry that it has must exist, made from the same values. A snapshot that is refused changes nothing.
        /// </remarks>
        /// <param name="snapshot">An array that starts with the snapshot. Whatever follows that is ignored.</param>
        public void Restore(byte[] snapshot)
        {
            if (snapshot == null) throw new ArgumentNullException(nameof(snapshot));
            if (snapshot.Length == 0) throw new ArgumentException("The snapshot is empty.", nameof(snapshot));
            fixed (byte* first = snapshot) Check(RawSnapshot.Restore(HandleToChange, first, (ulong)snapshot.Length));
        }
    }

    /// <summary>What the main thread and jobs share. Burst can compile it.</summary>
    internal static unsafe class RawSnapshot
    {
        /// <summary>Where a snapshot of any version states its own size.</summary>
        private const int SizeOffset = 12;

        /// <summary>Restores the snapshot that some bytes start with.</summary>
        public static int Restore(ulong world, byte* bytes, ulong length)
        {
            ulong size = 0;
            for (int i = 0; i < sizeof(ulong) && length >= SizeOffset + sizeof(ulong); i++)
            {
                size |= (ulong)bytes[SizeOffset + i] << (8 * i);
            }
            // If the size that it states cannot be right, the library is given all of the bytes, and names the fault.
            return NativeMethods.hitpair_world_restore(world, bytes, size == 0 || size > length ? length : size);
        }
    }
}
