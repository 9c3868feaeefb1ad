using System;
using Hitpair.Native;

namespace Hitpair
{
    // The ways to make a field, and to keep a window up to date.
    public sealed unsafe partial class HitpairSdf
    {
        private enum Source { Distances, Heights, Mask, Packed }

        /// <summary>Copies distances that are already known.</summary>
        public static HitpairSdf FromDistances(in SampleGrid distances) => From(Source.Distances, distances);

        /// <summary>
        /// A field with one texel for each height. Land is strictly above the sea level, and each texel holds its exact
        /// distance to the marching-squares contour. Without any shore, that is plus or minus the grid's diagonal.
        /// </summary>
        public static HitpairSdf FromHeights(in SampleGrid heights, float seaLevel, SdfOptions options = default) =>
            From(Source.Heights, heights, seaLevel, options);

        /// <summary>Has land wherever a sample is not 0, and the shore halfway between samples.</summary>
        public static HitpairSdf FromMask(in SampleGrid mask, SdfOptions options = default) =>
            From(Source.Mask, mask, 0, options);

        /// <summary>
        /// Reads texels of <see cref="GridFormat.Rgba32"/> that <see cref="Pack"/> or a shader wrote. Only the
        /// distances are read, since a field's normals are their gradient.
        /// </summary>
        public static HitpairSdf FromPacked(in SampleGrid texels, int version, float range) =>
            From(Source.Packed, texels, range, default, Arguments.NotNegative(version, nameof(version)));

        /// <summary>
        /// A field of a fixed size that <see cref="Follow"/> moves over a terrain. Until its first rebuild ends, every
        /// position is outside it and aground.
        /// </summary>
        public static HitpairSdf CreateWindow(WindowOptions options = default)
        {
            HitpairLibrary.EnsureLoaded();
            var native = options.ToNative();
            ulong handle;
            HitpairLibrary.Check(NativeMethods.hitpair_sdf_create_window(&native, &handle));
            return new HitpairSdf(handle);
        }

        /// <summary>
        /// For a window, in every frame. It starts a rebuild around the focus (x, z) when that has left the middle
        /// ninth of the window, or when the sea level or a tile within reach has changed. The old field answers until
        /// the 32nd call after that. Where there is no tile, there is sea.
        /// </summary>
        /// <remarks>
        /// With <paramref name="now"/> it returns with the field up to date, as for the first frame or a teleport.
        /// </remarks>
        public void Follow(HitpairTerrain terrain, float x, float z, float seaLevel, bool now = false)
        {
            if (terrain == null) throw new ArgumentNullException(nameof(terrain));
            uint flags = now ? NativeMethods.HITPAIR_FOLLOW_NOW : 0;
            Check(NativeMethods.hitpair_sdf_follow(Handle, terrain.Handle, x, z, seaLevel, flags));
            GC.KeepAlive(terrain);
        }

        /// <summary>The number is the sea level for heights, and the range for packed texels.</summary>
        private static HitpairSdf From(
            Source source, in SampleGrid samples, float number = 0, SdfOptions options = default, uint version = 0)
        {
            HitpairLibrary.EnsureLoaded();
            var pins = new Pins();
            try
            {
                var grid = samples.Bind(ref pins);
                var native = options.ToNative();
                ulong handle;
                HitpairLibrary.Check(source switch
                {
                    Source.Distances => NativeMethods.hitpair_sdf_from_distances(&grid, &handle),
                    Source.Heights => NativeMethods.hitpair_sdf_from_heights(&grid, number, &native, &handle),
                    Source.Mask => NativeMethods.hitpair_sdf_from_mask(&grid, &native, &handle),
                    _ => NativeMethods.hitpair_sdf_from_packed(&grid, version, number, &handle),
                });
                return new HitpairSdf(handle);
            }
            finally
            {
                pins.Dispose();
            }
        }
    }
}
