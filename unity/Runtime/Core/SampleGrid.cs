using System;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>How one sample of a <see cref="SampleGrid"/> is stored.</summary>
    public enum GridFormat : uint
    {
        /// <summary>A <c>float</c>.</summary>
        F32 = NativeMethods.HITPAIR_FORMAT_F32,
        /// <summary>A <c>ushort</c>, as in Unity's RAW exports.</summary>
        U16 = NativeMethods.HITPAIR_FORMAT_U16,
        /// <summary>A <c>byte</c>.</summary>
        U8 = NativeMethods.HITPAIR_FORMAT_U8,
        /// <summary>A <c>short</c>, as in SRTM files. -32768 is no data, and is filled in.</summary>
        I16 = NativeMethods.HITPAIR_FORMAT_I16,
        /// <summary>The four bytes of a packed field, as in a <c>Color32</c>.</summary>
        Rgba32 = NativeMethods.HITPAIR_FORMAT_RGBA32,
    }

    /// <summary>
    /// Samples over the XZ plane, row by row. Row 0 has the lowest z. The calls that take a grid copy what they need.
    /// </summary>
    public struct SampleGrid
    {
        /// <summary>The world position of the sample with the lowest x and z.</summary>
        public float OriginX, OriginZ;
        /// <summary>The distance between samples. It starts as 1.</summary>
        public float SpacingX, SpacingZ;
        /// <summary>A sample stands for its stored value times the scale, plus the offset. A scale of 0 is 1.</summary>
        public float Scale, Offset;
        /// <summary>Whether a sample's most significant byte is first.</summary>
        public bool BigEndian;
        /// <summary>Whether the first row in memory has the highest z, as in an image or an SRTM file.</summary>
        public bool Flipped;
        /// <summary>Whether a NaN is no data and is filled in, as -32768 in a <c>short</c> always is.</summary>
        public bool Voids;
        /// <summary>
        /// Bytes from one sample to the next, as for the first channel of a texture, and from one row to the next. 0 is
        /// tightly packed. With either, the array may be longer than the grid.
        /// </summary>
        public int SampleStride, RowStride;

        private readonly Column _samples;
        private readonly GridFormat _format;
        private readonly int _width;
        private readonly int _height;

        /// <summary>
        /// Width samples along x by height along z, from an array of <c>float</c>, <c>ushort</c>, <c>short</c>,
        /// <c>byte</c> or <c>Color32</c>. A pointer without a type is to floats.
        /// </summary>
        public SampleGrid(Column samples, int width, int height) : this(samples, width, height, FormatOf(samples.Type))
        {
        }

        /// <summary>Reads the memory of any array in this format, as for the bytes of a file.</summary>
        public SampleGrid(Column samples, int width, int height, GridFormat format) : this()
        {
            if (width < 1) throw new ArgumentOutOfRangeException(nameof(width), width, "It must be at least 1.");
            if (height < 1) throw new ArgumentOutOfRangeException(nameof(height), height, "It must be at least 1.");
            if (format > GridFormat.Rgba32) throw new ArgumentOutOfRangeException(nameof(format));
            (_samples, _width, _height, _format) = (samples, width, height, format);
            SpacingX = SpacingZ = Scale = 1;
        }

        /// <summary>A rectangular array indexed [z, x], as <c>TerrainData.GetHeights</c> returns.</summary>
        public SampleGrid(Array samples) : this(samples, Side(samples, 1), Side(samples, 0))
        {
        }

        /// <summary>From the first sample to the last, along x and z.</summary>
        internal readonly Float3 Size => new Float3(SpacingX * (_width - 1), 0, SpacingZ * (_height - 1));

        internal readonly unsafe NativeGrid Bind(ref Pins pins)
        {
            int size = _format == GridFormat.U8 ? 1 : _format == GridFormat.U16 || _format == GridFormat.I16 ? 2 : 4;
            void* data = pins.BindMemory(_samples, size, "samples", out long bytes);
            CheckLength(bytes, size);
            return new NativeGrid
            {
                struct_size = (uint)sizeof(NativeGrid),
                format = (uint)_format,
                width = (uint)_width,
                height = (uint)_height,
                data = data,
                row_stride = (UIntPtr)RowStride,
                origin_x = OriginX,
                origin_z = OriginZ,
                spacing_x = SpacingX,
                spacing_z = SpacingZ,
                flags = (BigEndian ? NativeMethods.HITPAIR_GRID_BIG_ENDIAN : 0)
                    | (Flipped ? NativeMethods.HITPAIR_GRID_FLIPPED : 0)
                    | (Voids ? NativeMethods.HITPAIR_GRID_VOIDS : 0),
                sample_stride = (uint)SampleStride,
                scale = Scale,
                offset = Offset,
            };
        }

        /// <summary>The library cannot know where an array ends.</summary>
        private readonly void CheckLength(long bytes, int size)
        {
            uint sampleStride = Arguments.NotNegative(SampleStride, nameof(SampleStride));
            uint rowStride = Arguments.NotNegative(RowStride, nameof(RowStride));
            // A double cannot overflow here, and is exact for every length that an array can have.
            double step = sampleStride == 0 ? size : (double)sampleStride;
            double needed = (rowStride == 0 ? step * _width : rowStride) * (_height - 1) + step * (_width - 1) + size;
            if (bytes == needed || (bytes > needed && (sampleStride | rowStride) != 0)) return;
            throw new ArgumentException(
                $"The grid has {bytes} bytes, but {_width} x {_height} samples of {_format} take {needed}.");
        }

        private static int Side(Array samples, int dimension)
        {
            if (samples == null) throw new ArgumentNullException(nameof(samples));
            if (samples.Rank == 2) return samples.GetLength(dimension);
            throw new ArgumentException("Without a width and a height, it needs two dimensions.", nameof(samples));
        }

        private static GridFormat FormatOf(ElementType element)
        {
            if (element == null || element.Type == typeof(float)) return GridFormat.F32;
            if (element.Type == typeof(ushort)) return GridFormat.U16;
            if (element.Type == typeof(short)) return GridFormat.I16;
            if (element.Type == typeof(byte)) return GridFormat.U8;
            if (element.IsColor) return GridFormat.Rgba32;
            throw new ArgumentException(
                $"A grid needs float, ushort, short, byte or Color32, or a format, but was given {element.Name}.");
        }
    }
}
