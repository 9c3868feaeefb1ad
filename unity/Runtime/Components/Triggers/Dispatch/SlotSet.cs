using System;
using System.Runtime.CompilerServices;

namespace Hitpair
{
    /// <summary>
    /// A set of slots, as one bit each, that lists them in ascending order. That is mostly the order of their objects
    /// in memory, so a loop over them waits far less for the CPU's cache than one in the order of events.
    /// </summary>
    internal sealed class SlotSet
    {
        private uint[] _words = new uint[2];
        private int[] _listed = new int[64];

        public bool IsEmpty
        {
            get
            {
                foreach (uint word in _words)
                {
                    if (word != 0) return false;
                }
                return true;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(int slot)
        {
            if (slot >> 5 >= _words.Length) Array.Resize(ref _words, Growth.For(slot >> 5));
            _words[slot >> 5] |= 1u << slot;
        }

        /// <summary>Empties the set into an array, which lasts until the next call, and returns their number.</summary>
        public int Take(out int[] slots)
        {
            var words = _words;
            slots = Growth.Ensure(ref _listed, 32 * words.Length);
            int count = 0;
            for (int word = 0; word < words.Length; word++)
            {
                uint bits = words[word];
                for (int slot = 32 * word; bits != 0; slot++, bits >>= 1)
                {
                    slots[count] = slot;
                    count += (int)(bits & 1);
                }
                words[word] = 0;
            }
            return count;
        }
    }
}
