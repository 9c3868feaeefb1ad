using Hitpair.Native;

namespace Hitpair
{
    /// <summary>The plane that a 2D game lies in, or that a crowd walks on.</summary>
    public enum TriggerPlane
    {
        /// <summary>All three axes.</summary>
        None = (int)NativeMethods.HITPAIR_PLANE_NONE,
        XY = (int)NativeMethods.HITPAIR_PLANE_XY,
        XZ = (int)NativeMethods.HITPAIR_PLANE_XZ,
    }
}
