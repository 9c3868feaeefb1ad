using static Hitpair.Floats;

namespace Hitpair
{
    /// <summary>
    /// What is left of a transform's matrix without its rotation and position. Under a stretched parent that is more
    /// than a scale. Unity's meshes and 2D colliders follow all of it, and a body of a world has only a scale, so such
    /// a shape gets a geometry with the skew baked in.
    /// </summary>
    /// <remarks>Burst may compile this, so it uses nothing managed, and no tuples.</remarks>
    internal struct Skew
    {
        /// <summary>The share of a shape's size by which it may be out before it is baked again.</summary>
        private const float Tolerance = 1e-4f;

        /// <summary>Where it takes each of the three axes.</summary>
        public Float3 X, Y, Z;

        /// <summary>Whether it is more than a scale. It is false for a NaN.</summary>
        public readonly bool IsSheared => Leans(X, X.Y, X.Z) || Leans(Y, Y.X, Y.Z) || Leans(Z, Z.X, Z.Y);

        /// <param name="at">The transform's matrix.</param>
        /// <param name="frame">The rotation to take out, from <see cref="LocalShape.SkewFrame"/>.</param>
        /// <param name="isFlat">Whether only x and y count.</param>
        public static Skew Of(in Placement at, in Rotation frame, bool isFlat)
        {
            Float3 x = frame.Axis(0), y = frame.Axis(1), z = isFlat ? default : frame.Axis(2);
            return new Skew
            {
                X = Along(at.Right, x, y, z),
                Y = Along(at.Up, x, y, z),
                Z = isFlat ? default : Along(at.Forward, x, y, z),
            };
        }

        public readonly bool DiffersFrom(in Skew other) =>
            Differ(X, other.X) || Differ(Y, other.Y) || Differ(Z, other.Z);

        public readonly Float3 Apply(float x, float y, float z) =>
            new Float3(X.X * x + Y.X * y + Z.X * z, X.Y * x + Y.Y * y + Z.Y * z, X.Z * x + Y.Z * y + Z.Z * z);

        private static Float3 Along(in Float3 v, in Float3 x, in Float3 y, in Float3 z) =>
            new Float3(Dot(v, x), Dot(v, y), Dot(v, z));

        private static float Dot(in Float3 a, in Float3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        private static float Size(in Float3 axis) => Abs(axis.X) + Abs(axis.Y) + Abs(axis.Z);

        private static bool Leans(in Float3 axis, float first, float second) =>
            Abs(first) + Abs(second) > Tolerance * Size(axis);

        private static bool Differ(in Float3 a, in Float3 b) =>
            Abs(a.X - b.X) + Abs(a.Y - b.Y) + Abs(a.Z - b.Z) > Tolerance * Size(a);
    }
}
