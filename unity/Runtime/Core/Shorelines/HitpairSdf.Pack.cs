using System;
using System.Runtime.InteropServices;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>A rectangle of a field's texels.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TexelArea
    {
        /// <summary>The column and the row of its first texel, and its texels along x and z.</summary>
        public readonly int X, Z, Width, Height;
    }

    public sealed unsafe partial class HitpairSdf
    {
        /// <summary>The newest layout of a packed field. Every later release reads and writes this one too.</summary>
        public const int PackingVersion = (int)NativeMethods.HITPAIR_PACKING_VERSION;

        /// <summary>Writes the field, obstacles included, as four bytes for each of its texels.</summary>
        /// <param name="version">The layout, such as <see cref="PackingVersion"/>.</param>
        /// <param name="range">Distances are clamped to plus and minus this, in 32,767 steps each way.</param>
        /// <param name="texels">An array of <c>Color32</c>, <c>uint</c> or bytes, of exactly the field's size.</param>
        public void Pack(int version, float range, Column texels) =>
            PackChanges(version, range, 0, texels, Array.Empty<TexelArea>());

        /// <summary>
        /// As <see cref="Pack"/>, for texels that hold what that gave with the same version and range at an earlier
        /// <see cref="SdfInfo.Revision"/>. It writes only the areas that may have changed since, or all for revision 0.
        /// </summary>
        /// <returns>The number of areas. All are packed, and as many are listed as fit.</returns>
        public int PackChanges(int version, float range, ulong revision, Column texels, TexelArea[] areas)
        {
            if (areas == null) throw new ArgumentNullException(nameof(areas));
            var pins = new Pins();
            try
            {
                uint layout = Arguments.NotNegative(version, nameof(version)), total;
                var first = (byte*)pins.BindMemory(texels, 4, nameof(texels), out long bytes);
                if (bytes % 4 != 0 || texels.Type?.Size > 4 || texels.Type?.Type == typeof(float))
                {
                    throw new ArgumentException(
                        $"texels needs four bytes for each, but has {bytes} bytes of {texels.Type.Name}.",
                        nameof(texels));
                }
                fixed (TexelArea* listed = areas)
                {
                    Check(NativeMethods.hitpair_sdf_pack_changes(
                        Handle, layout, range, revision, first, (uint)(bytes / 4), (NativeTexelArea*)listed,
                        (uint)areas.Length, &total));
                }
                return (int)total;
            }
            finally
            {
                pins.Dispose();
            }
        }
    }
}
