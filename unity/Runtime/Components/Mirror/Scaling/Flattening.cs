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

        /// <summary>The unit rotation about z that turns the x axis towards (x, y).</summary>
        public static Rotation Heading(float x, float y)
        {
            HalveAngle(x, y, (float)Math.Sqrt(x * x + y * y), out float c, out float s);
            float length = (float)Math.Sqrt(c * c + s * s);
            return length > 0 ? new Rotation(0, 0, s / length, c / length) : new Rotation(0, 0, 0, 1);
        }

        /// <param name="plane">XY or XZ.</param>
        /// <param name="axis">The unit direction of its segment.</param>
        /// <param name="capsule">It gets a new rotation, and a shorter segment if it was tilted.</param>
        public static void Capsule(TriggerPlane plane, Float3 axis, ref PlacedShape capsule)
        {
            float u = axis.X, v = V(plane, axis), length = (float)Math.Sqrt(u * u + v * v);
            capsule.HalfExtents.Y *= length < Rounding ? 0 : length > 1 - Rounding ? 1 : length;
            HalveAngle(v, plane == TriggerPlane.XY ? -u : u, length, out float c, out float s);
            capsule.Rotation = length < Rounding ? new Rotation(0, 0, 0, 1)
                : plane == TriggerPlane.XY ? new Rotation(0, 0, s, c)
                : new Rotation(c, s, -s, c);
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
            float u = along.X, v = V(plane, along), scale = 1 / (float)Math.Sqrt(u * u + v * v);
            u *= scale;
            v *= scale;

            float halfU = Reach(plane, x, u, v) * box.HalfExtents.X + Reach(plane, y, u, v) * box.HalfExtents.Y
                + Reach(plane, z, u, v) * box.HalfExtents.Z;
            float halfV = Reach(plane, x, -v, u) * box.HalfExtents.X + Reach(plane, y, -v, u) * box.HalfExtents.Y
                + Reach(plane, z, -v, u) * box.HalfExtents.Z;
            float thickness = Thickness * Max(halfU, halfV);
            bool isXY = plane == TriggerPlane.XY;
            box.HalfExtents = isXY ? new Float3(halfU, halfV, thickness) : new Float3(halfU, thickness, halfV);
            HalveAngle(u, v, 1, out float c, out float s);
            box.Rotation = isXY ? new Rotation(0, 0, s, c) : new Rotation(0, -s, 0, c);
        }

        /// <summary>
        /// A geometry is pressed flat along whichever of its axes stands most upright. That is its shadow if it is not
        /// tilted, and near to it otherwise.
        /// </summary>
        /// <param name="plane">XY or XZ.</param>
        /// <param name="at">Its transform.</param>
        /// <param name="isFlat">It lies in its own XY plane, as a Collider2D does.</param>
        /// <param name="geometry">Its rotation must be of unit length.</param>
        public static void Geometry(TriggerPlane plane, in Placement at, bool isFlat, ref PlacedShape geometry)
        {
            bool isXY = plane == TriggerPlane.XY;
            int up = 2;
            for (int axis = 0; axis < 2 && !(isFlat && isXY); axis++)
            {
                if (Height(plane, geometry.Rotation.Axis(axis)) > Height(plane, geometry.Rotation.Axis(up))) up = axis;
            }
            // The two axes that follow the upright one, and the heading of the first.
            Float3 first = at.Column((up + 1) % 3), second = at.Column((up + 2) % 3);
            var heading = geometry.Rotation.Axis((up + 1) % 3);
            float u = heading.X, v = V(plane, heading), length = (float)Math.Sqrt(u * u + v * v);
            u = length < Rounding ? 1 : u / length;
            v = length < Rounding ? 0 : v / length;
            float along = first.X * u + V(plane, first) * v;
            float across = (V(plane, second) * u - second.X * v) * (isXY ? 1 : -1);
            geometry.HalfExtents = up == 2 ? new Float3(along, across, 0)
                : up == 1 ? new Float3(across, 0, along)
                : new Float3(0, along, across);

            // A third of a turn about the diagonal, either way, stands that axis upright. The heading follows it.
            HalveAngle(isXY ? u : v, isXY ? v : u, 1, out float c, out float s);
            int thirds = ((isXY ? 5 : 4) - up) % 3;
            float d = thirds == 2 ? -1 : thirds;
            geometry.Rotation = isXY
                ? new Rotation(d * (c - s), d * (c + s), d * c + s, c - d * s)
                : new Rotation(d * (c + s), d * c + s, d * (c - s), c - d * s);
        }

        /// <summary>The cosine and the sine of half the angle of a vector, both times some factor.</summary>
        private static void HalveAngle(float x, float y, float length, out float cosine, out float sine)
        {
            cosine = x >= 0 ? length + x : y;
            sine = x >= 0 ? y : length - x;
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
