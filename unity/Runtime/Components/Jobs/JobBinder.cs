using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;

namespace Hitpair
{
    /// <summary>
    /// What <see cref="Pins"/> is on the main thread: it checks the columns of one call against each other, and points
    /// the native structs at them. It throws nothing, and keeps the first fault as its status. It must stay where it is
    /// until the call is over.
    /// </summary>
    internal unsafe struct JobBinder
    {
        public HitpairStatus Status;
        /// <summary>Whether the call takes 2D vectors and angles.</summary>
        public bool Takes2D;
        /// <summary>
        /// Whether it checks only lengths and types, since an earlier job may still be writing the arrays.
        /// </summary>
        public bool OnlyChecks;
        /// <summary>With a <see cref="PartLength"/> above 0, it binds only that many items, from this one on.</summary>
        public int PartStart, PartLength;

        /// <summary>The repeated values, of 16 bytes each. The largest call has two batches of 13 columns.</summary>
        private fixed long _values[2 * 2 * 13];
        private int _valueCount, _items;
        private bool _isCounted, _longerIsFine;

        public readonly bool HasFailed => Status != HitpairStatus.Ok;

        /// <summary>The number of items in the batch. One whose columns are all repeated has one.</summary>
        public readonly uint Items => (uint)(PartLength > 0 ? PartLength : _isCounted ? _items : 1);

        /// <summary>Starts a batch. Without a count, all of its columns must be as long as the first.</summary>
        public void Begin(int? count)
        {
            _isCounted = _longerIsFine = count.HasValue;
            _items = (int)NotNegative(count.GetValueOrDefault());
        }

        public void Require(in JobColumn column) =>
            Demand(column.From != JobColumn.Source.Absent, HitpairStatus.InvalidArgument);

        public uint NotNegative(int value)
        {
            Demand(value >= 0, HitpairStatus.InvalidArgument);
            return value < 0 ? 0 : (uint)value;
        }

        public NativeColumn Bind(in JobColumn column, Need need)
        {
            NativeColumn native;
            Bind(column, need, &native);
            return native;
        }

        public void Bind(in JobColumn column, Need need, NativeColumn* native)
        {
            *native = default;
            if (column.From == JobColumn.Source.Absent) return;
            bool is2D = need == Need.Float3 && Is2D(column);
            Demand(Takes2D || !is2D, HitpairStatus.MismatchedArrays);
            if (column.From == JobColumn.Source.Repeated) BindRepeated(column, is2D ? Need.Float2 : need, native);
            else BindArray(column, is2D ? Need.Float2 : need, native);
            if (is2D) Strides.Mark2D(native);
        }

        /// <summary>Binds angles in place of the rotations, which must have been bound.</summary>
        public void BindAngles(in JobColumn angles, NativeColumn* rotations)
        {
            if (angles.From == JobColumn.Source.Absent) return;
            Demand(Takes2D && *(void**)&rotations->stride == null, HitpairStatus.InvalidArgument);
            Bind(angles, Need.Float, rotations);
            Strides.Mark2D(rotations);
        }

        /// <summary>An array of ids, or a single one.</summary>
        public ulong* BindIds(in JobColumn ids)
        {
            Require(ids);
            if (ids.From == JobColumn.Source.Repeated) Count(1);
            Demand(ids.ElementSize == sizeof(ulong), HitpairStatus.MismatchedArrays);
            return (ulong*)Bind(ids, Need.Int64).data;
        }

        /// <summary>An array that gets one result of this size for each item. It may be the default.</summary>
        public void* BindResults<T>(NativeArray<T> results, int size) where T : unmanaged
        {
            if (!results.IsCreated) return null;
            Demand(sizeof(T) == size, HitpairStatus.MismatchedArrays);
            Count(results.Length);
            return OnlyChecks ? null : results.GetUnsafePtr();
        }

        /// <summary>Returns where to write the moves, and sets the 2D flag if each has two floats.</summary>
        public float* BindMoves(NativeArray<byte> moves, int size, NativeSeparation* separation)
        {
            Demand(moves.IsCreated, HitpairStatus.InvalidArgument);
            if (size == sizeof(float)) size = 12;
            Demand((size == 8 || size == 12) && moves.Length % size == 0, HitpairStatus.MismatchedArrays);
            if (size == 8) separation->flags |= NativeMethods.HITPAIR_SEPARATION_2D;
            Count(moves.Length / size);
            return OnlyChecks || HasFailed ? null : (float*)moves.GetUnsafePtr();
        }

        public void RequireRoom(int length, long needed) => Demand(length >= needed, HitpairStatus.TooLittleRoom);

        private static bool Is2D(in JobColumn column) =>
            column.Is2D || (column.From != JobColumn.Source.Field && column.ElementSize == 8 && !column.IsInt);

        /// <summary>Whether an element has the needed type. Only a vector or a field may be in a larger one.</summary>
        private static bool Suits(in JobColumn column, Need need)
        {
            int size = need.Size();
            if (column.From == JobColumn.Source.Field)
            {
                return column.Offset >= 0 && column.Offset <= column.ElementSize - size;
            }
            bool isFloat = need.Scalar() == Scalar.Float;
            bool isOfKind = column.LeadingFloats < 0
                || (isFloat ? column.LeadingFloats >= need.Count() : column.LeadingFloats == 0);
            return isOfKind && (column.ElementSize == size || (need.Count() > 1 && column.ElementSize > size));
        }

        private void BindArray(in JobColumn column, Need need, NativeColumn* native)
        {
            int stride = column.ElementSize, length = column.Length;
            bool isFlat = column.From == JobColumn.Source.Elements && stride == 4 && need.Count() > 1;
            if (isFlat)
            {
                Demand(column.LeadingFloats != 0 && length % need.Count() == 0, HitpairStatus.MismatchedArrays);
                stride = need.Size();
                length /= need.Count();
            }
            Demand(isFlat || Suits(column, need), HitpairStatus.MismatchedArrays);
            Count(length);
            Strides.Set(native, stride);
            if (OnlyChecks) return;
            native->data = (byte*)column.Bytes.GetUnsafeReadOnlyPtr() + column.Offset + (long)PartStart * stride;
        }

        private void BindRepeated(in JobColumn column, Need need, NativeColumn* native)
        {
            bool suits = column.IsInt ? need.Count() == 1 : column.ElementSize <= 16 && Suits(column, need);
            Demand(suits, HitpairStatus.MismatchedArrays);
            fixed (long* values = _values)
            {
                long* value = values + 2 * _valueCount++;
                value[0] = column.Low;
                value[1] = column.High;
                if (column.IsInt && need == Need.Float) *(float*)value = column.Low;
                native->data = value;
            }
            Strides.Repeat(native);
        }

        private void Count(int length)
        {
            if (!_isCounted) _items = length;
            _isCounted = true;
            Demand(length == _items || (length > _items && _longerIsFine), HitpairStatus.MismatchedArrays);
        }

        private void Demand(bool condition, HitpairStatus otherwise)
        {
            if (!condition && !HasFailed) Status = otherwise;
        }
    }
}
