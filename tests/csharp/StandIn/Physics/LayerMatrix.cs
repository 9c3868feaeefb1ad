namespace UnityEngine
{
    /// <summary>The layer collision matrix. 3D and 2D each have one, for all their physics scenes.</summary>
    internal sealed class LayerMatrix
    {
        /// <summary>For each layer, the layers that it ignores.</summary>
        private readonly int[] _ignored = new int[32];
        /// <summary>For each pair of layers, the value of <see cref="Switches"/> after it was last switched.</summary>
        private readonly int[] _switchedAt = new int[32 * 32];

        /// <summary>How many times any pair has been switched.</summary>
        public int Switches { get; private set; }

        public int Mask(int layer) => ~_ignored[layer];

        public bool Ignores(int a, int b) => (_ignored[a] >> b & 1) != 0;

        public bool WasSwitchedSince(int switches, int a, int b) => _switchedAt[32 * a + b] > switches;

        public void Ignore(int a, int b, bool ignore)
        {
            if (Ignores(a, b) == ignore) return;
            _ignored[a] ^= 1 << b;
            if (a != b) _ignored[b] ^= 1 << a;
            _switchedAt[32 * a + b] = _switchedAt[32 * b + a] = ++Switches;
        }

        /// <summary>
        /// Each side decides by the matrix and its overrides. If they differ, a side with overrides wins over one
        /// without, and then the higher priority. A tie is no contact.
        /// </summary>
        public bool Allows(Shape a, Shape b)
        {
            bool byA = Wants(a, b), byB = Wants(b, a);
            if (byA == byB) return byA;
            bool overridesA = (a.Include | a.Exclude) != 0, overridesB = (b.Include | b.Exclude) != 0;
            if (overridesA != overridesB) return overridesA ? byA : byB;
            return a.Priority != b.Priority && (a.Priority > b.Priority ? byA : byB);
        }

        private bool Wants(Shape own, Shape other) =>
            (((Mask(own.Layer) | own.Include) & ~own.Exclude) >> other.Layer & 1) != 0;
    }
}
