using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>The layer collision matrix and the ignored pairs of colliders. 3D and 2D each have their own.</summary>
    internal sealed class PairFilter
    {
        /// <summary>For each layer, the layers that it ignores.</summary>
        private readonly int[] _ignoredLayers = new int[32];
        private readonly HashSet<long> _ignoredPairs = new HashSet<long>();

        public int Mask(int layer) => ~_ignoredLayers[layer];

        public bool Ignores(int a, int b) => (_ignoredLayers[a] >> b & 1) != 0;

        public void Ignore(int a, int b, bool ignore)
        {
            if (Ignores(a, b) == ignore) return;
            _ignoredLayers[a] ^= 1 << b;
            if (a != b) _ignoredLayers[b] ^= 1 << a;
        }

        public bool Ignores(Component a, Component b) => _ignoredPairs.Contains(Key(a, b));

        public void Ignore(Component a, Component b, bool ignore)
        {
            if (ignore) _ignoredPairs.Add(Key(a, b));
            else _ignoredPairs.Remove(Key(a, b));
        }

        private static long Key(Component a, Component b) => a.Id <= b.Id ? (long)a.Id << 32 | (uint)b.Id : Key(b, a);
    }
}
