using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Hitpair.Floats;

namespace Hitpair
{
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

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Rotation(float x, float y, float z, float w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        /// <summary>Where a unit quaternion turns the x (0), y (1) or z (2) axis to.</summary>
        public readonly Float3 Axis(int axis) =>
            axis == 0 ? new Float3(1 - 2 * (Y * Y + Z * Z), 2 * (X * Y + W * Z), 2 * (X * Z - W * Y))
            : axis == 1 ? new Float3(2 * (X * Y - W * Z), 1 - 2 * (X * X + Z * Z), 2 * (Y * Z + W * X))
            : new Float3(2 * (X * Z + W * Y), 2 * (Y * Z - W * X), 1 - 2 * (X * X + Y * Y));
    }

    /// <summary>
    /// A local-to-world matrix, laid out as Unity's <c>Matrix4x4</c> is, so that one needs no copying.
    /// </summary>
    [StructLayout(LayoutKind.Explicit, Size = 64)]
    internal struct Placement
    {
        [FieldOffset(0)] public Float3 Right;
        [FieldOffset(16)] public Float3 Up;
        [FieldOffset(32)] public Float3 Forward;
        [FieldOffset(48)] public Float3 Position;

        public readonly Float3 Column(int axis) => axis == 0 ? Right : axis == 1 ? Up : Forward;

        public readonly void TransformPoint(in Float3 local, out Float3 world)
        {
            world.X = Position.X + Right.X * local.X + Up.X * local.Y + Forward.X * local.Z;
            world.Y = Position.Y + Right.Y * local.X + Up.Y * local.Y + Forward.Y * local.Z;
            world.Z = Position.Z + Right.Z * local.X + Up.Z * local.Y + Forward.Z * local.Z;
        }

        /// <summary>Unity's <c>lossyScale</c>: each column, measured along its own rotated axis.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly void GetScale(in Rotation rotation, out float x, out float y, out float z)
        {
            float x2 = rotation.X + rotation.X, y2 = rotation.Y + rotation.Y, z2 = rotation.Z + rotation.Z;
            float xx = rotation.X * x2, xy = rotation.X * y2, xz = rotation.X * z2, wx = rotation.W * x2;
            float yy = rotation.Y * y2, yz = rotation.Y * z2, wy = rotation.W * y2;
            float zz = rotation.Z * z2, wz = rotation.W * z2;
            x = Right.X * (1 - (yy + zz)) + Right.Y * (xy + wz) + Right.Z * (xz - wy);
            y = Up.Y * (1 - (xx + zz)) + Up.X * (xy - wz) + Up.Z * (yz + wx);
            z = Forward.Z * (1 - (xx + yy)) + Forward.X * (xz + wy) + Forward.Y * (yz - wx);
        }
    }

    /// <summary>A shape's pose and size in the world, as the library takes them.</summary>
    internal struct PlacedShape
    {
        public const int RadiusOffset = 12, HalfExtentsOffset = 16, RotationOffset = 28;

        public Float3 Position;
        public float Radius;
        /// <summary>For a geometry, its scale.</summary>
        public Float3 HalfExtents;
        public Rotation Rotation;
    }
}
