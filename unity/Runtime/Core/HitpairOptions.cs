using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Settings that an object keeps for life. Each one's zero is its default.</summary>
    public struct HitpairOptions
    {
        /// <summary>Orders results by A, then by B. Otherwise the order is repeatable but has no meaning.</summary>
        public bool Sorted;
        /// <summary>Makes a world also report events by owner. It costs a sort of the overlaps in each step.</summary>
        public bool OwnerEvents;
        /// <summary>Threads that share a large input, the caller's included. 0 is one per core, up to eight.</summary>
        public int Threads;
        /// <summary>The most pairs that one search may find before it fails. 0 is 2^24.</summary>
        public int MaxPairs;

        internal readonly unsafe NativeOptions ToNative()
        {
            return new NativeOptions
            {
                struct_size = (uint)sizeof(NativeOptions),
                flags = (Sorted ? NativeMethods.HITPAIR_OPTION_SORTED : 0)
                    | (OwnerEvents ? NativeMethods.HITPAIR_OPTION_OWNER_EVENTS : 0),
                threads = Arguments.NotNegative(Threads, nameof(Threads)),
                max_pairs = Arguments.NotNegative(MaxPairs, nameof(MaxPairs)),
            };
        }
    }
}
