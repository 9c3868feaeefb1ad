using System;
using System.Runtime.CompilerServices;

namespace Hitpair
{
    /// <summary>
    /// A hash table from two numbers to a value. Unlike a <c>Dictionary</c> in Unity's class library, it lets a value
    /// be changed in place, and has no gaps between its entries: a removal moves the last one.
    /// </summary>
    internal sealed class PairTable<TValue> where TValue : struct
    {
        private const int InitialBits = 6;

        /// <summary>The first <see cref="Count"/> are in use. An addition may replace the array.</summary>
        public Entry[] Entries = new Entry[1 << InitialBits];
        public int Count;

        /// <summary>The heads of the chains. Like <see cref="Entry.Next"/>, each is a place plus 1, or 0.</summary>
        private int[] _buckets = new int[1 << InitialBits];
        private int _shift = 32 - InitialBits;

        /// <summary>The place of an entry, or -1.</summary>
        public int Find(int a, int b)
        {
            int place = _buckets[Bucket(a, b)] - 1;
            while (place >= 0 && (Entries[place].A != a || Entries[place].B != b)) place = Entries[place].Next - 1;
            return place;
        }

        /// <summary>Adds an entry that is not there yet, with the default value, and returns its place.</summary>
        public int Add(int a, int b)
        {
            if (Count == Entries.Length) Array.Resize(ref Entries, Count + Count / 2);
            if (Count == _buckets.Length) Rehash();
            Entries[Count].A = a;
            Entries[Count].B = b;
            Link(Count);
            return Count++;
        }

        public void RemoveAt(int place)
        {
            LinkTo(place) = Entries[place].Next;
            if (place != --Count)
            {
                LinkTo(Count) = place + 1;
                // Without a JIT, Mono compiles an assignment here so that its collector misses the value's references.
                Array.Copy(Entries, Count, Entries, place, 1);
            }
            Entries[Count].Value = default;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Bucket(int a, int b) => (int)(unchecked((uint)a * 0x9e3779b1 + (uint)b * 0x85ebca77) >> _shift);

        private void Link(int place)
        {
            ref int head = ref _buckets[Bucket(Entries[place].A, Entries[place].B)];
            Entries[place].Next = head;
            head = place + 1;
        }

        /// <summary>The link that leads to an entry.</summary>
        private ref int LinkTo(int place)
        {
            ref int link = ref _buckets[Bucket(Entries[place].A, Entries[place].B)];
            while (link != place + 1) link = ref Entries[link - 1].Next;
            return ref link;
        }

        private void Rehash()
        {
            _buckets = new int[2 * _buckets.Length];
            _shift--;
            for (int place = 0; place < Count; place++) Link(place);
        }

        public struct Entry
        {
            public int A, B, Next;
            public TValue Value;
        }
    }
}
