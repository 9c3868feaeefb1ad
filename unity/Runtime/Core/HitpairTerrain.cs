using Hitpair.Native;

namespace Hitpair
{
    /// <summary>A height field of any size, made of tiles that can come and go as a world streams.</summary>
    /// <remarks>
    /// Neighbouring tiles share their border samples, as Unity's terrains do. Where tiles overlap, the highest counts.
    /// </remarks>
    public sealed unsafe partial class HitpairTerrain : HitpairObject
    {
        public HitpairTerrain() : base(Create())
        {
        }

        /// <summary>
        /// Copies at least 2 x 2 heights as the tile with this key, which is any number, in place of the one that had
        /// it. The new tile has no holes.
        /// </summary>
        public void SetTile(ulong key, in SampleGrid heights)
        {
            var pins = new Pins();
            try
            {
                var grid = heights.Bind(ref pins);
                Check(NativeMethods.hitpair_terrain_set_tile(Handle, key, &grid));
            }
            finally
            {
                pins.Dispose();
            }
        }

        /// <summary>Removes the tile with this key, if there is one.</summary>
        public void RemoveTile(ulong key)
        {
            if (!IsRetired) Check(NativeMethods.hitpair_terrain_remove_tile(Handle, key));
        }

        /// <summary>Makes a point the origin, by subtracting it from the position of every tile.</summary>
        public void ShiftOrigin(Float3 newOrigin) =>
            Check(NativeMethods.hitpair_terrain_shift_origin(Handle, newOrigin.X, newOrigin.Y, newOrigin.Z));

        private protected override int Destroy(ulong handle) => NativeMethods.hitpair_terrain_destroy(handle);

        private static ulong Create()
        {
            HitpairLibrary.EnsureLoaded();
            ulong handle;
            HitpairLibrary.Check(NativeMethods.hitpair_terrain_create(&handle));
            return handle;
        }
    }
}
