using Hitpair.Native;

namespace Hitpair
{
    /// <summary>The ground under or over a position.</summary>
    public readonly struct GroundSample
    {
        /// <summary>Minus infinity where there is no ground: in a hole, beyond every tile, or at a NaN.</summary>
        public readonly float Height;
        /// <summary>The unit normal of the triangle, or zero where there is no ground.</summary>
        public readonly Float3 Normal;

        internal GroundSample(float height, Float3 normal) => (Height, Normal) = (height, normal);
    }

    // Any number of threads may ask at once. A hit's user data is the tile's key. Masks and owners play no part.
    public sealed unsafe partial class HitpairTerrain
    {
        /// <summary>Replaces the holes of a tile. A tile that is set anew has none.</summary>
        /// <param name="key">The tile's key.</param>
        /// <param name="surface">
        /// One value for each cell, as from <c>TerrainData.GetHoles</c>: indexed [z, x], and false for a hole. With
        /// null, the tile has no holes.
        /// </param>
        public void SetHoles(ulong key, bool[,] surface)
        {
            uint width = (uint)(surface?.GetLength(1) ?? 0), height = (uint)(surface?.GetLength(0) ?? 0);
            fixed (bool* cells = surface)
            {
                Check(NativeMethods.hitpair_terrain_set_holes(Handle, key, (byte*)cells, width, height));
            }
        }

        /// <summary>Samples one position. A batch costs much less for each.</summary>
        public GroundSample Sample(float x, float z)
        {
            Float3 position = new Float3(x, 0, z), normal;
            var column = new NativeColumn { data = &position };
            float height;
            Check(NativeMethods.hitpair_terrain_sample(Handle, &column, 1, &height, (float*)&normal));
            return new GroundSample(height, normal);
        }

        /// <summary>Samples a batch into arrays of the same length.</summary>
        /// <param name="positions">An array of <c>Vector3</c> or the like. Their y is ignored.</param>
        /// <param name="heights">A <c>float[]</c>, which gets minus infinity where there is no ground.</param>
        /// <param name="normals">If given, an array of <c>Vector3</c> or the like for the normals.</param>
        public void Sample(Column positions, Column heights, Column normals = default)
        {
            var pins = new Pins();
            try
            {
                var at = pins.Bind(positions, Need.Float3, nameof(positions));
                var toHeights = (float*)pins.BindPacked(heights, Need.Float, nameof(heights));
                var toNormals = (float*)pins.BindPacked(normals, Need.Float3, nameof(normals));
                Check(NativeMethods.hitpair_terrain_sample(Handle, &at, pins.Items, toHeights, toNormals));
            }
            finally
            {
                pins.Dispose();
            }
        }

        /// <summary>
        /// Moves each query's shape along its direction, and finds where it first touches the ground, if it
        /// does. One that starts touching the ground or under it hits at distance 0, unless it has
        /// <see cref="Queries.SkipInside"/> or <see cref="Queries.SkipLeaving"/>.
        /// </summary>
        /// <returns>The number of hits, of which as many are written as fit.</returns>
        public int Cast(in Queries queries, Hit[] hits) => Ask(QueryKind.TerrainCast, queries, 0, hits);

        /// <summary>
        /// Finds the deepest contact of each query's shape that touches the ground or is under it. A hit's normal leads
        /// out, and its distance is minus the depth. With <see cref="Queries.SkipInside"/>, a body that is wholly under
        /// the surface, as in a cave, has none.
        /// </summary>
        /// <returns>The number of hits, of which as many are written as fit.</returns>
        public int Contacts(in Queries queries, Hit[] hits) => Ask(QueryKind.TerrainContacts, queries, 0, hits);
    }
}
