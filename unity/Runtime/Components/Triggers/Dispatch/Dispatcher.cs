using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// Turns a world's events into calls on listeners: Exits, then Enters, then Stays. Whatever handlers do meanwhile,
    /// a listener hears one Exit for each Enter.
    /// </summary>
    /// <remarks>
    /// The world pairs each Enter with an Exit and knows every overlap, so no overlap is kept here. Only the exception
    /// is: an Enter that was dropped because a handler had disabled a shape, whose Exit must be dropped too.
    ///
    /// An event has four hearers, numbered from 0: the own listeners and the owner's of one body, and then those of the
    /// other. A handler may cause a flush, which may replace the array of bodies, so no reference into it outlives a
    /// call.
    /// </remarks>
    internal sealed unsafe class Dispatcher<T> : IDisposable where T : class
    {
        private const int AllHearers = 15;

        public readonly BodyRegistry<T> Registry = new BodyRegistry<T>();
        public readonly StayDispatcher<T> Stays;

        private readonly UnmanagedBuffer<EventDetail> _enters = new UnmanagedBuffer<EventDetail>();
        private readonly UnmanagedBuffer<EventDetail> _exits = new UnmanagedBuffer<EventDetail>();
        /// <summary>By the slots of an Enter of the last step, a bit for each hearer that was not told.</summary>
        private readonly PairTable<int> _dropped = new PairTable<int>();
        private readonly SlotSet _involved = new SlotSet();
        private readonly DeferredExits<T> _deferred = new DeferredExits<T>();
        private readonly MergedOverlaps<T> _merged;
        private readonly PendingEvents _pending = new PendingEvents();
        /// <summary>By slot, the first of its Exits in <see cref="_queued"/>. It is all zeros between steps.</summary>
        private int[] _firstQueued;
        private QueuedExit[] _queued;
        private int _lastNumber;

        public Dispatcher()
        {
            _merged = new MergedOverlaps<T>(_deferred);
            Stays = new StayDispatcher<T>(Registry, _merged);
        }

        /// <summary>A number for a new <see cref="ListenerSet{T}"/>.</summary>
        public int NextNumber() => _lastNumber = _lastNumber % int.MaxValue + 1;

        /// <summary>Says which events a set has listeners for. It can be called at any time.</summary>
        public void SetWanted(ListenerSet<T> listeners, Interest wanted)
        {
            var added = wanted & ~listeners.Wanted;
            (listeners.Wanted, listeners.EverWanted) = (wanted, listeners.EverWanted | wanted);
            if (added == Interest.None) return;
            foreach (int slot in listeners.Slots)
            {
                Registry.Bodies[slot].Interest |= added;
                if ((added & Interest.Stay) != 0) Stays.List(slot);
            }
        }

        /// <summary>Has the Exits that listeners missed while inactive delivered first in the next dispatch.</summary>
        public void Resume(ListenerSet<T> listeners) => _deferred.Resume(listeners);

        /// <summary>Delivers the events of a step that succeeded.</summary>
        public void Dispatch()
        {
            int enters = _enters.Read(Registry.World, EventKind.Enter);
            int exits = _exits.Read(Registry.World, EventKind.Exit);
            bool anyQueued = QueueExits(exits);
            _pending.Begin(_enters.Items, enters, _exits.Items, exits);
            _deferred.Deliver();
            for (int i = 0; i < enters && !_merged.IsEmpty; i++) MarkRejoining(_enters.Items + i);
            if (anyQueued) DeliverExits();
            (_pending.ExitSlot, _pending.ExitPlace) = (int.MaxValue, -1);
            DeliverEnters(enters);
            _pending.End();
            _merged.EndThoseThatDidNotRejoin();
            Stays.Deliver();
            Registry.EndStep();
        }

        /// <summary>How many overlaps of a shape have had their Enter, and not their Exit.</summary>
        public int CountOverlaps(BodySource<T> source)
        {
            if (source.SteppedId == default) return 0;
            int slot = source.SteppedSlot, count = Registry.World.OverlapUserDataOf(source.SteppedId).Count;
            return count - Registry.Origins[slot].UnheardEnters + _pending.Balance(slot, Registry.Bodies.Length);
        }

        /// <summary>Replaces the contents of a list with the slots of the other bodies of those overlaps.</summary>
        public void ListOverlaps(BodySource<T> source, List<int> others)
        {
            others.Clear();
            if (source.SteppedId == default) return;
            int slot = source.SteppedSlot;
            bool anyUnheard = Registry.Origins[slot].UnheardEnters > 0;
            foreach (ulong other in Registry.World.OverlapUserDataOf(source.SteppedId))
            {
                if (anyUnheard && (IsUnheard(slot, (int)other) || IsUnheard((int)other, slot))) continue;
                others.Add((int)other);
            }
            _pending.Undo(slot, Registry.Bodies.Length, others);
        }

        public void Dispose()
        {
            _enters.Dispose();
            _exits.Dispose();
            Stays.Dispose();
            Registry.Dispose();
        }

        private void MarkRejoining(EventDetail* enter)
        {
            int a = (int)enter->UserDataA, b = (int)enter->UserDataB;
            _merged.MarkRejoining(Registry.Bodies[a], Registry.Bodies[b].Party);
            _merged.MarkRejoining(Registry.Bodies[b], Registry.Bodies[a].Party);
        }

        private bool IsUnheard(int a, int b) =>
            _dropped.Find(a, b) is int place && place >= 0 && _dropped.Entries[place].Value == AllHearers;

        /// <summary>
        /// A script may have been added at any time, by an earlier handler too, so each side is searched for listeners
        /// just before it is told. That is dear in the order of events, and most Enters of a crowd have no listener.
        /// Those at the end of the step have no order among themselves, so they count as its first, and their bodies
        /// are searched together beforehand.
        /// </summary>
        private void DeliverEnters(int count)
        {
            int timed = 0;
            while (timed < count && _enters.Items[timed].Time < 1) Enter(timed++, mayPassOver: false);
            FindListenersOfSilent(_enters.Items + timed, _enters.Items + count);
            for (int place = timed; place < count; place++) Enter(place, mayPassOver: true);
        }

        private void FindListenersOfSilent(EventDetail* first, EventDetail* end)
        {
            if (first == end) return;
            var (bodies, step) = (Registry.Bodies, Registry.StepCount);
            for (var enter = first; enter < end; enter++)
            {
                int a = (int)enter->UserDataA, b = (int)enter->UserDataB;
                if (((bodies[a].Interest | bodies[b].Interest) & Interest.Enter) != 0) continue;
                _involved.Add(a);
                _involved.Add(b);
            }
            for (int i = 0, count = _involved.Take(out int[] slots); i < count; i++)
            {
                ref var body = ref bodies[slots[i]];
                if (!body.IsPresent) continue;
                body.OwnListeners.FindListeners();
                if (body.OwnersListeners == null || body.OwnersListeners.SearchedInStep == step) continue;
                body.OwnersListeners.SearchedInStep = step;
                body.OwnersListeners.FindListeners();
            }
        }

        private void Enter(int place, bool mayPassOver)
        {
            var bodies = Registry.Bodies;
            var detail = _enters.Items + place;
            int a = (int)detail->UserDataA, b = (int)detail->UserDataB, dropped = AllHearers;
            var interest = bodies[a].Interest | bodies[b].Interest;
            _pending.EnterPlace = place;
            if (bodies[a].IsPresent && bodies[b].IsPresent)
            {
                if (mayPassOver && (interest & Interest.Enter) == 0)
                {
                    if ((bodies[a].Interest & Interest.Stay) != 0) Stays.List(a);
                    if ((bodies[b].Interest & Interest.Stay) != 0) Stays.List(b);
                    return;
                }
                // Both are told, even if the first one's handler disables itself: a bullet's target must hear of it.
                dropped = Enter(a, b, detail->Time) | Enter(b, a, detail->Time) << 2;
            }
            if (dropped == 0) return;
            int entry = _dropped.Add(a, b);
            _dropped.Entries[entry].Value = dropped;
            if (dropped == AllHearers) CountUnheard(a, b, 1);
        }

        private void CountUnheard(int a, int b, int change)
        {
            Registry.Origins[a].UnheardEnters += change;
            Registry.Origins[b].UnheardEnters += change;
        }

        /// <summary>Tells one side, and returns a bit for each of its two hearers that could not be told.</summary>
        private int Enter(int self, int other, float time)
        {
            ref var body = ref Registry.Bodies[self];
            var owners = body.OwnersListeners;
            if (body.IsPresent) body.OwnListeners.FindListeners();
            if (body.IsPresent) owners?.FindListeners();
            if ((body.Interest & Interest.Stay) != 0) Stays.List(self);
            if ((body.Interest & Interest.Enter) == 0 && body.IsPresent) return 0;
            int dropped = Enter(body.OwnListeners, self, other, time) ? 0 : 1;
            return owners == null || Enter(owners, self, other, time) ? dropped : dropped | 2;
        }

        private bool Enter(ListenerSet<T> listeners, int self, int other, float time)
        {
            var bodies = Registry.Bodies;
            ref var body = ref bodies[self];
            if (!body.IsPresent && !listeners.IsActive) return false;
            if (body.OncePerOwner && !_merged.Add(listeners, body.Shape, bodies[other].Shape, bodies[other].Party))
            {
                return true;
            }
            if ((listeners.Wanted & Interest.Enter) != 0) listeners.Enter(body.Shape, bodies[other].Shape, time);
            return true;
        }

        /// <summary>The two sides of an Exit are independent, so each body hears all of its own in a row.</summary>
        private bool QueueExits(int exits)
        {
            var (bodies, anyQueued) = (Registry.Bodies, false);
            for (int place = 0; place < exits; place++)
            {
                var exit = _exits.Items + place;
                int a = (int)exit->UserDataA, b = (int)exit->UserDataB, dropped = 0;
                int entry = exit->Reason == ExitReason.Removed ? _dropped.Find(a, b) : -1;
                if (entry >= 0)
                {
                    dropped = _dropped.Entries[entry].Value;
                    _dropped.RemoveAt(entry);
                }
                if (dropped == AllHearers)
                {
                    CountUnheard(a, b, -1);
                    *exit = default;
                    continue;
                }
                if (((bodies[a].Interest | bodies[b].Interest) & Interest.Exit) == 0) continue;
                if (!anyQueued) Reserve(exits);
                anyQueued = true;
                Queue(2 * place + 1, a, b, exit->Reason, dropped);
                Queue(2 * place + 2, b, a, exit->Reason, dropped >> 2);
            }
            return anyQueued;
        }

        private void DeliverExits()
        {
            var bodies = Registry.Bodies;
            for (int i = 0, count = _involved.Take(out int[] slots); i < count; i++)
            {
                int self = _pending.ExitSlot = slots[i];
                var (own, owners) = (bodies[self].OwnListeners, bodies[self].OwnersListeners);
                for (int next = _firstQueued[self]; next != 0; next = _queued[next].Next)
                {
                    ref var exit = ref _queued[next];
                    _pending.ExitPlace = (next - 1) >> 1;
                    if ((exit.Dropped & 1) == 0) Exit(own, self, exit.Other, exit.Reason);
                    if ((exit.Dropped & 2) == 0 && owners != null) Exit(owners, self, exit.Other, exit.Reason);
                }
                _firstQueued[self] = 0;
            }
        }

        private void Reserve(int exits)
        {
            Growth.Ensure(ref _firstQueued, Registry.Bodies.Length);
            Growth.Ensure(ref _queued, 2L * exits + 1);
        }

        private void Queue(int place, int self, int other, ExitReason reason, int dropped)
        {
            if ((Registry.Bodies[self].Interest & Interest.Exit) == 0) return;
            ref var exit = ref _queued[place];
            exit.Next = _firstQueued[self];
            exit.Other = other;
            exit.Reason = reason;
            exit.Dropped = dropped;
            _firstQueued[self] = place;
            _involved.Add(self);
        }

        private void Exit(ListenerSet<T> listeners, int self, int other, ExitReason reason)
        {
            var bodies = Registry.Bodies;
            ref var body = ref bodies[self];
            if (body.OncePerOwner) _merged.Remove(listeners, body.IsPresent, bodies[other].Party, reason);
            else if (!body.IsPresent) _deferred.TellOrDefer(listeners, body.Shape, bodies[other].Shape, reason);
            else listeners.Exit(body.Shape, bodies[other].Shape, reason);
        }

        /// <summary>One side of an Exit, in a list that ends with a <see cref="Next"/> of 0.</summary>
        private struct QueuedExit
        {
            public int Next, Other, Dropped;
            public ExitReason Reason;
        }
    }
}
