using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>Once per owner: all overlaps between one set of listeners and one other party count as one.</summary>
    internal sealed class MergedOverlaps<T> where T : class
    {
        /// <summary>Added to the count of overlaps while one more is about to enter in the step under way.</summary>
        private const int Rejoining = 1 << 30;

        /// <summary>By the number of the listeners, and the other body's party.</summary>
        private readonly PairTable<Merged> _table = new PairTable<Merged>();
        private readonly List<(ListenerSet<T> Listeners, int Party)> _rejoining = new List<(ListenerSet<T>, int)>();
        private readonly DeferredExits<T> _deferred;

        public MergedOverlaps(DeferredExits<T> deferred) => _deferred = deferred;

        public bool IsEmpty => _table.Count == 0;

        /// <summary>Counts an overlap in, and returns whether it is the first.</summary>
        public bool Add(ListenerSet<T> listeners, T self, T other, int party)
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
        public void Remove(ListenerSet<T> listeners, bool isPresent, int party, ExitReason reason)
        {
            int place = _table.Find(listeners.Number, party), left = --_table.Entries[place].Value.Overlaps;
            bool isLast = left == 0 || (left == Rejoining && reason != ExitReason.Separated);
            if (isLast) End(listeners, isPresent, place, reason);
        }

        /// <summary>True only the first time in a step.</summary>
        public bool TakeStay(ListenerSet<T> listeners, int party, int step)
        {
            ref var merged = ref _table.Entries[_table.Find(listeners.Number, party)].Value;
            if (merged.StayedInStep == step) return false;
            merged.StayedInStep = step;
            return true;
        }

        /// <summary>
        /// Keeps a party inside when one of its shapes enters in the step in which its last other one exits.
        /// </summary>
        public void MarkRejoining(in Body<T> self, int party)
        {
            if (!self.OncePerOwner) return;
            MarkRejoining(self.OwnListeners, party);
            if (self.OwnersListeners != null) MarkRejoining(self.OwnersListeners, party);
        }

        /// <summary>A handler may have disabled the shape that was about to enter.</summary>
        public void EndThoseThatDidNotRejoin()
        {
            foreach (var (listeners, party) in _rejoining)
            {
                int place = _table.Find(listeners.Number, party);
                if (place < 0 || (_table.Entries[place].Value.Overlaps &= ~Rejoining) > 0) continue;
                End(listeners, false, place, ExitReason.Separated);
            }
            _rejoining.Clear();
        }

        private void MarkRejoining(ListenerSet<T> listeners, int party)
        {
            int place = _table.Find(listeners.Number, party);
            if (place < 0 || _table.Entries[place].Value.Overlaps >= Rejoining) return;
            _table.Entries[place].Value.Overlaps += Rejoining;
            _rejoining.Add((listeners, party));
        }

        private void End(ListenerSet<T> listeners, bool isPresent, int place, ExitReason reason)
        {
            T self = _table.Entries[place].Value.Self, other = _table.Entries[place].Value.Other;
            _table.RemoveAt(place);
            if (isPresent) listeners.Exit(self, other, reason);
            else _deferred.TellOrDefer(listeners, self, other, reason);
        }

        private struct Merged
        {
            /// <summary>The shapes that the Enter named, which the Exit names too.</summary>
            public T Self, Other;
            public int Overlaps, StayedInStep;
        }
    }
}
