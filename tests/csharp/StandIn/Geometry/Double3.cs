using System;

namespace UnityEngine
{
    /// <summary>A vector in doubles, so that the geometry's own rounding decides no test.</summary>
    internal struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) { X = x; Y = y; Z = z; }

        public readonly double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static implicit operator Double3(Vector3 v) => new Double3(v.x, v.y, v.z);
        public static explicit operator Vector3(Double3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
        public static Double3 operator +(in Double3 a, in Double3 b) => new Double3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Double3 operator -(in Double3 a, in Double3 b) => new Double3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Double3 operator *(in Double3 a, double s) => new Double3(a.X * s, a.Y * s, a.Z * s);

        public static double Dot(in Double3 a, in Double3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        public static Double3 Cross(in Double3 a, in Double3 b) =>
            new Double3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);
    }

    /// <summary>An axis-aligned bounding box. Boxes that touch overlap.</summary>
    internal struct Aabb
    {
        public static readonly Aabb Empty = new Aabb
        {
            Min = new Double3(double.MaxValue, double.MaxValue, double.MaxValue),
            Max = new Double3(double.MinValue, double.MinValue, double.MinValue),
        };

        public Double3 Min, Max;

        public readonly bool IsEmpty => !(Min.X <= Max.X);

        public readonly bool Overlaps(in Aabb other) =>
            Min.Y <= other.Max.Y && other.Min.Y <= Max.Y && Min.Z <= other.Max.Z && other.Min.Z <= Max.Z
            && Min.X <= other.Max.X && other.Min.X <= Max.X;

        public void Add(in Double3 center, double radius)
        {
            if (center.X - radius < Min.X) Min.X = center.X - radius;
            if (center.Y - radius < Min.Y) Min.Y = center.Y - radius;
            if (center.Z - radius < Min.Z) Min.Z = center.Z - radius;
            if (center.X + radius > Max.X) Max.X = center.X + radius;
            if (center.Y + radius > Max.Y) Max.Y = center.Y + radius;
            if (center.Z + radius > Max.Z) Max.Z = center.Z + radius;
        }
    }
}
