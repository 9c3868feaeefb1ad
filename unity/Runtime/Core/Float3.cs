using System.Globalization;
using System.Runtime.CompilerServices;

namespace Hitpair
{
    /// <summary>A point or a direction, with the same layout as Unity's <c>Vector3</c>.</summary>
    public struct Float3
    {
        public float X;
        public float Y;
        public float Z;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Float3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override readonly string ToString() =>
            string.Format(CultureInfo.InvariantCulture, "({0}, {1}, {2})", X, Y, Z);
    }
}
