using System;
using System.Runtime.InteropServices;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>What one value of a column must be.</summary>
    internal sealed class Need
    {
        public static readonly Need Byte = new Need(Scalar.Byte, 1, 1, "bytes");
        public static readonly Need Float = new Need(Scalar.Float, 1, 4, "floats");
        public static readonly Need Float2 = new Need(Scalar.Float, 2, 8, "vectors of two floats");
        public static readonly Need Float3 = new Need(Scalar.Float, 3, 12, "vectors of three floats");
        public static readonly Need Float4 = new Need(Scalar.Float, 4, 16, "vectors of four floats");
        public static readonly Need Int32 = new Need(Scalar.Int32, 1, 4, "32-bit integers");
        public static readonly Need Int64 = new Need(Scalar.Int64, 1, 8, "64-bit integers");
        public static readonly Need BodyFlags = OneOf(typeof(BodyFlags));
        public static readonly Need PropFlags = OneOf(typeof(PropFlags));
        public static readonly Need Shape = OneOf(typeof(Shape));

        public readonly Scalar Scalar;
        public readonly int Count;
        public readonly int Size;
        public readonly string Name;

        /// <summary>The one of Hitpair's enums that it takes, if any.</summary>
        public readonly Type Enum;

        private Need(Scalar scalar, int count, int size, string name, Type own = null) =>
            (Scalar, Count, Size, Name, Enum) = (scalar, count, size, name, own);

        private static Need OneOf(Type own) => new Need(Scalar.Int32, 1, 4, own.Name + " or 32-bit integers", own);
    }

    /// <summary>
    /// Checks the columns of one call against each other, and keeps their arrays in place until it is disposed.
    /// </summary>
    internal unsafe ref struct Pins
    {
        // Room for the two batches of bodies that the largest call takes.
        private fixed long _handles[28];
        private fixed long _values[2 * 28];
        private int _handleCount;
        private int _valueCount;
        private int _items;
        private string _countedBy;
        private bool _longerIsFine;

        /// <summary>The number of items in the batch. One whose columns are all repeated has one.</summary>
        public readonly uint Items => _countedBy == null ? 1 : (uint)_items;

        /// <summary>Starts a batch. Without a count, all of its columns must be as long as the first.</summary>
        public void Begin(int? count = null)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            (_items, _countedBy, _longerIsFine) = (count ?? 0, count == null ? null : "Count", count != null);
        }

        public NativeColumn Bind(in Column column, Need need, string name)
        {
            if (column.From == Column.Source.Absent) return default;
            if (column.From == Column.Source.Repeated && column.Type.Type == typeof(int) && need.Count == 1)
            {
                if (need.Scalar == Scalar.Float) return Bind(column.Widened(toFloat: true), need, name);
                if (need.Scalar == Scalar.Int64) return Bind(column.Widened(toFloat: false), need, name);
            }
            int length = Measure(column, need, name, out int stride);
            if (column.From == Column.Source.Repeated)
            {
                if (column.Taken is int repeats) Count(repeats, name);
                return Repeated(column);
            }
            if (column.Taken > length) throw Mismatch(name, length, "Take", column.Taken.Value);
            Count(column.Taken ?? length, name);
            byte* data = column.Array == null ? column.Address : Pin(column.Array) + column.Offset;
            return new NativeColumn { data = data, stride = (UIntPtr)stride };
        }

        /// <summary>A column that the library writes to, or reads as a plain array.</summary>
        public void* BindPacked(in Column column, Need need, string name)
        {
            var native = Bind(column, need, name);
            if (column.From == Column.Source.Absent || native.stride == (UIntPtr)need.Size) return native.data;
            throw new ArgumentException($"{name} must be an array of tightly packed {need.Name}.", name);
        }

        /// <summary>An array of ids, or a single one.</summary>
        public ulong* BindIds(in Column ids)
        {
            if (ids.From == Column.Source.Absent) throw new ArgumentNullException(nameof(ids));
            if (ids.From != Column.Source.Repeated) return (ulong*)BindPacked(ids, Need.Int64, nameof(ids));
            return (ulong*)Bind(ids.Take(1), Need.Int64, nameof(ids)).data;
        }

        /// <summary>An array of one of Hitpair's own structs, which the library reads or writes in place.</summary>
        public T* BindRecords<T>(in Column column, string name) where T : unmanaged
        {
            void* data = BindMemory(column, sizeof(T), name, out long bytes);
            if (column.Type != null && column.Type.Type != typeof(T))
            {
                throw new ArgumentException($"{name} needs {typeof(T).Name}, but was given {column.Type.Name}.", name);
            }
            Count((int)(bytes / sizeof(T)), name);
            return (T*)data;
        }

        /// <summary>
        /// All the bytes of an array of any blittable element, which do not count as a column of the batch. A pointer
        /// without a type has values of <paramref name="size"/> bytes.
        /// </summary>
        public void* BindMemory(in Column column, int size, string name, out long bytes)
        {
            if (column.From == Column.Source.Absent) throw new ArgumentNullException(name);
            bool spaced = column.Stride != 0 && column.Stride != size;
            if (column.From == Column.Source.Repeated || column.From == Column.Source.Field || spaced)
            {
                throw new ArgumentException($"{name} must be a tightly packed array.", name);
            }
            if (column.Taken > column.Length) throw Mismatch(name, column.Length, "Take", column.Taken.Value);
            bytes = (long)(column.Taken ?? column.Length) * (column.Type?.Size ?? size);
            return column.Array == null ? column.Address : Pin(column.Array);
        }

        /// <summary>Keeps an array of any blittable element, and of any rank, in place.</summary>
        public byte* Pin(Array array) => (byte*)Hold(array, GCHandleType.Pinned).AddrOfPinnedObject();

        public void Dispose()
        {
            while (_handleCount > 0) GCHandle.FromIntPtr((IntPtr)_handles[--_handleCount]).Free();
        }

        private static int Measure(in Column column, Need need, string name, out int stride)
        {
            var type = column.Type;
            stride = type?.Size ?? (column.Stride == 0 ? need.Size : column.Stride);
            if (column.From == Column.Source.Pointer) return column.Length;
            if (column.From == Column.Source.Field)
            {
                if (column.Offset <= type.Size - need.Size) return column.Length;
                throw new ArgumentException(
                    $"{name} needs {need.Size} bytes at offset {column.Offset}, but {type.Name} has {type.Size}.",
                    name);
            }
            if (type.StartsWith(need.Scalar, need.Count) && (!type.IsOwnEnum || type.Type == need.Enum))
            {
                if (type.Size == need.Size || (need.Count > 1 && type.Size > need.Size)) return column.Length;
                if (type.IsPrimitive && column.From == Column.Source.Elements)
                {
                    stride = need.Size;
                    if (column.Length % need.Count == 0) return column.Length / need.Count;
                    throw new ArgumentException($"{name} has {column.Length} floats, but needs {need.Name}.", name);
                }
            }
            throw new ArgumentException($"{name} needs {need.Name}, but was given {type.Name}.", name);
        }

        private GCHandle Hold(Array array, GCHandleType type)
        {
            var handle = GCHandle.Alloc(array, type);
            _handles[_handleCount++] = GCHandle.ToIntPtr(handle).ToInt64();
            return handle;
        }

        private void Count(int length, string name)
        {
            if (_countedBy == null) (_items, _countedBy) = (length, name);
            if (length < _items || (length > _items && !_longerIsFine))
            {
                throw Mismatch(name, length, _countedBy, _items);
            }
        }

        private static ArgumentException Mismatch(string name, int length, string other, int expected) =>
            new ArgumentException($"{name} has {length} values, but {other} has {expected}.", name);

        private NativeColumn Repeated(Column column)
        {
            // It is a geometry, which must outlast the call.
            if (column.Array != null) Hold(column.Array, GCHandleType.Normal);
            // A ref struct lives on the stack, so its address outlasts the fixed statement.
            fixed (long* value = &_values[2 * _valueCount++])
            {
                (value[0], value[1]) = (column.Value[0], column.Value[1]);
                return new NativeColumn { data = value, stride = (UIntPtr)(void*)-1 };
            }
        }
    }
}
