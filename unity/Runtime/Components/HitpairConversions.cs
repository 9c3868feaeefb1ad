using UnityEngine;

namespace Hitpair
{
    /// <summary>Between Hitpair's engine-free types and Unity's.</summary>
    public static class HitpairConversions
    {
        public static Vector3 ToVector3(this Float3 value) => new Vector3(value.X, value.Y, value.Z);

        public static Float3 ToFloat3(this Vector3 value) => new Float3(value.x, value.y, value.z);

        internal static Quaternion ToQuaternion(this Rotation value) =>
            Quaternion.Normalize(new Quaternion(value.X, value.Y, value.Z, value.W));

        /// <summary>Field by field, which is several times quicker on Mono than through constructors.</summary>
        internal static void ToPlacement(in Matrix4x4 matrix, in Quaternion rotation, out Placement at)
        {
            (at.Right.X, at.Right.Y, at.Right.Z) = (matrix.m00, matrix.m10, matrix.m20);
            (at.Up.X, at.Up.Y, at.Up.Z) = (matrix.m01, matrix.m11, matrix.m21);
            (at.Forward.X, at.Forward.Y, at.Forward.Z) = (matrix.m02, matrix.m12, matrix.m22);
            (at.Position.X, at.Position.Y, at.Position.Z) = (matrix.m03, matrix.m13, matrix.m23);
            (at.Rotation.X, at.Rotation.Y, at.Rotation.Z, at.Rotation.W) =
                (rotation.x, rotation.y, rotation.z, rotation.w);
        }
    }
}
