using System.Runtime.InteropServices;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>How closely a probe looks.</summary>
    public enum ProbeTier : uint
    {
        /// <summary>Five casts that cover more than the body.</summary>
        Far = NativeMethods.HITPAIR_TIER_FAR,
        /// <summary>Spheres of about the body's size.</summary>
        Middle = NativeMethods.HITPAIR_TIER_MIDDLE,
        /// <summary>Follows the ground closely, and measures what is in the way.</summary>
        Near = NativeMethods.HITPAIR_TIER_NEAR,
    }

    /// <summary>A ray or a sphere cast that a probe wants. It must pass over the character's own colliders.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ProbeCast
    {
        public readonly Float3 Origin;
        /// <summary>0 for a ray.</summary>
        public readonly float Radius;
        /// <summary>A unit vector.</summary>
        public readonly Float3 Direction;
        public readonly float MaxDistance;
        /// <summary>The tier that wants it.</summary>
        public readonly ProbeTier Tier;

        private readonly uint _skipInside;

        /// <summary>
        /// Whether it passes over whatever it starts in, as all rays do. If not, that is a hit at distance 0. It is the
        /// same for all casts of a round.
        /// </summary>
        public bool SkipInside => _skipInside != 0;
    }

    /// <summary>The first thing that a cast touched. The default is a miss.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ProbeHit
    {
        private readonly uint _found;

        /// <summary>How far the cast went. At 0, the point and the normal are ignored.</summary>
        public readonly float Distance;
        /// <summary>Where they touch.</summary>
        public readonly Float3 Point;
        /// <summary>The surface's unit normal. For a sphere it points from there to the centre.</summary>
        public readonly Float3 Normal;

        public ProbeHit(float distance, Float3 point, Float3 normal) =>
            (_found, Distance, Point, Normal) = (1, distance, point, normal);

        public bool Found => _found != 0;
    }
}
