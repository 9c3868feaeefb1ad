using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Hitpair
{
    // An Enter has four hearers, numbered from 0: the own listeners and the owner's of one body, and then those of the
    // other.
    internal sealed unsafe partial class Dispatcher
    {
        /// <summary>
        /// The Enters of the last step that were held back, since a change that was noticed only after the step, such
        /// as a new Rigidbody, forbids the pair.
        /// </summary>
        private readonly List<EventDetail> _forbidden = new List<EventDetail>();
        private bool _anyChangedLate;

        /// <summary>The Enter that is under way, or null, and a bit for each hearer that has had its turn.</summary>
        private EventDetail* _entering;
        private int _told;
        /// <summary>A bit for each of those that was inactive, and so did not hear it.</summary>
        private int _missed;

        /// <summary>
        /// Looks at the shapes that are about to enter for what the step has not read, such as a new listener or a new
        /// body. It goes by slot, which is mostly the order of their objects in memory.
        /// </summary>
        private void ReadEntering(int count)
        {
            int[] overlapCounts = _registry.OverlapCounts;
            for (EventDetail* enter = _enters.Items, end = enter + count; enter < end; enter++)
            {
                _involved.Add((int)enter->UserDataA);
                _involved.Add((int)enter->UserDataB);
            }
            _anyChangedLate = false;
            var (bodies, look) = (_registry.Bodies, _mirror.Look);
            for (int i = 0, involved = _involved.Take(out int[] slots); i < involved; i++)
            {
                bool wasTouching = overlapCounts[slots[i]] > 0;
                if (wasTouching & bodies[slots[i]].IsWatchedWhole) continue;
                var shape = bodies[slots[i]].Shape;
                if (!shape.HaveSurroundingsChanged(look)) continue;
                // One that has overlaps must end them to get a new owner, and that takes a step.
                if (wasTouching) ((Registration)shape).FindListeners();
                else shape.Read(keepsBody: true);
                shape.MarkChanged();
                _anyChangedLate = true;
            }
            for (EventDetail* enter = _enters.Items, end = enter + count; enter < end; enter++)
            {
                overlapCounts[enter->UserDataA]++;
                overlapCounts[enter->UserDataB]++;
            }
        }

        /// <summary>
        /// Appends the Enters that were held back in the last step and whose pairs still overlap, because the change
        /// that forbade them was undone. Returns the new number of Enters.
        /// </summary>
        private int ReadmitForbidden(int count)
        {
            foreach (var enter in _forbidden)
            {
                if (Audiences.RemoveUnheard((int)enter.UserDataA, (int)enter.UserDataB)) _enters.Items[count++] = enter;
            }
            _forbidden.Clear();
            return count;
        }

        private void DeliverEnters(int count)
        {
            for (int place = 0; place < count; place++)
            {
                var audiences = Audiences.BySlot;
                var enter = _enters.Items + place;
                int a = (int)enter->UserDataA, b = (int)enter->UserDataB;
                _pending.EnterPlace = place;
                if (!(audiences[a].IsPresent & audiences[b].IsPresent) || (_anyChangedLate && Forbid(enter)))
                {
                    Audiences.AddUnheard(a, b);
                    continue;
                }
                var interest = audiences[a].Interest | audiences[b].Interest;
                if ((interest & Interest.Stay) != 0)
                {
                    if ((audiences[a].Interest & Interest.Stay) != 0) Audiences.Staying.Add(a);
                    if ((audiences[b].Interest & Interest.Stay) != 0) Audiences.Staying.Add(b);
                }
                if ((interest & Interest.Enter) == 0) continue;
                // Both are told, even if the first one's handler disables itself: a bullet's target must hear of it.
                _entering = enter;
                _told = _missed = 0;
                TellSide(0, a, b);
                TellSide(2, b, a);
            }
            _entering = null;
        }

        /// <summary>
        /// Holds an Enter back, and returns true, if its bodies now have one owner or are both static.
        /// </summary>
        private bool Forbid(EventDetail* enter)
        {
            ulong a = enter->UserDataA, b = enter->UserDataB;
            var shared = _registry.Bodies[a].Shape.Record.Flags & _registry.Bodies[b].Shape.Record.Flags;
            bool haveOneOwner = Audiences.BySlot[a].Party == Audiences.BySlot[b].Party;
            if (!haveOneOwner && (shared & BodyFlags.Static) == 0) return false;
            _forbidden.Add(*enter);
            return true;
        }

        private void TellSide(int firstHearer, int self, int other)
        {
            var owners = Audiences.BySlot[self].Owners;
            Tell(firstHearer, Audiences.BySlot[self].Own, self, other);
            if (owners != null) Tell(firstHearer + 1, owners, self, other);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Tell(int hearer, ListenerSet listeners, int self, int other)
        {
            if ((_told >> hearer & 1) != 0) return;
            _told |= 1 << hearer;
            var audiences = Audiences.BySlot;
            ref Audience own = ref audiences[self], theirs = ref audiences[other];
            if (!own.IsPresent && !listeners.IsActive)
            {
                _missed |= 1 << hearer;
                return;
            }
            if (own.OncePerOwner && !_merged.Add(listeners, own.Shape, theirs.Shape, theirs.Party)) return;
            if ((listeners.Wanted & Interest.Enter) != 0) listeners.Enter(own.Shape, theirs.Shape, _entering->Time);
        }

        /// <summary>
        /// Lets a body's side of the Enter that is under way hear it to the end. Returns the other body, or -1 if this
        /// one is not in it, and a bit for each of its two hearers that missed it.
        /// </summary>
        private (int Other, int Missed) FinishEnter(int slot)
        {
            if (_entering == null) return (-1, 0);
            int a = (int)_entering->UserDataA, b = (int)_entering->UserDataB;
            if (slot != a && slot != b) return (-1, 0);
            var (firstHearer, other) = slot == a ? (0, b) : (2, a);
            Audiences.BySlot[slot].Own.FinishEnter();
            Audiences.BySlot[slot].Owners?.FinishEnter();
            TellSide(firstHearer, slot, other);
            return (other, _missed >> firstHearer & 3);
        }
    }
}
