using System.Runtime.CompilerServices;
using static Hitpair.Floats;

namespace Hitpair
{
    /// <summary>The plane that a 2D game lies in. Triggers and queries are flattened onto it.</summary>
    public enum TriggerPlane
    {
        /// <summary>A 3D game.</summary>
        None = 0,
        XY = 1,
        XZ = 2,
    }

    /// <summary>
    /// Mono does not inline those of <c>Math</c>, and these run for every moving shape in every step.
    /// </summary>
    internal static class Floats
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static float Abs(float value) => value < 0 ? -value : value;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static float Max(float a, float b) => a > b ? a : b;
    }

    internal struct Rotation
    {
        public float X, Y, Z, W;

        public Rotation(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    }

    /// <summary>A transform: the columns of its local-to-world matrix, and its world rotation.</summary>
    internal struct Placement
    {
        public Float3 Right, Up, Forward, Position;
        public Rotation Rotation;

        /// <summary>The size of Unity's <c>lossyScale</c>: each column, measured along its own rotated axis.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly void GetAbsoluteScale(out Float3 scale)
        {
            float x = Rotation.X, y = Rotation.Y, z = Rotation.Z, w = Rotation.W;
            scale.X = Abs(
                Right.X * (1 - 2 * (y * y + z * z)) + 2 * (Right.Y * (x * y + w * z) + Right.Z * (x * z - w * y)));
            scale.Y = Abs(Up.Y * (1 - 2 * (x * x + z * z)) + 2 * (Up.X * (x * y - w * z) + Up.Z * (y * z + w * x)));
            scale.Z = Abs(
                Forward.Z * (1 - 2 * (x * x + y * y))
                + 2 * (Forward.X * (x * z + w * y) + Forward.Y * (y * z - w * x)));
        }
    }

    /// <summary>A shape's pose and size in the world, as the library takes them.</summary>
    internal struct PlacedShape
    {
        public const int RadiusOffset = 12, HalfExtentsOffset = 16, RotationOffset = 28;

        public Float3 Position;
        public float Radius;
        public Float3 HalfExtents;
        public Rotation Rotation;
    }

    /// <summary>A shape as Unity's colliders describe it, and Unity's rules for scaling one.</summary>
    internal struct LocalShape
    {
        public Shape Shape;
        public Float3 Center;
        public Float3 Size;
        public float Radius;
        /// <summary>A capsule's length with its caps, and its axis: 0 for x, 1 for y, 2 for z.</summary>
        public float Height;
        public int Direction;

        public static LocalShape Sphere(Float3 center, float radius) =>
            new LocalShape { Shape = Shape.Sphere, Center = center, Radius = radius };

        public static LocalShape Capsule(Float3 center, float radius, float height, int direction) =>
            new LocalShape
            {
                Shape = Shape.Capsule,
                Center = center,
                Radius = radius,
                Height = height,
                Direction = direction,
            };

        public static LocalShape Box(Float3 center, Float3 size) =>
            new LocalShape { Shape = Shape.Box, Center = center, Size = size };

        public readonly void Place(in Placement at, TriggerPlane plane, out PlacedShape placed)
        {
            placed = default;
            placed.Rotation.W = 1;
            placed.Position.X = at.Position.X + at.Right.X * Center.X + at.Up.X * Center.Y + at.Forward.X * Center.Z;
            placed.Position.Y = at.Position.Y + at.Right.Y * Center.X + at.Up.Y * Center.Y + at.Forward.Y * Center.Z;
            placed.Position.Z = at.Position.Z + at.Right.Z * Center.X + at.Up.Z * Center.Y + at.Forward.Z * Center.Z;
            at.GetAbsoluteScale(out var scale);
            // A sprite's scale across its plane is often left at 1, and must not make it larger than it looks.
            if (plane == TriggerPlane.XY) (placed.Position.Z, scale.Z) = (0, Shape == Shape.Box ? scale.Z : 0);
            if (plane == TriggerPlane.XZ) placed.Position.Y = 0;

            if (Shape == Shape.Sphere)
            {
                placed.Radius = Abs(Radius) * Max(scale.X, Max(scale.Y, scale.Z));
                return;
            }
            placed.Rotation = at.Rotation;
            if (Shape == Shape.Box)
            {
                placed.HalfExtents.X = 0.5f * Abs(Size.X) * scale.X;
                placed.HalfExtents.Y = 0.5f * Abs(Size.Y) * scale.Y;
                placed.HalfExtents.Z = 0.5f * Abs(Size.Z) * scale.Z;
            }
            else
            {
                PlaceCapsule(scale, ref placed);
            }
        }

        private readonly void PlaceCapsule(in Float3 scale, ref PlacedShape placed)
        {
            // The library's capsule lies along y. The others are a quarter turn away, which needs no normalising there.
            var q = placed.Rotation;
            float along = scale.Y, across = Max(scale.X, scale.Z);
            if (Direction == 0)
            {
                (along, across) = (scale.X, Max(scale.Y, scale.Z));
                placed.Rotation = new Rotation(q.X + q.Y, q.Y - q.X, q.Z + q.W, q.W - q.Z);
            }
            else if (Direction == 2)
            {
                (along, across) = (scale.Z, Max(scale.X, scale.Y));
                placed.Rotation = new Rotation(q.X + q.W, q.Y + q.Z, q.Z - q.Y, q.W - q.X);
            }
            placed.Radius = Abs(Radius) * across;
            placed.HalfExtents.Y = Max(0, 0.5f * Abs(Height) * along - placed.Radius);
        }
    }
}
