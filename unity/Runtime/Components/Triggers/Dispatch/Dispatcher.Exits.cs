using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Hitpair
{
    // The two sides of an Exit are independent. Each body hears all of its own in a row: in the step, or as its shape
    // is disabled.
    internal sealed unsafe partial class Dispatcher
    {
        private readonly Stack<Parting> _sparePartings = new Stack<Parting>();
        private readonly List<int> _others = new List<int>();
        /// <summary>By slot, the first of its Exits in <see cref="_queued"/>. It is all zeros between steps.</summary>
        private int[] _firstQueued = new int[64];
        private QueuedExit[] _queued;
        /// <summary>The body that is hearing its last Exits, or null. One's handler may disable another.</summary>
        private Parting _parting;

        public bool IsParting => _parting != null;

        /// <summary>
        /// Sends a disabled shape's own side all the Exits that it is still due, so that a pooled object never hears
        /// one in its next life. The other sides hear theirs in the next step.
        /// </summary>
        public void Part(int slot)
        {
            if (slot < 0 || slot >= Audiences.BySlot.Length || Audiences.BySlot[slot].Own == null) return;
            var body = _registry.Bodies[slot];
            // After a step that failed, the world cannot list the overlaps of a body that it removed.
            if (Audiences.BySlot[slot].HasParted || (body.Id == default && !body.Space.HasEvents)) return;
            if (!_registry.WasStepped(slot)) return;
            Audiences.BySlot[slot].HasParted = true;
            var (entering, missed) = FinishEnter(slot);
            if ((Audiences.BySlot[slot].Interest & Interest.Exit) == 0) return;

            var (outer, parting) = (_parting, _sparePartings.Count > 0 ? _sparePartings.Pop() : new Parting());
            ListLastExits(slot, parting);
            var (own, owners) = (Audiences.BySlot[slot].Own, Audiences.BySlot[slot].Owners);
            _parting = parting;
            while (parting.Told < parting.Exits.Count)
            {
                var (other, reason) = parting.Exits[parting.Told++];
                int deaf = other == entering ? missed : 0;
                if ((deaf & 1) == 0) Exit(own, slot, other, reason);
                if ((deaf & 2) == 0 && owners != null) Exit(owners, slot, other, reason);
            }
            _merged.EndThoseThatDidNotRejoin(own);
            if (owners != null && !_merged.IsEmpty && !owners.IsActive) _merged.EndThoseThatDidNotRejoin(owners);
            _parting = outer;
            _sparePartings.Push(parting);
        }

        /// <summary>Whether <see cref="Part"/> would call anyone.</summary>
        public bool HearsExits(int slot) =>
            slot >= 0 && slot < Audiences.BySlot.Length && (Audiences.BySlot[slot].Interest & Interest.Exit) != 0;

        private void ListLastExits(int slot, Parting parting)
        {
            (parting.Slot, parting.Told) = (slot, 0);
            parting.Exits.Clear();
            for (int next = slot < _firstQueued.Length ? _firstQueued[slot] : 0; next != 0; next = _queued[next].Next)
            {
                parting.Exits.Add((_queued[next].Other, _queued[next].Reason));
                _firstQueued[slot] = 0;
            }
            _others.Clear();
            ListOverlaps(slot, _others, withPendingExits: false);
            foreach (int other in _others) parting.Exits.Add((other, ExitReason.Removed));
        }

        /// <summary>Gives each body that listens a list of its Exits. Returns whether there is any.</summary>
        private bool QueueExits(int count)
        {
            var (audiences, overlapCounts) = (Audiences.BySlot, _registry.OverlapCounts);
            bool anyQueued = false, anyUnheard = Audiences.AnyUnheard;
            for (int place = 0; place < count; place++)
            {
                var exit = _exits.Items + place;
                int a = (int)exit->UserDataA, b = (int)exit->UserDataB;
                overlapCounts[a]--;
                overlapCounts[b]--;
                if (anyUnheard && Audiences.RemoveUnheard(a, b))
                {
                    *exit = default;
                    continue;
                }
                if (((audiences[a].Interest | audiences[b].Interest) & Interest.Exit) == 0) continue;
                if (!anyQueued)
                {
                    Growth.Ensure(ref _firstQueued, audiences.Length);
                    Growth.Ensure(ref _queued, 2L * count + 1);
                }
                anyQueued = true;
                Queue(2 * place + 1, a, b, exit->Reason);
                Queue(2 * place + 2, b, a, exit->Reason);
            }
            return anyQueued;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Queue(int place, int self, int other, ExitReason reason)
        {
            ref var audience = ref Audiences.BySlot[self];
            if ((audience.Interest & Interest.Exit) == 0 || audience.HasParted) return;
            ref var exit = ref _queued[place];
            exit.Next = _firstQueued[self];
            exit.Other = other;
            exit.Reason = reason;
            _firstQueued[self] = place;
            _involved.Add(self);
        }

        private void DeliverExits()
        {
            var firstQueued = _firstQueued;
            for (int i = 0, count = _involved.Take(out int[] slots); i < count; i++)
            {
                int self = _pending.ExitSlot = slots[i];
                var (own, owners) = (Audiences.BySlot[self].Own, Audiences.BySlot[self].Owners);
                // A handler that disables the shape takes the rest of its list.
                for (int next; (next = firstQueued[self]) != 0;)
                {
                    ref var exit = ref _queued[next];
                    (firstQueued[self], _pending.ExitPlace) = (exit.Next, (next - 1) >> 1);
                    Exit(own, self, exit.Other, exit.Reason);
                    if (owners != null) Exit(owners, self, exit.Other, exit.Reason);
                }
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Exit(ListenerSet listeners, int self, int other, ExitReason reason)
        {
            var audiences = Audiences.BySlot;
            if (audiences[self].OncePerOwner) _merged.Remove(listeners, audiences[other].Party, reason);
            else listeners.Exit(audiences[self].Shape, audiences[other].Shape, reason);
        }

        /// <summary>One side of an Exit, in a list that ends with a <see cref="Next"/> of 0.</summary>
        private struct QueuedExit
        {
            public int Next, Other;
            public ExitReason Reason;
        }

        /// <summary>The last Exits of one body, and how many of them it has been told.</summary>
        private sealed class Parting
        {
            public readonly List<(int Other, ExitReason Reason)> Exits = new List<(int, ExitReason)>(16);
            public int Slot, Told;
        }
    }
}
