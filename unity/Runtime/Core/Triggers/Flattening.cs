using System;
using static Hitpair.Floats;

namespace Hitpair
{
    /// <summary>
    /// Replaces a shape with its shadow on a plane. Shadows turn only within the plane, so that overlaps, casts and
    /// sweeps among them are those of 2D. In here, u and v are the plane's two axes: x, and then y or z.
    /// </summary>
    internal static class Flattening
    {
        /// <summary>A flat box gets this share of its size as a thickness, so that rounding cannot miss it.</summary>
        private const float Thickness = 0.05f;
        /// <summary>A unit axis whose shadow is shorter than this stands upright.</summary>
        private const float Rounding = 1e-6f;

        public static Float3 Point(TriggerPlane plane, Float3 point) =>
            new Float3(point.X, plane == TriggerPlane.XZ ? 0 : point.Y, plane == TriggerPlane.XY ? 0 : point.Z);

        /// <param name="plane">XY or XZ.</param>
        /// <param name="axis">The unit direction of its segment.</param>
        /// <param name="capsule">It gets a new rotation, and a shorter segment if it was tilted.</param>
        public static void Capsule(TriggerPlane plane, Float3 axis, ref PlacedShape capsule)
        {
            // Either end will do, and the turn from y to the upper one is never half a turn.
            float sign = V(plane, axis) < 0 ? -1 : 1, u = sign * axis.X, v = sign * V(plane, axis);
            float length = (float)Math.Sqrt(u * u + v * v);
            capsule.HalfExtents.Y *= length < Rounding ? 0 : length > 1 - Rounding ? 1 : length;
            capsule.Rotation = length < Rounding ? new Rotation(0, 0, 0, 1)
                : plane == TriggerPlane.XY ? new Rotation(0, 0, -u, length + v)
                : new Rotation(v, 0, -u, length);
        }

        /// <summary>
        /// The shadow of a box that is tilted about two axes has six sides. It gets the rectangle around that.
        /// </summary>
        /// <param name="plane">XY or XZ.</param>
        /// <param name="box">Its rotation must be of unit length.</param>
        public static void Box(TriggerPlane plane, ref PlacedShape box)
        {
            Float3 x = box.Rotation.Axis(0), y = box.Rotation.Axis(1), z = box.Rotation.Axis(2);
            // The rectangle lies along the axis that is nearest to the plane.
            var along = x;
            if (Height(plane, y) < Height(plane, along) - Rounding) along = y;
            if (Height(plane, z) < Height(plane, along) - Rounding) along = z;
            float u = along.X, v = V(plane, along), scale = (u < 0 ? -1 : 1) / (float)Math.Sqrt(u * u + v * v);
            u *= scale;
            v *= scale;

            float halfU = Reach(plane, x, u, v) * box.HalfExtents.X + Reach(plane, y, u, v) * box.HalfExtents.Y
                + Reach(plane, z, u, v) * box.HalfExtents.Z;
            float halfV = Reach(plane, x, -v, u) * box.HalfExtents.X + Reach(plane, y, -v, u) * box.HalfExtents.Y
                + Reach(plane, z, -v, u) * box.HalfExtents.Z;
            float thickness = Thickness * Max(halfU, halfV);
            bool isXY = plane == TriggerPlane.XY;
            box.HalfExtents = isXY ? new Float3(halfU, halfV, thickness) : new Float3(halfU, thickness, halfV);
            box.Rotation = isXY ? new Rotation(0, 0, v, 1 + u) : new Rotation(0, -v, 0, 1 + u);
        }

        private static float V(TriggerPlane plane, in Float3 axis) => plane == TriggerPlane.XY ? axis.Y : axis.Z;

        private static float Height(TriggerPlane plane, in Float3 axis) =>
            Abs(plane == TriggerPlane.XY ? axis.Z : axis.Y);

        /// <summary>
        /// How far a unit axis reaches along (u, v). What is 0 or 1 but for rounding is exactly that.
        /// </summary>
        private static float Reach(TriggerPlane plane, in Float3 axis, float u, float v)
        {
            float reach = Abs(axis.X * u + V(plane, axis) * v);
            return reach < Rounding ? 0 : reach > 1 - Rounding ? 1 : reach;
        }
    }
}
