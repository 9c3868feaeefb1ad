using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// Keeps a world's bodies in line with the shapes. Changes wait for the next flush, which applies them in batches,
    /// so they can be made at any time, from a handler too.
    /// </summary>
    /// <remarks>
    /// The body of a shape that leaves is removed only just before the next step. Until then it is hidden from queries,
    /// and the world can still say what it overlapped and where it hit.
    /// </remarks>
    internal sealed class BodyRegistry<T> : IDisposable where T : class
    {
        /// <summary>By slot. A flush may replace these arrays.</summary>
        public Body<T>[] Bodies = new Body<T>[64];
        public BodyOrigin<T>[] Origins = new BodyOrigin<T>[64];

        private readonly Stack<int> _freeSlots = new Stack<int>();
        /// <summary>The slots of bodies that have left: since the last flush, then hidden, then removed.</summary>
        private readonly List<int> _left = new List<int>(), _hidden = new List<int>(), _removed = new List<int>();
        private readonly List<BodySource<T>> _dirty = new List<BodySource<T>>();
        /// <summary>Those that have joined since the last step.</summary>
        private readonly List<BodySource<T>> _newcomers = new List<BodySource<T>>();
        private readonly List<BodySource<T>> _batch = new List<BodySource<T>>();
        private HitpairWorld _world;
        private BodyRecord[] _records;
        private BodyId[] _ids;
        private int _slotCount;

        private enum Change { Add, Teleport, Update }

        /// <summary>It is made on first use, so that a missing library is one error, not one for each shape.</summary>
        public HitpairWorld World => _world ??= new HitpairWorld();

        /// <summary>How many steps have begun.</summary>
        public long StepCount { get; private set; }

        public bool WasStepped(int slot) => Origins[slot].AddedAfter < StepCount;

        /// <summary>Gives a shape a new body at the next flush.</summary>
        /// <param name="source">The shape.</param>
        /// <param name="isNew">It has no path until its first step, so that a pool may place it afterwards.</param>
        public void Join(BodySource<T> source, bool isNew)
        {
            if (isNew && !source.IsNew) _newcomers.Add(source);
            (source.IsPresent, source.IsNew) = (true, isNew);
            MarkChanged(source);
        }

        public void Leave(BodySource<T> source)
        {
            source.IsPresent = false;
            if (source.Id == default) return;
            ref var body = ref Bodies[source.Slot];
            body.OwnListeners?.Slots.Clear();
            if (body.OwnersListeners != null)
            {
                int place = Origins[source.Slot].PlaceInOwner;
                Origins[Lists.RemoveBySwap(body.OwnersListeners.Slots, place)].PlaceInOwner = place;
            }
            if (WasStepped(source.Slot)) (source.FormerId, source.FormerSlot) = (source.Id, source.Slot);
            (body.IsPresent, source.Id) = (false, default);
            _left.Add(source.Slot);
        }

        public void MarkChanged(BodySource<T> source)
        {
            if (source.IsDirty || !source.IsPresent) return;
            source.IsDirty = true;
            _dirty.Add(source);
        }

        /// <summary>Starts a shape's path where it is now.</summary>
        public void Teleport(BodySource<T> source)
        {
            if (!source.IsPresent) return;
            _batch.Clear();
            _batch.Add(source);
            Apply(source.Id == default ? Change.Add : Change.Teleport);
            source.IsNew = false;
        }

        /// <summary>Keeps two shapes from pairing until <see cref="StopIgnoring"/>, or lets them again.</summary>
        public void Ignore(BodySource<T> first, BodySource<T> second, bool ignore)
        {
            if (first.Id != default && second.Id != default) World.Ignore(first.Id, second.Id, ignore);
            if (ignore)
            {
                (first.Ignored ??= new HashSet<BodySource<T>>()).Add(second);
                (second.Ignored ??= new HashSet<BodySource<T>>()).Add(first);
            }
            else
            {
                first.Ignored?.Remove(second);
                second.Ignored?.Remove(first);
            }
        }

        /// <summary>Forgets what a shape that has left was to ignore.</summary>
        public static void StopIgnoring(BodySource<T> source)
        {
            if (source.Ignored == null) return;
            foreach (var other in source.Ignored)
            {
                if (other != source) other.Ignored.Remove(source);
            }
            source.Ignored.Clear();
        }

        /// <summary>Applies the changes for a query. New shapes may yet be placed.</summary>
        public void Flush()
        {
            HideLeavers();
            ApplyChanges();
        }

        /// <summary>Applies the changes for a step, which <see cref="EndStep"/> follows if it succeeds.</summary>
        public void BeginStep()
        {
            Move(_left, _hidden);
            if (_hidden.Count > 0) World.Remove(IdsOf(_hidden));
            foreach (int slot in _hidden) Origins[slot].Source.FormerId = default;
            Move(_hidden, _removed);

            foreach (var source in _newcomers)
            {
                if (source.IsNew) MarkChanged(source);
            }
            ApplyChanges();
            foreach (var source in _newcomers) source.IsNew = false;
            _newcomers.Clear();
            StepCount++;
        }

        /// <summary>Frees the slots of the removed bodies, whose Exits have now been delivered.</summary>
        public void EndStep()
        {
            foreach (int slot in _removed) Free(slot);
            _removed.Clear();
        }

        /// <summary>Hides the bodies that have left. One that was in no step goes at once.</summary>
        public void HideLeavers()
        {
            if (_left.Count == 0) return;
            World.Update(IdsOf(_left), new Bodies { Layers = 0 });
            foreach (int slot in _left)
            {
                if (WasStepped(slot))
                {
                    _hidden.Add(slot);
                    continue;
                }
                World.Remove(Origins[slot].Id);
                Free(slot);
            }
            _left.Clear();
        }

        /// <summary>Moves the new bodies that a query has added to where their shapes have since been put.</summary>
        public void PlaceNewcomers()
        {
            foreach (var source in _newcomers)
            {
                if (source.IsNew && source.Id != default) MarkChanged(source);
            }
            ApplyChanges();
        }

        public void Dispose() => _world?.Dispose();

        private static Change ChangeOf(BodySource<T> source) =>
            source.Id == default ? Change.Add : source.IsNew ? Change.Teleport : Change.Update;

        private static void Move(List<int> from, List<int> to)
        {
            foreach (int slot in from) to.Add(slot);
            from.Clear();
        }

        private Column IdsOf(List<int> slots)
        {
            var ids = Growth.Ensure(ref _ids, slots.Count);
            for (int i = 0; i < slots.Count; i++) ids[i] = Origins[slots[i]].Id;
            return Column.Of(ids).Take(slots.Count);
        }

        private void Free(int slot)
        {
            (Bodies[slot], Origins[slot]) = (default, default);
            _freeSlots.Push(slot);
        }

        private void ApplyChanges()
        {
            // In this order, none is applied twice.
            for (var change = Change.Update; change >= Change.Add && _dirty.Count > 0; change--)
            {
                _batch.Clear();
                foreach (var source in _dirty)
                {
                    if (source.IsPresent && ChangeOf(source) == change) _batch.Add(source);
                }
                if (_batch.Count > 0) Apply(change);
            }
            foreach (var source in _dirty) source.IsDirty = false;
            _dirty.Clear();
        }

        private void Apply(Change change)
        {
            var world = World;
            var (records, ids) = (Growth.Ensure(ref _records, _batch.Count), Growth.Ensure(ref _ids, _batch.Count));
            for (int i = 0; i < _batch.Count; i++)
            {
                var source = _batch[i];
                source.Describe(ref records[i]);
                if (change == Change.Add) source.Slot = _freeSlots.Count > 0 ? _freeSlots.Pop() : _slotCount++;
                (records[i].UserData, records[i].Owner, ids[i]) = (source.Slot, source.Owner, source.Id);
            }
            var bodies = BodyRecord.Columns(records, _batch.Count);
            if (change == Change.Add) world.Add(bodies, ids);
            else if (change == Change.Teleport) world.Teleport(ids, bodies);
            else world.Update(ids, bodies);
            for (int i = 0; i < _batch.Count; i++)
            {
                if (change == Change.Add) Admit(_batch[i], ids[i]);
                _batch[i].OnApplied(change != Change.Update);
            }
        }

        private void Admit(BodySource<T> source, BodyId id)
        {
            if (_slotCount > Bodies.Length)
            {
                Array.Resize(ref Bodies, Growth.For(_slotCount));
                Array.Resize(ref Origins, Bodies.Length);
            }
            ref var origin = ref Origins[source.Slot];
            (origin.Source, origin.AddedAfter, origin.Id, source.Id) = (source, StepCount, id, id);
            origin.PlaceInOwner = source.OwnersListeners?.Slots.Count ?? 0;
            ref var body = ref Bodies[source.Slot];
            (body.Shape, body.IsPresent) = (source.Shape, true);
            (body.OwnListeners, body.OwnersListeners) = (source.OwnListeners, source.OwnersListeners);
            (body.OncePerOwner, body.Party) = (source.OncePerOwner, source.Owner > 0 ? source.Owner : ~source.Slot);
            // Overlaps that are merged must be counted in and out, whoever listens.
            body.Interest = (body.OwnListeners?.EverWanted ?? Interest.None)
                | (body.OwnersListeners?.EverWanted ?? Interest.None)
                | (body.OncePerOwner ? Interest.Enter | Interest.Exit : Interest.None);
            body.OwnListeners?.Slots.Add(source.Slot);
            body.OwnersListeners?.Slots.Add(source.Slot);
            if (source.Ignored == null) return;
            foreach (var other in source.Ignored)
            {
                if (other.Id != default && other != source) World.Ignore(id, other.Id);
            }
        }
    }
}
