using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Unity.Collections
{
    public enum Allocator { TempJob, Persistent }
    public enum NativeArrayOptions { UninitializedMemory, ClearMemory }
    public sealed class ReadOnlyAttribute : Attribute { }

    public unsafe struct NativeArray<T> : IDisposable where T : unmanaged
    {
        internal T* Data;

        public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory)
        {
            Data = (T*)Marshal.AllocHGlobal(length * sizeof(T) + 1);
            Length = length;
            for (int i = 0; i < length; i++) Data[i] = default;
            Headless.Allocations++;
        }

        public NativeArray(T[] items, Allocator allocator) : this(items.Length, allocator)
        {
            for (int i = 0; i < Length; i++) Data[i] = items[i];
        }

        private NativeArray(void* data, int length)
        {
            Data = (T*)data;
            Length = length;
        }

        public int Length { get; }
        public bool IsCreated => Data != null;

        public T this[int index] { get => Data[Checked(index)]; set => Data[Checked(index)] = value; }

        public static void Copy(NativeArray<T> from, NativeArray<T> to, int length)
        {
            for (int i = 0; i < length; i++) to[i] = from[i];
        }

        public void Dispose()
        {
            Marshal.FreeHGlobal(IsCreated ? (IntPtr)Data : throw new ObjectDisposedException("NativeArray"));
            Data = null;
            Headless.Allocations--;
        }

        internal NativeArray<TOther> As<TOther>() where TOther : unmanaged =>
            new NativeArray<TOther>(Data, Length * sizeof(T) / sizeof(TOther));

        internal void CopyBytes(byte[] to) => Marshal.Copy((IntPtr)Data, to, 0, Length * sizeof(T));

        private int Checked(int index) =>
            (uint)index < (uint)Length && Data != null ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public sealed class NativeDisableUnsafePtrRestrictionAttribute : Attribute { }

    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> array) where T : unmanaged =>
            array.IsCreated ? array.Data : throw new ObjectDisposedException("NativeArray");

        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> array) where T : unmanaged =>
            array.GetUnsafePtr();
    }
}

// Jobs run at once, on the calling thread.
namespace Unity.Jobs
{
    public interface IJob { void Execute(); }

    public struct JobHandle { public void Complete() { } }

    public static class IJobExtensions
    {
        public static JobHandle Schedule<T>(this T job) where T : struct, IJob
        {
            job.Execute();
            return default;
        }
    }
}

namespace UnityEngine.Jobs
{
    public interface IJobParallelForTransform { void Execute(int index, TransformAccess transform); }

    public struct TransformAccess
    {
        internal Transform Target;

        public bool isValid => Target;
        public Matrix4x4 localToWorldMatrix => Target.ToWorld;
        public Quaternion rotation => Target.WorldRotation;
    }

    public struct TransformAccessArray : IDisposable
    {
        /// <summary>How many transforms jobs have read.</summary>
        public static int Reads;

        internal List<Transform> Items;

        public TransformAccessArray(int capacity)
        {
            Items = new List<Transform>(capacity);
            Headless.Allocations++;
        }

        public int capacity { get => Items.Capacity; set => Items.Capacity = value; }

        public void Add(Transform transform) => Items.Add(transform);

        public void RemoveAtSwapBack(int index)
        {
            Items[index] = Items[Items.Count - 1];
            Items.RemoveAt(Items.Count - 1);
        }

        public void Dispose()
        {
            Items = null;
            Headless.Allocations--;
        }
    }

    public static class IJobParallelForTransformExtensions
    {
        public static Unity.Jobs.JobHandle ScheduleReadOnly<T>(
            this T job, TransformAccessArray transforms, int batchSize)
            where T : struct, IJobParallelForTransform
        {
            for (int i = 0; i < transforms.Items.Count; i++)
            {
                job.Execute(i, new TransformAccess { Target = transforms.Items[i] });
            }
            TransformAccessArray.Reads += transforms.Items.Count;
            return default;
        }
    }
}
