namespace Hitpair.Examples
{
    /// <summary>
    /// What a script does without Hitpair: test every pair, first by bounding boxes and then exactly.
    /// </summary>
    internal sealed class AllPairs
    {
        private readonly Vector3[] _low;
        private readonly Vector3[] _high;

        public AllPairs(int count) => (_low, _high) = (new Vector3[count], new Vector3[count]);

        /// <summary>The loop as it is usually written, reading both boxes from fields for every pair.</summary>
        public int Find(Vector3[] positions, float[] radii, int[] hits)
        {
            Bound(positions, radii);
            int found = 0;
            for (int a = 0; a < positions.Length; a++)
            {
                for (int b = a + 1; b < positions.Length; b++)
                {
                    if (_high[a].X < _low[b].X || _low[a].X > _high[b].X) continue;
                    if (_high[a].Y < _low[b].Y || _low[a].Y > _high[b].Y) continue;
                    if (_high[a].Z < _low[b].Z || _low[a].Z > _high[b].Z) continue;
                    found += Hit(positions, radii, hits, a, b);
                }
            }
            return found;
        }

        /// <summary>
        /// The same loop with the arrays and the outer box in locals, which Mono does not do by itself.
        /// </summary>
        public int FindTuned(Vector3[] positions, float[] radii, int[] hits)
        {
            Bound(positions, radii);
            Vector3[] low = _low, high = _high;
            int found = 0;
            for (int a = 0; a < positions.Length; a++)
            {
                Vector3 from = low[a], to = high[a];
                for (int b = a + 1; b < positions.Length; b++)
                {
                    if (to.X < low[b].X || from.X > high[b].X || to.Y < low[b].Y || from.Y > high[b].Y) continue;
                    if (to.Z < low[b].Z || from.Z > high[b].Z) continue;
                    found += Hit(positions, radii, hits, a, b);
                }
            }
            return found;
        }

        private void Bound(Vector3[] positions, float[] radii)
        {
            for (int i = 0; i < positions.Length; i++)
            {
                // A little wide, so that rounding drops no pair that the exact test accepts.
                var (p, r) = (positions[i], radii[i] * 1.0001f);
                _low[i] = new Vector3(p.X - r, p.Y - r, p.Z - r);
                _high[i] = new Vector3(p.X + r, p.Y + r, p.Z + r);
            }
        }

        private static int Hit(Vector3[] positions, float[] radii, int[] hits, int a, int b)
        {
            if (!Touch(positions[a], positions[b], radii[a] + radii[b])) return 0;
            hits[a]++;
            hits[b]++;
            return 1;
        }

        // The casts round each step to a float, which C# does not otherwise promise.
        private static bool Touch(Vector3 p, Vector3 q, float reach)
        {
            float dx = (float)(p.X - q.X), dy = (float)(p.Y - q.Y), dz = (float)(p.Z - q.Z);
            return (float)((float)((float)(dx * dx) + (float)(dy * dy)) + (float)(dz * dz)) <= (float)(reach * reach);
        }
    }
}
