using System;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Samples over the XZ plane, row by row. Row 0 has the lowest z.</summary>
    public struct SampleGrid
    {
        /// <summary>The world position of the first sample.</summary>
        public float OriginX, OriginZ;
        /// <summary>The distance between samples. It starts as 1.</summary>
        public float SpacingX, SpacingZ;

        private readonly Column _samples;
        private readonly int _width;
        private readonly int _height;

        /// <summary>Width samples along x by height along z, from a <c>float[]</c> or a pointer.</summary>
        public SampleGrid(Column samples, int width, int height) : this()
        {
            if (width < 1) throw new ArgumentOutOfRangeException(nameof(width), width, "It must be at least 1.");
            if (height < 1) throw new ArgumentOutOfRangeException(nameof(height), height, "It must be at least 1.");
            (_samples, _width, _height, SpacingX, SpacingZ) = (samples, width, height, 1, 1);
        }

        /// <summary>Samples indexed [z, x], as <c>TerrainData.GetHeights</c> returns them.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "CA1814", Justification = "Unity's type.")]
        public SampleGrid(float[,] samples)
            : this(samples ?? throw new ArgumentNullException(nameof(samples)), samples.GetLength(1),
                samples.GetLength(0))
        {
        }

        internal readonly unsafe NativeGrid Bind(ref Pins pins)
        {
            pins.Begin();
            void* data = pins.BindPacked(_samples, Need.Float, "samples");
            if (data != null && pins.Items != (long)_width * _height)
            {
                throw new ArgumentException($"The grid has {pins.Items} samples, which is not {_width} x {_height}.");
            }
            return new NativeGrid
            {
                struct_size = (uint)sizeof(NativeGrid),
                format = NativeMethods.HITPAIR_FORMAT_F32,
                width = (uint)_width,
                height = (uint)_height,
                data = data,
                origin_x = OriginX,
                origin_z = OriginZ,
                spacing_x = SpacingX,
                spacing_z = SpacingZ,
            };
        }
    }
}
