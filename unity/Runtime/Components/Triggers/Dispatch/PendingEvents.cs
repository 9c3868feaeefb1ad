using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// The events of the dispatch under way that each body has yet to be told of. The world knows only the overlaps at
    /// the end of the step, but a handler must see them change event by event: a count of 1 in the first Enter, and of
    /// 0 in the last Exit. Few handlers ask, so the lists are made by the first one that does.
    /// </summary>
    internal sealed unsafe class PendingEvents
    {
        /// <summary>How far the dispatch has got. Exits go by rising slot, and then by falling place.</summary>
        public int ExitSlot, ExitPlace, EnterPlace;

        private EventDetail* _enters, _exits;
        private int _enterCount, _exitCount;
        private bool _isListed;
        /// <summary>By slot. It is all zeros while nothing is listed.</summary>
        private Head[] _heads = Array.Empty<Head>();
        private Side[] _sides;

        /// <summary>An Exit that is all zeros stands for one whose Enter nobody heard, and is left out.</summary>
        public void Begin(EventDetail* enters, int enterCount, EventDetail* exits, int exitCount)
        {
            _enters = enters;
            _exits = exits;
            (_enterCount, _exitCount, ExitSlot, ExitPlace, EnterPlace) = (enterCount, exitCount, -1, -1, -1);
        }

        public void End()
        {
            for (int i = 0; _isListed && i < _enterCount + _exitCount; i++)
            {
                var detail = i < _enterCount ? _enters + i : _exits + (i - _enterCount);
                _heads[detail->UserDataA] = _heads[detail->UserDataB] = default;
            }
            (_enterCount, _exitCount, _isListed) = (0, 0, false);
        }

        /// <summary>A body's pending Exits, less its pending Enters.</summary>
        public int Balance(int slot, int slotCount)
        {
            if (!CatchUp(slot, slotCount)) return 0;
            bool isInThisExit = slot > ExitSlot && ExitPlace >= 0
                && ((int)_exits[ExitPlace].UserDataA == slot || (int)_exits[ExitPlace].UserDataB == slot);
            return _heads[slot].Balance - (isInThisExit ? 1 : 0);
        }

        /// <summary>Takes a body's pending Enters out of its overlaps, and may put its pending Exits in.</summary>
        public void Undo(int slot, int slotCount, List<int> others, bool withExits)
        {
            if (!CatchUp(slot, slotCount)) return;
            for (int next = _heads[slot].First; next != 0; next = _sides[next].Next)
            {
                var side = _sides[next];
                if (!side.IsExit) _heads[side.Other].IsEntering = true;
                else if (withExits && side.Place != ExitPlace) others.Add(side.Other);
            }
            int kept = 0;
            for (int i = 0; i < others.Count; i++)
            {
                if (!_heads[others[i]].IsEntering) others[kept++] = others[i];
                _heads[others[i]].IsEntering = false;
            }
            others.RemoveRange(kept, others.Count - kept);
        }

        /// <summary>Drops what a body has been told of from its list. Returns whether anything is left.</summary>
        private bool CatchUp(int slot, int slotCount)
        {
            if (_enterCount + _exitCount == 0) return false;
            if (_heads.Length < slotCount) Array.Resize(ref _heads, slotCount);
            if (!_isListed) List();
            ref var head = ref _heads[slot];
            for (; head.First != 0; head.First = _sides[head.First].Next)
            {
                var side = _sides[head.First];
                bool wasTold = side.IsExit
                    ? slot < ExitSlot || (slot == ExitSlot && side.Place >= ExitPlace)
                    : side.Place <= EnterPlace;
                if (!wasTold) return true;
                head.Balance -= side.IsExit ? 1 : -1;
            }
            return false;
        }

        /// <summary>Each side goes to the front of its list, so they are taken from the last to be told.</summary>
        private void List()
        {
            Growth.Ensure(ref _sides, 2L * (_enterCount + _exitCount) + 1);
            int used = 0;
            for (int place = _enterCount - 1; place >= 0; place--) Add(ref used, _enters + place, place, false);
            for (int place = 0; place < _exitCount; place++)
            {
                if (_exits[place].Reason != ExitReason.None) Add(ref used, _exits + place, place, true);
            }
            _isListed = true;
        }

        private void Add(ref int used, EventDetail* detail, int place, bool isExit)
        {
            int a = (int)detail->UserDataA, b = (int)detail->UserDataB;
            for (int turn = 0; turn < 2; turn++, (a, b) = (b, a))
            {
                _sides[++used] = new Side { Next = _heads[a].First, Other = b, Place = place, IsExit = isExit };
                _heads[a].First = used;
                _heads[a].Balance += isExit ? 1 : -1;
            }
        }

        private struct Head
        {
            public int First, Balance;
            /// <summary>A mark that lasts for one call of <see cref="Undo"/>.</summary>
            public bool IsEntering;
        }

        /// <summary>One side of an event, in a list that ends with a <see cref="Next"/> of 0.</summary>
        private struct Side
        {
            public int Next, Other, Place;
            public bool IsExit;
        }
    }
}
