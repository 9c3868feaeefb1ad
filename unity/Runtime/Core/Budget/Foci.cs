using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Whatever needs colliders around it, such as players and vehicles, as columns.</summary>
    public struct Foci
    {
        /// <summary>Uses only this many items of each column. Without it, all must have the same length.</summary>
        public int? Count;
        public Column Positions;
        /// <summary>Without it: at rest.</summary>
        public Column Velocities;
        /// <summary>Each needs every prop within this of its path. Without it: 0.</summary>
        public Column Radii;
        /// <summary>Each one's path is where its velocity takes it in this many seconds. Without it: 1.</summary>
        public Column LookAheads;

        internal readonly unsafe NativeFoci Bind(ref Pins pins)
        {
            pins.Begin(Count);
            return new NativeFoci
            {
                struct_size = (uint)sizeof(NativeFoci),
                positions = pins.Bind(Positions, Need.Float3, nameof(Positions)),
                velocities = pins.Bind(Velocities, Need.Float3, nameof(Velocities)),
                radii = pins.Bind(Radii, Need.Float, nameof(Radii)),
                look_aheads = pins.Bind(LookAheads, Need.Float, nameof(LookAheads)),
                count = pins.Items,
            };
        }
    }
}
