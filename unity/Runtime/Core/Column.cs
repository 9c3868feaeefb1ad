using System;

namespace Hitpair
{
    /// <summary>
    /// One value per item: an array, one field of an array of structs, unmanaged memory, or a single value for all.
    /// Arrays and single numbers convert to it by themselves. The default is an absent column.
    /// </summary>
    /// <remarks>
    /// Where vectors are needed, the array may be of any blittable struct that starts with enough floats, such as
    /// <c>Vector3</c>, <c>float4</c> or <c>Quaternion</c>, or a flat <c>float[]</c>. Nothing is copied or kept.
    /// </remarks>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA2225", Justification = "Of and Repeat are those.")]
    public unsafe struct Column
    {
        internal enum Source : byte { Absent, Elements, Field, Pointer, Repeated }

        internal Source From;
        internal Array Array;
        internal ElementType Type;
        internal byte* Address;
        internal int Offset;
        internal int Stride;
        internal int Length;
        internal int? Taken;
        internal fixed long Value[2];

        /// <summary>The elements of an array. A null array is an absent column.</summary>
        public static Column Of(Array array)
        {
            if (array == null) return default;
            var type = ElementType.Of(array.GetType());
            return new Column { From = Source.Elements, Array = array, Type = type, Length = array.Length };
        }

        /// <summary>The field that starts <paramref name="offset"/> bytes into each record.</summary>
        public static Column Field<T>(T[] records, int offset) where T : unmanaged
        {
            if (records == null) throw new ArgumentNullException(nameof(records));
            if (offset < 0) throw new ArgumentOutOfRangeException(nameof(offset), offset, "It is negative.");
            var column = Of(records);
            (column.From, column.Offset) = (Source.Field, offset);
            return column;
        }

        /// <summary>Values in memory that stays in place during the call that uses them.</summary>
        /// <param name="data">The first value.</param>
        /// <param name="count">The number of values.</param>
        /// <param name="stride">Bytes from one value to the next, or 0 if they are tightly packed.</param>
        public static Column FromPointer(IntPtr data, int count, int stride = 0)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            if (stride < 0) throw new ArgumentOutOfRangeException(nameof(stride), stride, "It is negative.");
            if (data == IntPtr.Zero && count > 0) throw new ArgumentNullException(nameof(data));
            return new Column { From = Source.Pointer, Address = (byte*)data, Length = count, Stride = stride };
        }

        /// <summary>As the other overload, for elements whose type can be checked.</summary>
        public static Column FromPointer<T>(T* data, int count) where T : unmanaged
        {
            var column = FromPointer((IntPtr)data, count);
            (column.From, column.Type) = (Source.Elements, ElementType.Of(typeof(T[])));
            return column;
        }

        /// <summary>The same value, of up to 16 bytes, for every item.</summary>
        public static Column Repeat<T>(T value) where T : unmanaged
        {
            if (sizeof(T) > 16)
            {
                throw new ArgumentException($"{typeof(T).Name} is larger than 16 bytes.", nameof(value));
            }
            var column = new Column { From = Source.Repeated, Type = ElementType.Of(typeof(T[])) };
            Buffer.MemoryCopy(&value, column.Value, 16, sizeof(T));
            return column;
        }

        /// <summary>
        /// Only the first <paramref name="count"/> items, as for a pooled array that is partly in use.
        /// </summary>
        public readonly Column Take(int count)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            var column = this;
            column.Taken = count;
            return column;
        }

        /// <summary>A repeated int as a float or a long, as C# itself would convert it.</summary>
        internal readonly Column Widened(bool toFloat)
        {
            var column = this;
            int value = *(int*)column.Value;
            column = toFloat ? Repeat((float)value) : Repeat((long)value);
            column.Taken = Taken;
            return column;
        }

        public static implicit operator Column(Array array) => Of(array);
        public static implicit operator Column(float value) => Repeat(value);
        public static implicit operator Column(int value) => Repeat(value);
        public static implicit operator Column(uint value) => Repeat(value);
        public static implicit operator Column(long value) => Repeat(value);
        public static implicit operator Column(ulong value) => Repeat(value);
        public static implicit operator Column(BodyId value) => Repeat(value);
        public static implicit operator Column(BodyFlags value) => Repeat(value);
        public static implicit operator Column(PropFlags value) => Repeat(value);
        public static implicit operator Column(Shape value) => Repeat(value);
        public static implicit operator Column(GeometryId value) => Repeat(value);
    }
}
