using System;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>How a prop behaves.</summary>
    [Flags]
    public enum PropFlags : uint
    {
        None = 0,
        /// <summary>Ranks before every prop that is not pinned, wherever it is.</summary>
        Pinned = NativeMethods.HITPAIR_PROP_PINNED,
    }

    /// <summary>A batch of props, as columns. Each is the sphere around some colliders.</summary>
    public struct Props
    {
        /// <summary>Uses only this many items of each column. Without it, all must have the same length.</summary>
        public int? Count;
        /// <summary>Centres.</summary>
        public Column Positions;
        /// <summary>Without it: 0.</summary>
        public Column Radii;
        /// <summary>Each counts as this much nearer, or farther if it is negative. Without it: 0.</summary>
        public Column Priorities;
        /// <summary><see cref="PropFlags"/>. Without it: none.</summary>
        public Column Flags;
        /// <summary>64-bit numbers that come back with the props' ids. Without it: 0.</summary>
        public Column UserData;

        /// <summary>Binds the columns to the batch that <paramref name="pins"/> has begun.</summary>
        internal readonly unsafe NativeProps Bind(ref Pins pins) => new NativeProps
        {
            struct_size = (uint)sizeof(NativeProps),
            positions = pins.Bind(Positions, Need.Float3, nameof(Positions)),
            radii = pins.Bind(Radii, Need.Float, nameof(Radii)),
            priorities = pins.Bind(Priorities, Need.Float, nameof(Priorities)),
            flags = pins.Bind(Flags, Need.PropFlags, nameof(Flags)),
            user_data = pins.Bind(UserData, Need.Int64, nameof(UserData)),
            count = pins.Items,
        };
    }

    /// <summary>A prop in one of a budget's lists.</summary>
    public readonly struct Prop
    {
        public readonly BodyId Id;
        public readonly ulong UserData;
    }
}
