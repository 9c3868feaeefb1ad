using System;

namespace Hitpair
{
    /// <summary>
    /// Delivers Stays. It lists the bodies that overlap something and whose listeners want Stay, and asks the world for
    /// all their overlaps in one call. Each listener then gets its calls in a row, while it is in the CPU's cache.
    /// </summary>
    internal sealed unsafe class StayDispatcher<T> : IDisposable where T : class
    {
        private readonly BodyRegistry<T> _registry;
        private readonly MergedOverlaps<T> _merged;
        private readonly StayRun<T> _run;
        private readonly UnmanagedBuffer<ulong> _others = new UnmanagedBuffer<ulong>();
        /// <summary>
        /// Those to look at in the next round. One stays in while it overlaps something and wants Stay.
        /// </summary>
        private readonly SlotSet _listed = new SlotSet();
        private BodyId[] _ids;
        /// <summary>How many overlaps each body of the round has.</summary>
        private int[] _counts;

        public StayDispatcher(BodyRegistry<T> registry, MergedOverlaps<T> merged) =>
            (_registry, _merged, _run) = (registry, merged, new StayRun<T>(registry));

        /// <summary>How many overlaps the last round went over.</summary>
        public int Visited { get; private set; }

        /// <summary>It can be called at any time, and counts from the next round.</summary>
        public void List(int slot) => _listed.Add(slot);

        public void Deliver()
        {
            int listed = _listed.Take(out int[] slots), count = 0;
            var (ids, counts) = (Growth.Ensure(ref _ids, listed), Growth.Ensure(ref _counts, listed));
            for (int i = 0; i < listed; i++)
            {
                if (!_registry.Bodies[slots[i]].IsPresent) continue;
                ids[count] = _registry.Origins[slots[i]].Id;
                slots[count++] = slots[i];
            }
            Visited = count == 0 ? 0 : Ask(count);
            ulong* others = _others.Items;
            for (int i = 0; i < count; others += counts[i++])
            {
                if (counts[i] == 0) continue;
                int slot = slots[i];
                var (own, owners) = (_registry.Bodies[slot].OwnListeners, _registry.Bodies[slot].OwnersListeners);
                if ((own.Wanted & Interest.Stay) != 0) Deliver(own, slot, others, counts[i]);
                if (owners != null && (owners.Wanted & Interest.Stay) != 0) Deliver(owners, slot, others, counts[i]);
            }
        }

        public void Dispose() => _others.Dispose();

        private int Ask(int count)
        {
            fixed (BodyId* ids = _ids)
            fixed (int* counts = _counts)
            {
                int total = _registry.World.CopyOverlapsOfEach(ids, count, counts, _others.Items, _others.Capacity);
                return _others.Grow(total) ? Ask(count) : total;
            }
        }

        private void Deliver(ListenerSet<T> listeners, int slot, ulong* others, int count)
        {
            _listed.Add(slot);
            _run.Slot = slot;
            if (!_registry.Bodies[slot].OncePerOwner)
            {
                Deliver(listeners, others, others + count);
                return;
            }
            for (ulong* other = others; other < others + count && _registry.Bodies[slot].IsPresent; other++)
            {
                ref var body = ref _registry.Bodies[*other];
                if (body.IsPresent && _merged.TakeStay(listeners, body.Party, (int)_registry.StepCount))
                {
                    Deliver(listeners, other, other + 1);
                }
            }
        }

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is reported.")]
        private void Deliver(ListenerSet<T> listeners, ulong* first, ulong* end)
        {
            _run.Next = first;
            _run.End = end;
            while (_run.Next < end)
            {
                try
                {
                    listeners.Stay(_run);
                    return;
                }
                catch (Exception error)
                {
                    listeners.ReportFromStay(error);
                }
            }
        }
    }
}
