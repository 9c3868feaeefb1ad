// The files in this folder stand in for Unity in headless tests, and are never shipped. They have only what Hitpair
// uses, and behave as Unity's manual says.
using System;

namespace UnityEngine
{
    public static partial class Mathf
    {
        public const float PI = (float)Math.PI, Deg2Rad = PI / 180, Rad2Deg = 180 / PI;

        public static float Abs(float value) => Math.Abs(value);
        public static float Min(float a, float b) => a < b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Min(int a, int b) => a < b ? a : b;
        public static int Max(int a, int b) => a > b ? a : b;
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static float Clamp01(float value) => Clamp(value, 0, 1);
        public static float Lerp(float a, float b, float t) => a + (b - a) * Clamp01(t);
        public static float Sqrt(float value) => (float)Math.Sqrt(value);
        public static float Sin(float angle) => (float)Math.Sin(angle);
        public static float Cos(float angle) => (float)Math.Cos(angle);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    }

    public partial struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public partial struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public partial struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float sqrMagnitude => x * x + y * y + z * z;
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float s) => new Vector3(a.x * s, a.y * s, a.z * s);
        public static Vector3 operator *(float s, Vector3 a) => a * s;
        public static Vector3 operator /(Vector3 a, float s) => new Vector3(a.x / s, a.y / s, a.z / s);
        public static Vector3 operator -(Vector3 a) => a * -1;

        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Min(Vector3 a, Vector3 b) =>
            new Vector3(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y), Mathf.Min(a.z, b.z));
        public static Vector3 Max(Vector3 a, Vector3 b) => -Min(-a, -b);

        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

        public override string ToString() => $"({x}, {y}, {z})";
    }

    public partial struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        internal Quaternion Inverse => new Quaternion(-x, -y, -z, w);
        private Vector3 Axis => new Vector3(x, y, z);

        public static Quaternion operator *(Quaternion a, Quaternion b)
        {
            var axis = b.Axis * a.w + a.Axis * b.w + Vector3.Cross(a.Axis, b.Axis);
            return new Quaternion(axis.x, axis.y, axis.z, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
        }

        public static Vector3 operator *(Quaternion q, Vector3 v) =>
            v + Vector3.Cross(q.Axis, Vector3.Cross(q.Axis, v) + v * q.w) * 2;

        /// <summary>Degrees about z, then x, then y.</summary>
        public static Quaternion Euler(float x, float y, float z)
        {
            float Sin(float degrees) => (float)Math.Sin(degrees * Math.PI / 360);
            float Cos(float degrees) => (float)Math.Cos(degrees * Math.PI / 360);
            return new Quaternion(0, Sin(y), 0, Cos(y)) * new Quaternion(Sin(x), 0, 0, Cos(x)) * new Quaternion(
                0, 0, Sin(z), Cos(z));
        }

        /// <summary>With y up.</summary>
        public static Quaternion LookRotation(Vector3 forward) => Euler(
            Mathf.Rad2Deg * Mathf.Atan2(-forward.y, Mathf.Sqrt(forward.x * forward.x + forward.z * forward.z)),
            Mathf.Rad2Deg * Mathf.Atan2(forward.x, forward.z), 0);

        public static Quaternion Normalize(Quaternion q)
        {
            float length = (float)Math.Sqrt(q.Axis.sqrMagnitude + q.w * q.w);
            return new Quaternion(q.x / length, q.y / length, q.z / length, q.w / length);
        }
    }

    public partial struct Matrix4x4
    {
        public float m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23;

        private Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 at) =>
            (m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23) =
                (x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z, at.x, at.y, at.z);

        public static Matrix4x4 identity => TRS(Vector3.zero, Quaternion.identity, Vector3.one);

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4(
            a.MultiplyVector(b.Column(0)), a.MultiplyVector(b.Column(1)), a.MultiplyVector(b.Column(2)),
                a.MultiplyPoint(b.Column(3)));

        public static Matrix4x4 TRS(Vector3 at, Quaternion q, Vector3 scale) =>
            new Matrix4x4(
                q * new Vector3(scale.x, 0, 0), q * new Vector3(0, scale.y, 0), q * new Vector3(0, 0, scale.z), at);

        public Vector3 MultiplyVector(Vector3 v) => Column(0) * v.x + Column(1) * v.y + Column(2) * v.z;

        public Vector3 MultiplyPoint(Vector3 v) => MultiplyVector(v) + Column(3);

        internal Vector3 Column(int index) => index switch
        {
            0 => new Vector3(m00, m10, m20),
            1 => new Vector3(m01, m11, m21),
            2 => new Vector3(m02, m12, m22),
            _ => new Vector3(m03, m13, m23),
        };
    }

    public partial struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a = 1) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }

    public partial struct LayerMask
    {
        public int value;

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int bits) => new LayerMask { value = bits };
    }
}
