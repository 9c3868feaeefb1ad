using System.Runtime.InteropServices;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>How a character can go on. The first that applies is given.</summary>
    public enum Verdict : uint
    {
        /// <summary>The body can follow the ground for the near range, or to a drop, and touch nothing.</summary>
        Clear = NativeMethods.HITPAIR_VERDICT_CLEAR,
        /// <summary>The ledge is within the step height, and there is room to stand over it.</summary>
        Step = NativeMethods.HITPAIR_VERDICT_STEP,
        /// <summary>
        /// The obstacle is within the vault height and depth, with room to crouch over it and a place to stand beyond.
        /// </summary>
        Vault = NativeMethods.HITPAIR_VERDICT_VAULT,
        /// <summary>
        /// The ledge is within the climb height, with room to crouch over it and a place to stand on the top.
        /// </summary>
        Climb = NativeMethods.HITPAIR_VERDICT_CLIMB,
        /// <summary>Something is in the way, and none of those applies.</summary>
        Blocked = NativeMethods.HITPAIR_VERDICT_BLOCKED,
    }

    /// <summary>What a probe found. Without an obstacle, its points are the feet and its sizes are 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Traversal
    {
        private readonly uint _structSize;

        public readonly Verdict Verdict;
        /// <summary>The closest tier that woke.</summary>
        public readonly ProbeTier Tier;
        /// <summary>The number of casts that it took.</summary>
        public readonly int Casts;
        /// <summary>
        /// How far ahead the far or the middle tier saw something that is not ground, or infinity. It is early notice,
        /// and may be of something that the body would pass.
        /// </summary>
        public readonly float Warning;
        /// <summary>How far the character can go, on the level, before it touches the obstacle, or infinity.</summary>
        public readonly float Distance;
        /// <summary>A level unit vector out of the obstacle. All else is measured against it.</summary>
        public readonly Float3 WallNormal;
        /// <summary>The near edge of the top. If there is none within reach, it is where the body touches.</summary>
        public readonly Float3 Ledge;
        /// <summary>
        /// From the ground at the obstacle's foot to the ledge, or to the highest point of a vault. Infinity if there
        /// is no ledge within reach.
        /// </summary>
        public readonly float Height;
        /// <summary>
        /// From the ledge to the far side, or to what stands on the top. It stops at the vault depth or the character's
        /// width, whichever is more, and is 0 if the ledge is out of reach.
        /// </summary>
        public readonly float Depth;
        /// <summary>Where the feet end up. If the way is blocked, it is where they are.</summary>
        public readonly Float3 Landing;
        /// <summary>The least free height on the way over, up to the character's own.</summary>
        public readonly float Headroom;
    }
}
