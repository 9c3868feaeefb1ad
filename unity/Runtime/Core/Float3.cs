using System.Globalization;

namespace Hitpair
{
    /// <summary>A point or a direction, with the same layout as Unity's <c>Vector3</c>.</summary>
    public struct Float3
    {
        public float X;
        public float Y;
        public float Z;

        public Float3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public override readonly string ToString() =>
            string.Format(CultureInfo.InvariantCulture, "({0}, {1}, {2})", X, Y, Z);
    }
}
