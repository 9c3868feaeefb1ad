using UnityEngine;

namespace Hitpair
{
    /// <summary>Single shapes as Unity's queries describe them, as their shadows if there is a plane.</summary>
    internal static class QueryShapes
    {
        public static Bodies Sphere(TriggerPlane plane, Vector3 center, float radius) =>
            new Bodies(Column.Repeat(Flattening.Point(plane, center.ToFloat3())), radius);

        public static Bodies Box(TriggerPlane plane, Vector3 center, Vector3 halfExtents, Quaternion orientation)
        {
            if (plane != TriggerPlane.None) orientation = Quaternion.Normalize(orientation);
            var placed = new PlacedShape
            {
                HalfExtents = halfExtents.ToFloat3(),
                Rotation = orientation.ToRotation(),
            };
            if (plane != TriggerPlane.None) Flattening.Box(plane, ref placed);
            var box = Sphere(plane, center, 0);
            (box.Shapes, box.HalfExtents, box.Rotations) =
                (Shape.Box, Column.Repeat(placed.HalfExtents), Column.Repeat(placed.Rotation));
            return box;
        }

        public static Bodies Capsule(TriggerPlane plane, Vector3 point0, Vector3 point1, float radius)
        {
            var capsule = Sphere(plane, (point0 + point1) * 0.5f, radius);
            var half = Flattening.Point(plane, ((point1 - point0) * 0.5f).ToFloat3()).ToVector3();
            float length = half.magnitude;
            // The turn from y to either end will do, and that to the upper end is never half a turn.
            if (half.y < 0) half *= -1;
            (capsule.Shapes, capsule.HalfExtents) = (Shape.Capsule, Column.Repeat(new Vector3(0, length, 0)));
            if (length > 0) capsule.Rotations = Column.Repeat(new Quaternion(half.z, 0, -half.x, length + half.y));
            return capsule;
        }
    }
}
