using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Settings of a <see cref="HitpairBudget"/>. Each one's zero is its default.</summary>
    public struct BudgetOptions
    {
        /// <summary>The most props that are active at once. 0 is 1,000.</summary>
        public int MaxActive;
        /// <summary>The most props that one update switches, on and off together. 0 is no limit.</summary>
        public int MaxToggles;
        /// <summary>An active prop counts as this much nearer.</summary>
        public float Hysteresis;
        /// <summary>A prop that counts as farther than this is off even if there is room. 0 is no limit.</summary>
        public float Range;

        internal readonly unsafe NativeBudgetOptions ToNative() => new NativeBudgetOptions
        {
            struct_size = (uint)sizeof(NativeBudgetOptions),
            max_active = Arguments.NotNegative(MaxActive, nameof(MaxActive)),
            max_toggles = Arguments.NotNegative(MaxToggles, nameof(MaxToggles)),
            hysteresis = Hysteresis,
            range = Range,
        };
    }
}
