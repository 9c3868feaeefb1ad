using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>Once per owner: all overlaps between one set of listeners and one other party count as one.</summary>
    internal sealed class MergedOverlaps
    {
        /// <summary>Added to the count of overlaps while one more is about to enter in the step under way.</summary>
        private const int Rejoining = 1 << 30;

        /// <summary>By the number of the listeners, and the other body's party.</summary>
        private readonly PairTable<Merged> _table = new PairTable<Merged>();
        private readonly List<(ListenerSet Listeners, int Party)> _rejoining = new List<(ListenerSet, int)>();

        public bool IsEmpty => _table.Count == 0;

        /// <summary>Counts an overlap in, and returns whether it is the first.</summary>
        public bool Add(ListenerSet listeners, HitpairShape self, HitpairShape other, int party)
        {
            int place = _table.Find(listeners.Number, party);
            bool isFirst = place < 0;
            if (isFirst) place = _table.Add(listeners.Number, party);
            ref var merged = ref _table.Entries[place].Value;
            merged.Overlaps++;
            if (isFirst) (merged.Self, merged.Other) = (self, other);
            return isFirst;
        }

        /// <summary>Counts an overlap out, and sends the Exit if it was the last.</summary>
        public void Remove(ListenerSet listeners, int party, ExitReason reason)
        {
            int place = _table.Find(listeners.Number, party), left = --_table.Entries[place].Value.Overlaps;
            bool isLast = left == 0 || (left == Rejoining && reason != ExitReason.Separated);
            if (isLast) End(listeners, place, reason);
        }

        /// <summary>True only the first time in a step.</summary>
        public bool TakeStay(ListenerSet listeners, int party, int step)
        {
            ref var merged = ref _table.Entries[_table.Find(listeners.Number, party)].Value;
            if (merged.StayedInStep == step) return false;
            merged.StayedInStep = step;
            return true;
        }

        /// <summary>
        /// Keeps a party inside when one of its shapes enters in the step in which its last other one exits.
        /// </summary>
        public void MarkRejoining(in Audience self, int party)
        {
            if (!self.OncePerOwner) return;
            MarkRejoining(self.Own, party);
            if (self.Owners != null) MarkRejoining(self.Owners, party);
        }

        /// <summary>A handler may have disabled the shape that was about to enter.</summary>
        /// <param name="only">The listeners to do it for, ahead of the rest, or null for all.</param>
        public void EndThoseThatDidNotRejoin(ListenerSet only = null)
        {
            for (int i = 0; i < _rejoining.Count; i++)
            {
                var (listeners, party) = _rejoining[i];
                int place = only == null || listeners == only ? _table.Find(listeners.Number, party) : -1;
                if (place < 0 || (_table.Entries[place].Value.Overlaps &= ~Rejoining) > 0) continue;
                End(listeners, place, ExitReason.Separated);
            }
            if (only == null) _rejoining.Clear();
        }

        private void MarkRejoining(ListenerSet listeners, int party)
        {
            int place = _table.Find(listeners.Number, party);
            if (place < 0 || _table.Entries[place].Value.Overlaps >= Rejoining) return;
            _table.Entries[place].Value.Overlaps += Rejoining;
            _rejoining.Add((listeners, party));
        }

        private void End(ListenerSet listeners, int place, ExitReason reason)
        {
            HitpairShape self = _table.Entries[place].Value.Self, other = _table.Entries[place].Value.Other;
            _table.RemoveAt(place);
            listeners.Exit(self, other, reason);
        }

        private struct Merged
        {
            /// <summary>The shapes that the Enter named, which the Exit names too.</summary>
            public HitpairShape Self, Other;
            public int Overlaps, StayedInStep;
        }
    }
}
