using System;

namespace UnityEngine
{
    public partial struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        internal Quaternion Conjugate => new Quaternion(-x, -y, -z, w);

        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(
            b.x * a.w + a.x * b.w + (a.y * b.z - a.z * b.y),
            b.y * a.w + a.y * b.w + (a.z * b.x - a.x * b.z),
            b.z * a.w + a.z * b.w + (a.x * b.y - a.y * b.x),
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);

        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            float x = q.y * v.z - q.z * v.y + v.x * q.w;
            float y = q.z * v.x - q.x * v.z + v.y * q.w;
            float z = q.x * v.y - q.y * v.x + v.z * q.w;
            return new Vector3(
                v.x + (q.y * z - q.z * y) * 2, v.y + (q.z * x - q.x * z) * 2, v.z + (q.x * y - q.y * x) * 2);
        }

        /// <summary>Degrees about z, then x, then y. As in Unity, the angles become radians in floats.</summary>
        public static Quaternion Euler(float x, float y, float z) =>
            Headless.Counted(FromRadians(x * Mathf.Deg2Rad, y * Mathf.Deg2Rad, z * Mathf.Deg2Rad));

        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        public static Quaternion Inverse(Quaternion rotation) => Headless.Counted(rotation.Conjugate);

        /// <summary>With y up.</summary>
        public static Quaternion LookRotation(Vector3 forward) => Headless.Counted(FromRadians(
            Mathf.Atan2(-forward.y, Mathf.Sqrt(forward.x * forward.x + forward.z * forward.z)),
            Mathf.Atan2(forward.x, forward.z), 0));

        public static Quaternion Normalize(Quaternion q)
        {
            float length = (float)Math.Sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
            return new Quaternion(q.x / length, q.y / length, q.z / length, q.w / length);
        }

        internal static Quaternion FromRadians(float x, float y, float z) =>
            new Quaternion(0, Mathf.Sin(y / 2), 0, Mathf.Cos(y / 2))
            * new Quaternion(Mathf.Sin(x / 2), 0, 0, Mathf.Cos(x / 2))
            * new Quaternion(0, 0, Mathf.Sin(z / 2), Mathf.Cos(z / 2));
    }

    /// <summary>It has Unity's layout, but only affine matrices are computed with.</summary>
    public partial struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3)
        {
            (m00, m10, m20, m30) = (column0.x, column0.y, column0.z, column0.w);
            (m01, m11, m21, m31) = (column1.x, column1.y, column1.z, column1.w);
            (m02, m12, m22, m32) = (column2.x, column2.y, column2.z, column2.w);
            (m03, m13, m23, m33) = (column3.x, column3.y, column3.z, column3.w);
        }

        public static Matrix4x4 identity => new Matrix4x4 { m00 = 1, m11 = 1, m22 = 1, m33 = 1 };

        /// <summary>Of an affine matrix. As in Unity, it is zero for one that has no inverse.</summary>
        public readonly Matrix4x4 inverse
        {
            get
            {
                Double3 x = Column(0), y = Column(1), z = Column(2);
                double volume = Double3.Dot(x, Double3.Cross(y, z));
                if (volume == 0) return default;
                Vector3 Row(in Double3 first, in Double3 second) =>
                    (Vector3)(Double3.Cross(first, second) * (1 / volume));
                var (a, b, c, m) = (Row(y, z), Row(z, x), Row(x, y), identity);
                (m.m00, m.m01, m.m02, m.m10, m.m11, m.m12) = (a.x, a.y, a.z, b.x, b.y, b.z);
                (m.m20, m.m21, m.m22) = (c.x, c.y, c.z);
                var shift = m.MultiplyVector(Column(3));
                (m.m03, m.m13, m.m23) = (-shift.x, -shift.y, -shift.z);
                return m;
            }
        }

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4
        {
            m00 = a.m00 * b.m00 + a.m01 * b.m10 + a.m02 * b.m20,
            m10 = a.m10 * b.m00 + a.m11 * b.m10 + a.m12 * b.m20,
            m20 = a.m20 * b.m00 + a.m21 * b.m10 + a.m22 * b.m20,
            m01 = a.m00 * b.m01 + a.m01 * b.m11 + a.m02 * b.m21,
            m11 = a.m10 * b.m01 + a.m11 * b.m11 + a.m12 * b.m21,
            m21 = a.m20 * b.m01 + a.m21 * b.m11 + a.m22 * b.m21,
            m02 = a.m00 * b.m02 + a.m01 * b.m12 + a.m02 * b.m22,
            m12 = a.m10 * b.m02 + a.m11 * b.m12 + a.m12 * b.m22,
            m22 = a.m20 * b.m02 + a.m21 * b.m12 + a.m22 * b.m22,
            m03 = a.m00 * b.m03 + a.m01 * b.m13 + a.m02 * b.m23 + a.m03,
            m13 = a.m10 * b.m03 + a.m11 * b.m13 + a.m12 * b.m23 + a.m13,
            m23 = a.m20 * b.m03 + a.m21 * b.m13 + a.m22 * b.m23 + a.m23,
            m33 = 1,
        };

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s)
        {
            Headless.EngineCalls++;
            Compose(pos, q, s, out var matrix);
            return matrix;
        }

        public readonly Vector3 MultiplyVector(Vector3 v) => new Vector3(
            m00 * v.x + m01 * v.y + m02 * v.z, m10 * v.x + m11 * v.y + m12 * v.z, m20 * v.x + m21 * v.y + m22 * v.z);

        public readonly Vector3 MultiplyPoint(Vector3 v) => MultiplyPoint3x4(v);

        public readonly Vector3 MultiplyPoint3x4(Vector3 v) => new Vector3(
            m00 * v.x + m01 * v.y + m02 * v.z + m03,
            m10 * v.x + m11 * v.y + m12 * v.z + m13,
            m20 * v.x + m21 * v.y + m22 * v.z + m23);

        internal static void Compose(in Vector3 at, in Quaternion q, in Vector3 scale, out Matrix4x4 m)
        {
            float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
            m.m00 = (1 - (q.y * y + q.z * z)) * scale.x;
            m.m10 = (q.x * y + q.w * z) * scale.x;
            m.m20 = (q.x * z - q.w * y) * scale.x;
            m.m01 = (q.x * y - q.w * z) * scale.y;
            m.m11 = (1 - (q.x * x + q.z * z)) * scale.y;
            m.m21 = (q.y * z + q.w * x) * scale.y;
            m.m02 = (q.x * z + q.w * y) * scale.z;
            m.m12 = (q.y * z - q.w * x) * scale.z;
            m.m22 = (1 - (q.x * x + q.y * y)) * scale.z;
            m.m03 = at.x;
            m.m13 = at.y;
            m.m23 = at.z;
            m.m30 = m.m31 = m.m32 = 0;
            m.m33 = 1;
        }

        internal readonly Vector3 Column(int index) => index switch
        {
            0 => new Vector3(m00, m10, m20),
            1 => new Vector3(m01, m11, m21),
            2 => new Vector3(m02, m12, m22),
            _ => new Vector3(m03, m13, m23),
        };
    }
}
