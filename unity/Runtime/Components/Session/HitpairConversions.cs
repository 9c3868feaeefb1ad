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

        /// <summary>Where a shape on a transform is in the world.</summary>
        internal static unsafe PlacedShape Place(in this LocalShape local, Transform transform, TriggerPlane plane)
        {
            var matrix = transform.localToWorldMatrix;
            var rotation = transform.rotation;
            var placed = new PlacedShape { Rotation = { W = 1 } };
            local.Place(*(Placement*)&matrix, *(Rotation*)&rotation, plane, ref placed);
            return placed;
        }
    }
}
