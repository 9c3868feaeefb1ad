using System;

namespace Hitpair
{
    /// <summary>A native call that copies out results, with one number that says which.</summary>
    internal unsafe delegate int CopyOut(ulong handle, ulong which, void* items, uint capacity, uint* total);

    /// <summary>A reused array that results are copied into, grown until they fit.</summary>
    internal sealed unsafe class ResultBuffer<T> where T : unmanaged
    {
        private readonly CopyOut _copy;
        private T[] _items = Array.Empty<T>();

        public ResultBuffer(CopyOut copy) => _copy = copy;

        public Results<T> Read(HitpairObject source, ulong which = 0)
        {
            while (true)
            {
                var items = _items;
                uint total;
                fixed (T* pinned = items)
                {
                    HitpairLibrary.Check(_copy(source.Handle, which, pinned, (uint)items.Length, &total));
                }
                GC.KeepAlive(source);
                if (total <= items.Length) return new Results<T>(items, 0, (int)total);
                _items = new T[Growth.For(total)];
            }
        }
    }

    internal static class Growth
    {
        /// <summary>A capacity with headroom, so that a frame with a few more results makes no garbage.</summary>
        public static int For(long count) => checked((int)(count + count / 2 + 64));

        /// <summary>Replaces an array that is null or too short, without keeping its items.</summary>
        public static T[] Ensure<T>(ref T[] items, long count) =>
            items != null && items.Length >= count ? items : items = new T[For(count)];
    }
}
