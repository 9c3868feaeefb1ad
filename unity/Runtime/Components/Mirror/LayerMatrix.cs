using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// A copy of one of Unity's two layer collision matrices, right for the layers that shapes are on.
    /// </summary>
    internal sealed class LayerMatrix
    {
        private readonly int[] _masks = new int[32];
        private readonly bool _is2D;
        private int _rowsRead;

        public LayerMatrix(bool is2D) => _is2D = is2D;

        /// <summary>The layers that one meets. It must have been added.</summary>
        public int this[int layer] => _masks[layer];

        /// <summary>Reads a layer's row if it is new.</summary>
        public void Add(int layer)
        {
            if ((_rowsRead >> layer & 1) != 0) return;
            _rowsRead |= 1 << layer;
            _masks[layer] = ReadRow(layer, -1);
        }

        /// <summary>Reads the rows again, and returns both layers of each pair that has changed.</summary>
        /// <param name="used">The layers that shapes are on. 3D reads no others, as each pair is a call.</param>
        public int Reread(int used)
        {
            int changed = 0;
            for (int layer = 0; layer < 32; layer++)
            {
                if ((_rowsRead >> layer & 1) == 0) continue;
                // The matrix is symmetric, so the rows above have the first part of this one.
                int above = _is2D ? 0 : _rowsRead & ((1 << layer) - 1), mask = ReadRow(layer, used & ~above);
                for (int other = 0; above != 0; other++, above = (int)((uint)above >> 1))
                {
                    if ((above & 1) != 0) mask = mask & ~(1 << other) | (_masks[other] >> layer & 1) << other;
                }
                if (mask != _masks[layer]) changed |= 1 << layer | (mask ^ _masks[layer]);
                _masks[layer] = mask;
            }
            return changed;
        }

        /// <summary>Outside <paramref name="others"/>, the row may stay as it was.</summary>
        private int ReadRow(int layer, int others)
        {
#if HITPAIR_PHYSICS_2D
            if (_is2D) return Physics2D.GetLayerCollisionMask(layer);
#endif
            int mask = _masks[layer] & ~others;
            for (int other = 0; other < 32; other++)
            {
                if ((others >> other & 1) != 0 && !Physics.GetIgnoreLayerCollision(layer, other)) mask |= 1 << other;
            }
            return mask;
        }
    }
}
