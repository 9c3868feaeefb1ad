using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Looks in each step for what Unity does not announce about the shapes that are not static. A trigger may cost two
    /// calls into the engine. The first reads its layer. The second reads whether its body is on or, if it has no body
    /// and touches something, how many components it has.
    /// </summary>
    /// <remarks>
    /// What that leaves out is read before each Enter, and for some shapes in each step, in turn. Those that touch
    /// something have turns of their own, so that the rest of a large scene never makes them wait.
    /// </remarks>
    internal sealed class WatchList
    {
        public const int TurnsPerStep = 64;

        private Entry[] _entries = new Entry[64];
        private int _count, _nextTouching, _nextIdle;

        /// <summary>When a step counts a shape's components, and reads its parents'.</summary>
        public enum Counting : byte { Never, WhileTouching, Always }

        public void Set(MirroredShape shape, bool hasSwitches, Counting counting)
        {
            if (shape.WatchedPlace < 0) shape.WatchedPlace = _count++;
            if (_count > _entries.Length) Array.Resize(ref _entries, Growth.For(_count));
            ref var entry = ref _entries[shape.WatchedPlace];
            (entry.Shape, entry.Object) = (shape, shape.Object);
            (entry.Layer, entry.Slot) = (shape.Filter.Layer, shape.Slot);
            (entry.HasSwitches, entry.Counting, entry.HasBody) = (hasSwitches, counting, shape.Body.Exists);
            (entry.ComponentCount, entry.ParentsHash) = (shape.Around.ComponentCount, shape.Around.ParentsHash);
            (entry.Hash, entry.Siblings) = (shape.Around.WholeHash, shape.Around.Siblings);
            entry.Parent = counting == Counting.Never ? null : shape.ParentWatch;
        }

        public void SetSlot(MirroredShape shape)
        {
            if (shape.WatchedPlace >= 0) _entries[shape.WatchedPlace].Slot = shape.Slot;
        }

        /// <summary>Its entry stays for a while without an object, since a pooled shape soon comes back.</summary>
        public void Remove(MirroredShape shape)
        {
            if (shape.WatchedPlace >= 0) _entries[shape.WatchedPlace].Object = null;
        }

        /// <summary>Adds the shapes that are on some layers to a list.</summary>
        public void ListOn(int layers, List<MirroredShape> shapes)
        {
            for (int i = 0; i < _count; i++)
            {
                ref var entry = ref _entries[i];
                if ((layers >> entry.Layer & 1) != 0 && entry.Object is object) shapes.Add(entry.Shape);
            }
        }

        /// <summary>Marks the shapes that must be read again.</summary>
        /// <param name="overlapCounts">By slot.</param>
        /// <param name="look">The number of this look at the scene.</param>
        /// <param name="readsScenes">Whether a shape may have moved to a scene with other physics.</param>
        public void MarkChanges(int[] overlapCounts, long look, bool readsScenes)
        {
            var (entries, parked) = (_entries, 0);
            int touchingTurns = TurnsPerStep, idleTurns = TurnsPerStep;
            int firstTouching = _nextTouching, firstIdle = _nextIdle;
            _nextTouching = _nextIdle = 0;
            for (int i = 0, count = _count; i < count; i++)
            {
                ref var entry = ref entries[i];
                var target = entry.Object;
                if (target is null)
                {
                    parked++;
                    continue;
                }
                bool isTouching = entry.Slot >= 0 && overlapCounts[entry.Slot] > 0;
                bool changed = !target || target.layer != entry.Layer
                    || (entry.HasSwitches && entry.Shape.HaveSwitchesChanged())
                    || (readsScenes && entry.Shape.HasLeftItsSpace());
                bool hasTurn = isTouching
                    ? touchingTurns > 0 && i >= firstTouching
                    : idleTurns > 0 && i >= firstIdle && entry.HasBody;
                if (!changed && hasTurn)
                {
                    changed = entry.Shape.HaveSurroundingsChanged(look);
                    if (isTouching && --touchingTurns == 0) _nextTouching = i + 1;
                    if (!isTouching && --idleTurns == 0) _nextIdle = i + 1;
                }
                else if (!changed && entry.Counting > (isTouching ? Counting.Never : Counting.WhileTouching))
                {
                    changed = Surroundings.AnyDestroyed(entry.Siblings) || (entry.Parent == null
                        ? Surroundings.CountComponents(target) != entry.ComponentCount
                        : entry.Parent.HasChanged(target, entry.ComponentCount, entry.ParentsHash, entry.Hash, look));
                }
                if (changed) entry.Shape.MarkChanged();
            }
            if (5 * parked > _count) DropParked();
        }

        private void DropParked()
        {
            int kept = 0;
            for (int i = 0; i < _count; i++)
            {
                _entries[i].Shape.WatchedPlace = _entries[i].Object is null ? -1 : kept;
                if (_entries[i].Object is object) _entries[kept++] = _entries[i];
            }
            Array.Clear(_entries, kept, _count - kept);
            _count = kept;
        }

        /// <summary>
        /// All that a step needs of a shape that has not changed, so that it stays in the CPU's cache.
        /// </summary>
        private struct Entry
        {
            public GameObject Object;
            public MirroredShape Shape;
            public ParentWatch Parent;
            public Component[] Siblings;
            public int Layer, Slot, ComponentCount, ParentsHash, Hash;
            public Counting Counting;
            public bool HasSwitches, HasBody;
        }
    }
}
