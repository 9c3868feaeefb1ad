using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// The collection that a script gives for results. A list is cleared and gets them all. An array gets as many as
    /// fit, and keeps what it had after those, as with Unity's <c>NonAlloc</c> queries.
    /// </summary>
    internal struct ResultList<T>
    {
        private readonly ICollection<T> _collection;
        private readonly T[] _array;

        public ResultList(ICollection<T> results)
        {
            _collection = results ?? throw new ArgumentNullException(nameof(results));
            (_array, Count) = (results as T[], 0);
            if (_array != null) return;
            if (results.IsReadOnly)
            {
                throw new ArgumentException("It must be an array, or able to grow.", nameof(results));
            }
            results.Clear();
        }

        /// <summary>How many it has taken.</summary>
        public int Count { get; private set; }

        public void Add(T item)
        {
            if (_array == null) _collection.Add(item);
            else if (Count < _array.Length) _array[Count] = item;
            else return;
            Count++;
        }
    }
}
