using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// Keeps a world's bodies in line with the participants. Changes wait for the next flush, which applies them in
    /// batches, so they can be made at any time, from a handler too.
    /// </summary>
    internal sealed class Roster<T> : IDisposable where T : class
    {
        /// <summary>By the slot that a body has as its user data.</summary>
        private readonly List<Participant<T>> _slots = new List<Participant<T>>();
        private readonly Stack<int> _freeSlots = new Stack<int>();
        private readonly List<Participant<T>> _dirty = new List<Participant<T>>();
        /// <summary>Those that have joined since the last step.</summary>
        private readonly List<Participant<T>> _newcomers = new List<Participant<T>>();
        private readonly List<Participant<T>> _batch = new List<Participant<T>>();
        private readonly List<BodyId> _gone = new List<BodyId>();
        private HitpairWorld _world;
        private BodyRecord[] _records;
        private BodyId[] _ids;

        private enum Change { Add, Teleport, Update }

        /// <summary>
        /// It is made on first use, so that a missing library is one error and not one for each shape.
        /// </summary>
        public HitpairWorld World => _world ??= new HitpairWorld();

        /// <summary>Whether a participant has left since the last flush for a step.</summary>
        public bool AnyLeft;

        /// <summary>The participant that a body's user data stands for, unless that life of it has ended.</summary>
        public Participant<T> Find(BodyId id, ulong userData)
        {
            var participant = _slots[(int)userData];
            return participant != null && participant.Id == id ? participant : null;
        }

        /// <summary>
        /// Starts a life. Until its first step the body has no path, so a pool may place it afterwards.
        /// </summary>
        public void Join(Participant<T> participant)
        {
            if (!participant.Unsettled) _newcomers.Add(participant);
            (participant.Present, participant.Unsettled) = (true, true);
            MarkChanged(participant);
        }

        public void Leave(Participant<T> participant)
        {
            participant.Present = false;
            if (participant.Id == default) return;
            _gone.Add(participant.Id);
            _freeSlots.Push(participant.Slot);
            (_slots[participant.Slot], participant.Id, AnyLeft) = (null, default, true);
        }

        public void MarkChanged(Participant<T> participant)
        {
            if (participant.Dirty || !participant.Present) return;
            participant.Dirty = true;
            _dirty.Add(participant);
        }

        /// <summary>Starts a participant's path where it is now.</summary>
        public void Teleport(Participant<T> participant)
        {
            if (!participant.Present) return;
            _batch.Clear();
            _batch.Add(participant);
            Apply(participant.Id == default ? Change.Add : Change.Teleport);
            participant.Unsettled = false;
        }

        /// <param name="forStep">Otherwise it is for a query, and new participants may yet be placed.</param>
        public void Flush(bool forStep)
        {
            if (_gone.Count > 0)
            {
                _gone.CopyTo(Growth.Ensure(ref _ids, _gone.Count));
                World.Remove(Column.Of(_ids).Take(_gone.Count));
                _gone.Clear();
            }
            if (forStep)
            {
                AnyLeft = false;
                foreach (var participant in _newcomers)
                {
                    if (participant.Unsettled) MarkChanged(participant);
                }
            }
            // In this order, none is applied twice.
            for (var change = Change.Update; change >= Change.Add; change--)
            {
                _batch.Clear();
                foreach (var participant in _dirty)
                {
                    if (participant.Present && ChangeOf(participant) == change) _batch.Add(participant);
                }
                if (_batch.Count > 0) Apply(change);
            }
            foreach (var participant in _dirty) participant.Dirty = false;
            _dirty.Clear();
            if (!forStep) return;
            foreach (var participant in _newcomers) participant.Unsettled = false;
            _newcomers.Clear();
        }

        public void Dispose() => _world?.Dispose();

        private static Change ChangeOf(Participant<T> participant) =>
            participant.Id == default ? Change.Add : participant.Unsettled ? Change.Teleport : Change.Update;

        private void Apply(Change change)
        {
            var world = World;
            var (records, ids) = (Growth.Ensure(ref _records, _batch.Count), Growth.Ensure(ref _ids, _batch.Count));
            for (int i = 0; i < _batch.Count; i++)
            {
                var participant = _batch[i];
                records[i] = participant.Describe();
                if (change == Change.Add) participant.Slot = TakeSlot(participant);
                (records[i].UserData, records[i].Owner, ids[i]) = (participant.Slot, participant.Owner, participant.Id);
            }
            var bodies = new Bodies
            {
                Count = _batch.Count,
                Positions = Column.Field(records, BodyRecord.PlacedOffset),
                Radii = Column.Field(records, BodyRecord.PlacedOffset + PlacedShape.RadiusOffset),
                HalfExtents = Column.Field(records, BodyRecord.PlacedOffset + PlacedShape.HalfExtentsOffset),
                Rotations = Column.Field(records, BodyRecord.PlacedOffset + PlacedShape.RotationOffset),
                Shapes = Column.Field(records, BodyRecord.ShapeOffset),
                Layers = Column.Field(records, BodyRecord.LayersOffset),
                Masks = Column.Field(records, BodyRecord.MaskOffset),
                Flags = Column.Field(records, BodyRecord.FlagsOffset),
                Owners = Column.Field(records, 0),
                UserData = Column.Field(records, BodyRecord.UserDataOffset),
            };
            if (change == Change.Add) world.Add(bodies, ids);
            else if (change == Change.Teleport) world.Teleport(ids, bodies);
            else world.Update(ids, bodies);
            for (int i = 0; i < _batch.Count; i++)
            {
                _batch[i].Id = ids[i];
                _batch[i].OnApplied();
            }
        }

        private int TakeSlot(Participant<T> participant)
        {
            if (_freeSlots.Count == 0)
            {
                _freeSlots.Push(_slots.Count);
                _slots.Add(null);
            }
            _slots[_freeSlots.Peek()] = participant;
            return _freeSlots.Pop();
        }
    }
}
