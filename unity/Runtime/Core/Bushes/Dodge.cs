using System.Runtime.InteropServices;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Which way to dodge. A walker that goes towards +z has +x on its right.</summary>
    public enum DodgeSide
    {
        Left = -NativeMethods.HITPAIR_SIDE_RIGHT,
        None = NativeMethods.HITPAIR_SIDE_NONE,
        Right = NativeMethods.HITPAIR_SIDE_RIGHT,
    }

    /// <summary>What a walker should do, which a <see cref="HitpairBushMap"/> carries from call to call.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Dodge
    {
        public readonly DodgeSide Side;
        /// <summary>Seconds until it touches the bush or draws level with it, or infinity if there is none.</summary>
        public readonly float Time;
        /// <summary>
        /// How far to that side it must move to clear the bush, and those that stand too close to it to pass between.
        /// </summary>
        public readonly float Offset;
        /// <summary>Where that bush is, if <see cref="Time"/> is finite.</summary>
        public readonly Float3 Bush;

        private readonly float _memory0, _memory1;
    }

    /// <summary>A batch of walkers, as columns.</summary>
    public struct Walkers
    {
        /// <summary>Where the feet are.</summary>
        public Column Positions;
        /// <summary>Their y is ignored.</summary>
        public Column Velocities;
        /// <summary>Half the width.</summary>
        public Column Radii;
        /// <summary>How many seconds before it would touch a bush each starts to dodge. Without it: 1.</summary>
        public Column LookAheads;
        /// <summary>A bush that is more than this above or below the feet is on another floor. Without it: 2.</summary>
        public Column Heights;

        public Walkers(Column positions, Column velocities, Column radii) : this() =>
            (Positions, Velocities, Radii) = (positions, velocities, radii);

        internal readonly unsafe NativeWalkers Bind(ref Pins pins) => new NativeWalkers
        {
            struct_size = (uint)sizeof(NativeWalkers),
            positions = pins.Bind(Positions, Need.Float3, nameof(Positions)),
            velocities = pins.Bind(Velocities, Need.Float3, nameof(Velocities)),
            radii = pins.Bind(Radii, Need.Float, nameof(Radii)),
            look_aheads = pins.Bind(LookAheads, Need.Float, nameof(LookAheads)),
            heights = pins.Bind(Heights, Need.Float, nameof(Heights)),
            count = pins.Items,
        };
    }
}
