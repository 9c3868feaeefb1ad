using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Jobs;

namespace Hitpair
{
    /// <summary>
    /// The transforms of a job, each with the row of the job's arrays that it belongs to. Rows have no gaps: removing
    /// one moves the last into its place, and the caller does the same with its arrays.
    /// </summary>
    /// <remarks>
    /// A transform whose row is removed stays parked here for a while, since a pooled object soon comes back. That
    /// saves two calls into the engine, and keeps the transforms in the order in which they were made, which is that of
    /// memory.
    /// </remarks>
    internal sealed class TransformTable : IDisposable
    {
        private const int InitialRoom = 256;

        /// <summary>For each transform, its row, or -1 if it is parked.</summary>
        public int[] Rows = new int[InitialRoom];

        private readonly List<Entry> _byRow = new List<Entry>(), _byPlace = new List<Entry>();
        private TransformAccessArray _transforms = new TransformAccessArray(InitialRoom);

        public int Count => _byRow.Count;

        public int CountWithParked => _byPlace.Count;

        /// <summary>The array to schedule a job on.</summary>
        public TransformAccessArray Transforms => _transforms;

        public int RowOf(Entry entry) => entry?.Table != this || entry.Place < 0 ? -1 : Rows[entry.Place];

        /// <summary>Gives a transform the next row.</summary>
        /// <param name="entry">What its user keeps of it. It is null at first, and must have no row.</param>
        /// <param name="transform">The transform.</param>
        public int Add(ref Entry entry, Transform transform)
        {
            bool isElsewhere = entry == null || (entry.Place >= 0 && entry.Table != this);
            if (isElsewhere || !ReferenceEquals(entry.Transform, transform)) entry = new Entry(transform);
            if (entry.Place < 0)
            {
                if (_byPlace.Count == Rows.Length) Array.Resize(ref Rows, _transforms.capacity = 2 * Rows.Length);
                (entry.Table, entry.Place) = (this, _byPlace.Count);
                _byPlace.Add(entry);
                _transforms.Add(transform);
            }
            _byRow.Add(entry);
            return Rows[entry.Place] = _byRow.Count - 1;
        }

        /// <summary>Returns the row that was removed, or -1 if the entry had none.</summary>
        public int Remove(Entry entry)
        {
            int row = RowOf(entry);
            if (row < 0) return row;
            Rows[Lists.RemoveBySwap(_byRow, row).Place] = row;
            Rows[entry.Place] = -1;
            return row;
        }

        /// <summary>Drops the parked transforms if they are a fifth of all. Call it in every step.</summary>
        public void Trim()
        {
            if (4 * (_byPlace.Count - Count) <= Count) return;
            for (int place = _byPlace.Count - 1; place >= 0; place--)
            {
                if (Rows[place] >= 0) continue;
                var parked = _byPlace[place];
                Rows[place] = Rows[_byPlace.Count - 1];
                Lists.RemoveBySwap(_byPlace, place).Place = place;
                parked.Place = -1;
                _transforms.RemoveAtSwapBack(place);
            }
        }

        public void Dispose() => _transforms.Dispose();

        public sealed class Entry
        {
            public readonly Transform Transform;
            public TransformTable Table;
            public int Place = -1;

            public Entry(Transform transform) => Transform = transform;
        }
    }
}
