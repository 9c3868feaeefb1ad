using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Unity.Collections
{
    public enum Allocator { Temp = 2, TempJob, Persistent }
    public enum NativeArrayOptions { UninitializedMemory, ClearMemory }
    public sealed class ReadOnlyAttribute : Attribute { }
    public sealed class WriteOnlyAttribute : Attribute { }

    /// <summary>Lets every copy of a container see that one of them was disposed, as the editor's checks do.</summary>
    internal unsafe struct SafetyHandle
    {
        private static readonly Stack<IntPtr> FreeCells = new Stack<IntPtr>();
        private static int _lastVersion;

        /// <summary>It holds the version while the container lives. Cells are reused, and never freed.</summary>
        private int* _cell;
        private int _version;

        public static SafetyHandle Create()
        {
            var cell = (int*)(FreeCells.Count > 0 ? FreeCells.Pop() : Marshal.AllocHGlobal(sizeof(int)));
            Headless.Allocations++;
            return new SafetyHandle { _cell = cell, _version = *cell = ++_lastVersion };
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Check()
        {
            if (_cell == null || *_cell != _version) ThrowDisposed();
        }

        public void Release()
        {
            Check();
            *_cell = 0;
            FreeCells.Push((IntPtr)_cell);
            Headless.Allocations--;
        }

        private static void ThrowDisposed() =>
            throw new ObjectDisposedException(null, "The native container was disposed, or never created.");
    }

    public unsafe struct NativeArray<T> : IDisposable where T : unmanaged
    {
        /// <summary>What memory that was not cleared holds, in every byte. As a float it is NaN.</summary>
        private const byte Uninitialized = 0xFF;

        internal T* Data;
        internal SafetyHandle Safety;

        public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory)
        {
            if (length < 0) throw new ArgumentOutOfRangeException(nameof(length));
            Data = (T*)Marshal.AllocHGlobal(length * sizeof(T) + 1);
            (Length, Safety) = (length, SafetyHandle.Create());
            byte fill = options == NativeArrayOptions.ClearMemory ? default : Uninitialized;
            for (int i = 0; i < length * sizeof(T); i++) ((byte*)Data)[i] = fill;
            Headless.EngineCalls++;
        }

        public static void Copy(NativeArray<T> src, int srcIndex, NativeArray<T> dst, int dstIndex, int length)
        {
            for (int i = 0; i < length; i++) dst[dstIndex + i] = src[srcIndex + i];
        }

        public NativeArray(T[] array, Allocator allocator) : this(array.Length, allocator)
        {
            for (int i = 0; i < Length; i++) Data[i] = array[i];
        }

        private NativeArray(void* data, int length, SafetyHandle safety)
        {
            Data = (T*)data;
            (Length, Safety) = (length, safety);
        }

        public int Length { get; }

        /// <summary>As in Unity, it stays true on the other copies of an array that was disposed.</summary>
        public bool IsCreated => Data != null;

        public T this[int index] { get => Data[Checked(index)]; set => Data[Checked(index)] = value; }

        public void Dispose()
        {
            Safety.Release();
            Marshal.FreeHGlobal((IntPtr)Data);
            Data = null;
            Headless.EngineCalls++;
        }

        internal NativeArray<TOther> As<TOther>() where TOther : unmanaged =>
            new NativeArray<TOther>(Data, Length * sizeof(T) / sizeof(TOther), Safety);

        internal void CopyBytes(byte[] to) => Marshal.Copy((IntPtr)Pointer(), to, 0, Length * sizeof(T));

        internal void* Pointer()
        {
            Safety.Check();
            return Data;
        }

        private int Checked(int index)
        {
            Safety.Check();
            return (uint)index < (uint)Length ? index : throw new IndexOutOfRangeException();
        }
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public sealed class NativeDisableUnsafePtrRestrictionAttribute : Attribute { }

    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> array) where T : unmanaged => array.Pointer();

        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> array) where T : unmanaged => array.Pointer();
    }
}
