using System;
using System.Runtime.CompilerServices;

namespace Hitpair
{
    /// <summary>
    /// Delivers Stays. It lists the bodies that overlap something and whose listeners want Stay, and asks each world
    /// for all their overlaps in one call. Each listener then gets its calls in a row, while it is in the CPU's cache.
    /// </summary>
    internal sealed unsafe class StayDispatcher : IDisposable
    {
        private readonly SceneMirror _mirror;
        private readonly Audiences _audiences;
        private readonly MergedOverlaps _merged;
        private readonly UnmanagedBuffer<ulong> _others = new UnmanagedBuffer<ulong>();
        /// <summary>The bodies of one space's round, and how many overlaps each has.</summary>
        private BodyId[] _ids;
        private int[] _slots, _counts;

        public StayDispatcher(SceneMirror mirror, Audiences audiences, MergedOverlaps merged) =>
            (_mirror, _audiences, _merged) = (mirror, audiences, merged);

        /// <summary>How many overlaps the last step went over.</summary>
        public int Visited { get; private set; }

        public void Deliver()
        {
            Visited = 0;
            int listed = _audiences.Staying.Take(out int[] slots);
            // A handler may add a space.
            for (int i = 0, spaces = listed > 0 ? _mirror.Spaces.All.Count : 0; i < spaces; i++)
            {
                Deliver(_mirror.Spaces.All[i], slots, listed);
            }
        }

        public void Dispose() => _others.Dispose();

        private void Deliver(PhysicsSpace space, int[] listed, int listedCount)
        {
            var (ids, slots) = (Growth.Ensure(ref _ids, listedCount), Growth.Ensure(ref _slots, listedCount));
            var (counts, bodies) = (Growth.Ensure(ref _counts, listedCount), _mirror.Registry.Bodies);
            int count = 0;
            for (int i = 0; i < listedCount; i++)
            {
                int slot = listed[i];
                ref var audience = ref _audiences.BySlot[slot];
                if (!audience.IsPresent || bodies[slot].Space != space) continue;
                // Nothing here waits for these loads, so they overlap, and leave the listeners in the CPU's cache.
                if (((audience.Own.Wanted | (audience.Owners?.Wanted ?? 0)) & Interest.Stay) == 0) continue;
                ids[count] = bodies[slot].Id;
                slots[count++] = slot;
            }
            if (!space.HasEvents)
            {
                for (int i = 0; i < count; i++) _audiences.Staying.Add(slots[i]);
                return;
            }
            Visited += count == 0 ? 0 : Ask(space.World, count);
            ulong* others = _others.Items;
            for (int i = 0; i < count; others += counts[i++])
            {
                if (counts[i] == 0) continue;
                int slot = slots[i];
                ListenerSet own = _audiences.BySlot[slot].Own, owners = _audiences.BySlot[slot].Owners;
                if ((own.Wanted & Interest.Stay) != 0) Deliver(own, slot, others, counts[i]);
                if (owners != null && (owners.Wanted & Interest.Stay) != 0) Deliver(owners, slot, others, counts[i]);
            }
        }

        private int Ask(HitpairWorld world, int count)
        {
            fixed (BodyId* ids = _ids)
            fixed (int* counts = _counts)
            {
                int total = world.CopyOverlapsOfEach(ids, count, counts, _others.Items, _others.Capacity);
                return _others.Grow(total) ? Ask(world, count) : total;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Deliver(ListenerSet listeners, int slot, ulong* others, int count)
        {
            _audiences.Staying.Add(slot);
            ref var audience = ref _audiences.BySlot[slot];
            if (audience.OncePerOwner || audience.Unheard > 0) DeliverSome(listeners, slot, others, count);
            else listeners.Stay(slot, others, others + count);
        }

        /// <summary>
        /// Leaves out the overlaps that were not heard, and all but one for each owner if they are merged.
        /// </summary>
        private void DeliverSome(ListenerSet listeners, int slot, ulong* others, int count)
        {
            bool merges = _audiences.BySlot[slot].OncePerOwner, anyUnheard = _audiences.BySlot[slot].Unheard > 0;
            for (ulong* other = others; other < others + count && _audiences.BySlot[slot].IsPresent; other++)
            {
                ref var audience = ref _audiences.BySlot[*other];
                if (!audience.IsPresent || (anyUnheard && _audiences.IsUnheard(slot, (int)*other))) continue;
                if (merges && !_merged.TakeStay(listeners, audience.Party, (int)_mirror.Registry.StepCount)) continue;
                listeners.Stay(slot, other, other + 1);
            }
        }
    }
}
