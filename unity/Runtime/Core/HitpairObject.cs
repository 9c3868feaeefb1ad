using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Stands for an object in Unity's job system, once a call has been scheduled on it.</summary>
    internal interface IJobGuard : IDisposable
    {
        /// <summary>Throws, where Unity checks that, if a scheduled job conflicts with a call on this thread.</summary>
        void Check(bool changes);
    }

    /// <summary>
    /// Owns one native object. Dispose frees it at once; if that is forgotten, the collector does. Only Dispose frees
    /// the two small NativeArrays of a world whose calls have been scheduled.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1063", Justification = "Only Hitpair derives.")]
    public abstract partial class HitpairObject : IDisposable
    {
        private long _handle;

        private protected HitpairObject(ulong handle) => _handle = (long)handle;

        ~HitpairObject()
        {
            // The handle is 0 if the constructor threw, and then there may be no library to call.
            if (_handle != 0) Destroy((ulong)_handle);
        }

        public bool IsDisposed => Interlocked.Read(ref _handle) == 0;

        internal IJobGuard JobGuard { get; set; }

        /// <summary>For a call that only reads.</summary>
        internal ulong Handle
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                JobGuard?.Check(changes: false);
                return UncheckedHandle;
            }
        }

        internal ulong HandleToChange
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                JobGuard?.Check(changes: true);
                return UncheckedHandle;
            }
        }

        /// <summary>For a job, which runs later.</summary>
        internal ulong UncheckedHandle
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                long handle = Volatile.Read(ref _handle);
                return handle != 0 ? (ulong)handle : throw Disposed();
            }
        }

        /// <summary>Whether the component that owned it has freed it. A removal then does nothing.</summary>
        private protected bool IsRetired { get; private set; }

        /// <summary>
        /// Frees the native object, after its scheduled calls. While any other thread is using it, this throws and
        /// frees nothing.
        /// </summary>
        public void Dispose()
        {
            long handle = Interlocked.Read(ref _handle);
            if (handle == 0) return;
            JobGuard?.Dispose();
            JobGuard = null;
            int status = Destroy((ulong)handle);
            if (status == NativeMethods.HITPAIR_ERROR_BUSY) Check(status);
            Interlocked.Exchange(ref _handle, 0);
            GC.SuppressFinalize(this);
        }

        /// <summary>
        /// Frees an object that a component lends to scripts. Unity disables scripts in any order, so some may still
        /// come to take back what they put in.
        /// </summary>
        internal void Retire()
        {
            Dispose();
            IsRetired = true;
        }

        private protected abstract int Destroy(ulong handle);

        /// <summary>Throws for a failed call. It also keeps the finalizer from running while that call does.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected void Check(int status)
        {
            GC.KeepAlive(this);
            if (status != NativeMethods.HITPAIR_OK) HitpairLibrary.Check(status);
        }

        private ObjectDisposedException Disposed() => new ObjectDisposedException(GetType().Name);
    }
}
