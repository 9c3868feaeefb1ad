using System;
using System.Runtime.InteropServices;

namespace Hitpair
{
    /// <summary>
    /// Room for a step's results. A scene's first step has an Enter for every overlap, so these are kept out of the
    /// managed heap, which seldom gives memory back.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA2216", Justification = "Its driver always ends it.")]
    internal sealed unsafe class UnmanagedBuffer<T> : IDisposable where T : unmanaged
    {
        public T* Items;
        public int Capacity;

        /// <summary>Makes room, without keeping the items. Returns whether it had to.</summary>
        public bool Grow(int count)
        {
            if (count <= Capacity) return false;
            Dispose();
            Items = (T*)Marshal.AllocHGlobal((IntPtr)((long)Growth.For(count) * sizeof(T)));
            Capacity = Growth.For(count);
            return true;
        }

        public void Dispose()
        {
            Marshal.FreeHGlobal((IntPtr)Items);
            Items = null;
            Capacity = 0;
        }
    }
}
