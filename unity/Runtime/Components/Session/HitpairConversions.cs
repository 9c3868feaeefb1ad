using UnityEngine;

namespace Hitpair
{
    /// <summary>Between Hitpair's engine-free types and Unity's.</summary>
    public static class HitpairConversions
    {
        public static Vector3 ToVector3(this Float3 value) => new Vector3(value.X, value.Y, value.Z);

        public static Float3 ToFloat3(this Vector3 value) => new Float3(value.x, value.y, value.z);
    }
}
