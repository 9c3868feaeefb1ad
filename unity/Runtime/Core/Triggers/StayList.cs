using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// The tellings whose audiences want Stay, packed for a quick loop. The others cost nothing each step.
    /// </summary>
    internal sealed class StayList<T> where T : class
    {
        private readonly List<Audience<T>> _changed = new List<Audience<T>>();
        private Entry[] _entries = new Entry[64];
        private int _count, _next;

        public int Count => _count;

        /// <summary>It takes effect before the next round of stays, so it can be called during one.</summary>
        public void SetWanted(Audience<T> audience, bool wanted)
        {
            if (audience.WantsStay == wanted) return;
            audience.WantsStay = wanted;
            if (!audience.Restaying) _changed.Add(audience);
            audience.Restaying = true;
        }

        /// <summary>Adds, renames or drops a telling's entry, to suit its audience and its overlaps.</summary>
        public void Update(Telling<T> telling)
        {
            if (telling.Audience.WantsStay && telling.Links.Count > 0)
            {
                if (telling.StayPlace < 0) telling.StayPlace = _count++;
                if (_count > _entries.Length) Array.Resize(ref _entries, 2 * _count);
                var (link, side) = telling.Links[0];
                ref var entry = ref _entries[telling.StayPlace];
                (entry.Telling, entry.Audience) = (telling, telling.Audience);
                (entry.Self, entry.Other) = (link.Sides[side].Shape, link.Sides[1 - side].Shape);
            }
            else if (telling.StayPlace >= 0)
            {
                var last = _entries[telling.StayPlace] = _entries[--_count];
                last.Telling.StayPlace = telling.StayPlace;
                (_entries[_count], telling.StayPlace) = (default, -1);
            }
        }

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is reported.")]
        public void Deliver(Roster<T> roster)
        {
            foreach (var audience in _changed)
            {
                audience.Restaying = false;
                foreach (var telling in audience.Tellings) Update(telling);
            }
            _changed.Clear();
            for (_next = 0; _next < _count;)
            {
                try
                {
                    DeliverRest(roster);
                }
                catch (Exception error)
                {
                    _entries[_next - 1].Audience.ReportFromStay(error);
                }
            }
        }

        private void DeliverRest(Roster<T> roster)
        {
            var entries = _entries;
            for (int i = _next, count = _count; i < count;)
            {
                ref var entry = ref entries[i];
                _next = ++i;
                if (roster.AnyLeft) DeliverIfPresent(entry.Telling);
                else entry.Audience.Stay(entry.Self, entry.Other);
            }
        }

        private static void DeliverIfPresent(Telling<T> telling)
        {
            foreach (var (link, side) in telling.Links)
            {
                if (!link.BothPresent) continue;
                telling.Audience.Stay(link.Sides[side].Shape, link.Sides[1 - side].Shape);
                return;
            }
        }

        private struct Entry
        {
            public Audience<T> Audience;
            public T Self, Other;
            public Telling<T> Telling;
        }
    }
}
