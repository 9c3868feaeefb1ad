using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Settings for building a field. Each one's zero is its default.</summary>
    public struct SdfOptions
    {
        /// <summary>Distances stop at plus and minus this, which also makes the build quicker. 0 is no cap.</summary>
        public float MaxDistance;
        /// <summary>As in <see cref="HitpairOptions"/>.</summary>
        public int Threads;

        internal readonly unsafe NativeSdfOptions ToNative() => new NativeSdfOptions
        {
            struct_size = (uint)sizeof(NativeSdfOptions),
            threads = Arguments.NotNegative(Threads, nameof(Threads)),
            max_distance = MaxDistance,
        };
    }

    /// <summary>Settings of a window. Each one's zero is its default.</summary>
    public struct WindowOptions
    {
        /// <summary>Texels along each side, from 16 to 8,192. 0 is 1,024.</summary>
        public int Size;
        /// <summary>
        /// The distance between texels. With 0 there is one on each sample of the finest tile, which keeps the shore
        /// exact. Otherwise the heights are resampled, and an islet between texels is lost.
        /// </summary>
        public float Spacing;
        /// <summary>
        /// Distances stop at plus and minus this, and land counts for this far beyond the window. 0 is an eighth of the
        /// window's shorter side.
        /// </summary>
        public float MaxDistance;
        /// <summary>1 rebuilds on the calling thread, in slices. Any other number uses a thread of its own.</summary>
        public int Threads;

        internal readonly unsafe NativeWindowOptions ToNative() => new NativeWindowOptions
        {
            struct_size = (uint)sizeof(NativeWindowOptions),
            threads = Arguments.NotNegative(Threads, nameof(Threads)),
            size = Arguments.NotNegative(Size, nameof(Size)),
            spacing = Spacing,
            max_distance = MaxDistance,
        };
    }
}
