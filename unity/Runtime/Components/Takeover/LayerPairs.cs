using System;

namespace Hitpair
{
    /// <summary>A set of unordered pairs of layers, as a mask of partners for each layer.</summary>
    internal sealed class LayerPairs
    {
        public const int Count = 32;

        /// <summary>These two are never changed.</summary>
        public static readonly LayerPairs None = new LayerPairs(), All = new LayerPairs(~0);

        public readonly int[] Masks = new int[Count];

        public LayerPairs(int everyMask = 0)
        {
            for (int layer = 0; layer < Count; layer++) Masks[layer] = everyMask;
        }

        /// <summary>The layers that are in any pair.</summary>
        public int Layers
        {
            get
            {
                int layers = 0;
                foreach (int mask in Masks) layers |= mask;
                return layers;
            }
        }

        public bool this[int first, int second]
        {
            get => (Masks[first] >> second & 1) != 0;
            set
            {
                Masks[first] = value ? Masks[first] | 1 << second : Masks[first] & ~(1 << second);
                Masks[second] = value ? Masks[second] | 1 << first : Masks[second] & ~(1 << first);
            }
        }

        /// <summary>Adds the pairs of stored masks, which may be missing, too few or not symmetric.</summary>
        public void Add(int[] masks)
        {
            for (int first = 0; first < Math.Min(Count, masks?.Length ?? 0); first++)
            {
                for (int second = 0; second < Count; second++) this[first, second] |= (masks[first] >> second & 1) != 0;
            }
        }

        /// <summary>Each pair once, with the lower layer first. It is safe to change the set meanwhile.</summary>
        public Enumerator GetEnumerator() => new Enumerator(Masks);

        public struct Enumerator
        {
            private readonly int[] _masks;
            private int _first, _second;

            public Enumerator(int[] masks) => (_masks, _first, _second) = (masks, 0, -1);

            public (int First, int Second) Current => (_first, _second);

            public bool MoveNext()
            {
                for (; _first < Count; _second = _first++)
                {
                    while (++_second < Count && (uint)_masks[_first] >> _second != 0)
                    {
                        if ((_masks[_first] >> _second & 1) != 0) return true;
                    }
                }
                return false;
            }
        }
    }
}
