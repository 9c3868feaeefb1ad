using UnityEngine;

namespace Hitpair
{
    /// <summary>Places shapes by their transforms, on the main thread.</summary>
    internal static unsafe class Placing
    {
        public static Quaternion ToQuaternion(this Rotation value) =>
            Quaternion.Normalize(new Quaternion(value.X, value.Y, value.Z, value.W));

        public static Rotation ToRotation(this Quaternion value) => new Rotation(value.x, value.y, value.z, value.w);

        /// <summary>Where a shape on a transform is in the world.</summary>
        public static PlacedShape Place(in this LocalShape local, Transform transform, TriggerPlane plane)
        {
            var matrix = transform.localToWorldMatrix;
            var placed = new PlacedShape { Rotation = { W = 1 } };
            local.Place(*(Placement*)&matrix, transform.rotation.ToRotation(), plane, ref placed);
            return placed;
        }
    }
}
