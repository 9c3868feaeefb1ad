namespace UnityEngine
{
    /// <summary>
    /// The signed distance between two convex shapes. GJK gives it while their cores are apart. Otherwise it is the
    /// least overlap along any axis that could separate them (the separating axis theorem). Those are tried by brute
    /// force, which takes time in the fourth power of the number of points, so keep convex meshes small.
    /// </summary>
    internal struct Separation
    {
        private static readonly Double3[] Axes = { new Double3(1, 0, 0), new Double3(0, 1, 0), new Double3(0, 0, 1) };

        /// <summary>Negative when they overlap.</summary>
        public double Distance;
        /// <summary>The direction in which a must move to get away from b.</summary>
        public Double3 Normal;
        /// <summary>A point of a's surface, from which b's is at <c>-Distance</c> along the normal.</summary>
        public Double3 OnA;

        public static Separation Of(Convex a, Convex b, bool is2D)
        {
            double distance = Gjk.CoreDistance(a, b, out var onA, out var onB);
            var result = distance > 0
                ? new Separation { Distance = distance, Normal = (onA - onB) * (1 / distance), OnA = onA }
                : OfIntersectingCores(a, b, is2D);
            result.Distance -= a.Radius + b.Radius;
            result.OnA -= result.Normal * a.Radius;
            return result;
        }

        private static Separation OfIntersectingCores(Convex a, Convex b, bool is2D)
        {
            var best = new Separation { Distance = double.MinValue };
            for (int i = 0; i < (is2D ? 2 : 3); i++) best.Try(a, b, Axes[i]);
            for (int side = 0; side < 2; side++)
            {
                var own = side == 0 ? a : b;
                for (int i = 0; i < own.Count; i++)
                {
                    for (int j = 0; j < i; j++)
                    {
                        var edge = own.Points[j] - own.Points[i];
                        for (int k = is2D ? 2 : 0; k < 3; k++) best.Try(a, b, Double3.Cross(edge, Axes[k]));
                        if (is2D) continue;
                        for (int k = 0; k < j; k++) best.Try(a, b, Double3.Cross(edge, own.Points[k] - own.Points[i]));
                        if (side == 0) best.TryAgainstEdges(a, b, edge);
                    }
                }
            }
            best.OnA = a.Support(best.Normal, -1);
            return best;
        }

        private void TryAgainstEdges(Convex a, Convex b, in Double3 edge)
        {
            for (int i = 0; i < b.Count; i++)
            {
                for (int j = 0; j < i; j++) Try(a, b, Double3.Cross(edge, b.Points[j] - b.Points[i]));
            }
        }

        private void Try(Convex a, Convex b, in Double3 axis)
        {
            double length = axis.Length;
            for (int sign = 1; sign >= -1 && length > 0; sign -= 2)
            {
                double gap = Double3.Dot(a.Support(axis, -sign) - b.Support(axis, sign), axis) * sign / length;
                if (gap > Distance) (Distance, Normal) = (gap, axis * (sign / length));
            }
        }
    }
}
