namespace UnityEngine
{
    /// <summary>
    /// The distance between the cores of two convex shapes, by the algorithm of Gilbert, Johnson and Keerthi (GJK).
    /// It moves a simplex of up to four points of the difference a - b towards the origin. The nearest point of a
    /// simplex is found by trying each of its faces, which is slow, but has no special cases.
    /// </summary>
    internal static class Gjk
    {
        /// <summary>Cores that are nearer than this, in metres, intersect.</summary>
        private const double Touching = 1e-9;
        /// <summary>The search ends when the distance cannot shrink by more than this fraction.</summary>
        private const double Tolerance = 1e-12;
        private const int MaxIterations = 100;

        /// <summary>The simplex, the point of a behind each of its points, and their barycentric weights.</summary>
        private static readonly Double3[] Simplex = new Double3[4], FromA = new Double3[4];
        private static readonly double[] Weights = new double[4], Trial = new double[4];
        private static readonly int[] Face = new int[4];

        /// <summary>Shapes that touch overlap.</summary>
        public static bool Overlap(Convex a, Convex b) =>
            a.Bounds.Overlaps(b.Bounds) && CoreDistance(a, b, out _, out _) <= a.Radius + b.Radius;

        public static double CoreDistance(Convex a, Convex b, out Double3 onA, out Double3 onB)
        {
            var nearest = Simplex[0] = a.Points[0] - b.Points[0];
            FromA[0] = onA = a.Points[0];
            for (int i = 0, count = 1; i < MaxIterations && count < 4; i++)
            {
                double square = Double3.Dot(nearest, nearest);
                FromA[count] = a.Support(nearest, -1);
                Simplex[count] = FromA[count] - b.Support(nearest, 1);
                if (square - Double3.Dot(nearest, Simplex[count]) <= Tolerance * square) break;
                if (!Approach(++count, ref nearest)) break;
                count = Reduce(count, out onA);
                if (count == 4 || nearest.Length < Touching) nearest = default;
            }
            onB = onA - nearest;
            return nearest.Length;
        }

        /// <summary>Looks for a nearer point on the faces that have the newest point, and sets its weights.</summary>
        private static bool Approach(int count, ref Double3 nearest)
        {
            bool found = false;
            for (int others = 0; others < 1 << count - 1; others++)
            {
                int size = 1;
                Face[0] = count - 1;
                for (int i = 0; i < count - 1; i++)
                {
                    if ((others >> i & 1) != 0) Face[size++] = i;
                }
                if (!ProjectOrigin(size, out var point) || point.Length >= nearest.Length) continue;
                (nearest, found) = (point, true);
                for (int i = 0; i < count; i++) Weights[i] = 0;
                for (int i = 0; i < size; i++) Weights[Face[i]] = Trial[i];
            }
            return found;
        }

        /// <summary>Projects the origin on a face's point, line, plane or space. False if it falls outside.</summary>
        private static bool ProjectOrigin(int size, out Double3 point)
        {
            var first = Simplex[Face[0]];
            Double3 Edge(int i) => i < size ? Simplex[Face[i]] - first : default;
            Double3 u = Edge(1), v = Edge(2), w = size == 3 ? Double3.Cross(u, v) : Edge(3);
            Trial[1] = Trial[2] = Trial[3] = 0;
            if (size == 2) Trial[1] = -Double3.Dot(first, u) / Double3.Dot(u, u);
            if (size > 2)
            {
                // Cramer's rule. For a triangle, w is its normal, whose share is left out.
                double volume = Double3.Dot(u, Double3.Cross(v, w));
                Trial[1] = -Double3.Dot(first, Double3.Cross(v, w)) / volume;
                Trial[2] = -Double3.Dot(first, Double3.Cross(w, u)) / volume;
                if (size == 4) Trial[3] = -Double3.Dot(first, Double3.Cross(u, v)) / volume;
            }
            Trial[0] = 1 - Trial[1] - Trial[2] - Trial[3];
            point = first + u * Trial[1] + v * Trial[2] + w * Trial[3];
            // A tetrahedron that holds the origin gives the origin. One that is flat gives noise.
            bool isSound = size < 4 || point.Length <= 1e-9 * first.Length;
            return isSound && Trial[0] >= 0 && Trial[1] >= 0 && Trial[2] >= 0 && Trial[3] >= 0;
        }

        /// <summary>Drops the points that have no weight, and returns how many are left.</summary>
        private static int Reduce(int count, out Double3 onA)
        {
            int kept = 0;
            onA = default;
            for (int i = 0; i < count; i++)
            {
                if (Weights[i] == 0) continue;
                onA += FromA[i] * Weights[i];
                Simplex[kept] = Simplex[i];
                FromA[kept++] = FromA[i];
            }
            return kept;
        }
    }
}
