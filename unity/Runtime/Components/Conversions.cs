using UnityEngine;

namespace Hitpair
{
    /// <summary>Between Hitpair's engine-free types and Unity's.</summary>
    public static class Conversions
    {
        public static Vector3 ToVector3(this Float3 value) => new Vector3(value.X, value.Y, value.Z);

        public static Float3 ToFloat3(this Vector3 value) => new Float3(value.x, value.y, value.z);

        internal static Quaternion ToQuaternion(this Rotation value) =>
            Quaternion.Normalize(new Quaternion(value.X, value.Y, value.Z, value.W));

        internal static void ToPlacement(in Matrix4x4 matrix, Quaternion rotation, out Placement placement)
        {
            placement.Right = new Float3(matrix.m00, matrix.m10, matrix.m20);
            placement.Up = new Float3(matrix.m01, matrix.m11, matrix.m21);
            placement.Forward = new Float3(matrix.m02, matrix.m12, matrix.m22);
            placement.Position = new Float3(matrix.m03, matrix.m13, matrix.m23);
            placement.Rotation = new Rotation(rotation.x, rotation.y, rotation.z, rotation.w);
        }
    }
}
