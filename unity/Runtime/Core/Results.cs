using System;
using System.Collections;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// A view of results in a buffer that the next call of the same kind reuses. Looping over it makes no garbage.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1710", Justification = "It owns no items.")]
    public readonly struct Results<T> : IReadOnlyList<T>
    {
        private static readonly T[] Nothing = new T[1];

        private readonly T[] _items;
        private readonly int _start;

        /// <summary>A view of an array of one's own, for the calls that take results back.</summary>
        public Results(T[] items) : this(items ?? throw new ArgumentNullException(nameof(items)), 0, items.Length)
        {
        }

        internal Results(T[] items, int start, int count) => (_items, _start, Count) = (items, start, count);

        public int Count { get; }

        public T this[int index] =>
            (uint)index < (uint)Count ? _items[_start + index] : throw new ArgumentOutOfRangeException(nameof(index));

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA2225", Justification = "The constructor is that.")]
        public static implicit operator Results<T>(T[] items) => new Results<T>(items);

        /// <summary>Lets a <c>fixed</c> statement take the view.</summary>
        [System.ComponentModel.EditorBrowsable(System.ComponentModel.EditorBrowsableState.Never)]
        public ref readonly T GetPinnableReference() => ref Count > 0 ? ref _items[_start] : ref Nothing[0];

        /// <summary>A copy to keep.</summary>
        public T[] ToArray()
        {
            var copy = new T[Count];
            if (Count > 0) Array.Copy(_items, _start, copy, 0, Count);
            return copy;
        }

#if UNITY_2021_2_OR_NEWER
        public ReadOnlySpan<T> AsSpan() => new ReadOnlySpan<T>(_items, _start, Count);
#endif

        public Enumerator GetEnumerator() => new Enumerator(_items, _start, _start + Count);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            private readonly T[] _items;
            private readonly int _end;
            private int _index;

            internal Enumerator(T[] items, int start, int end) => (_items, _index, _end) = (items, start - 1, end);

            public T Current => _items[_index];

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++_index < _end;

            void IEnumerator.Reset() => throw new NotSupportedException();

            public void Dispose()
            {
            }
        }
    }
}
