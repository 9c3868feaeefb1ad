using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>Turns polygons into convex pieces, and convex pieces into the outline of their union.</summary>
    internal static class Polygons
    {
        /// <summary>An edge is on the outline if there is free space this far from it, in metres.</summary>
        private const double Margin = 1e-4;

        private static readonly List<double> Cuts = new List<double>();
        private static readonly List<(float Low, float High)> Crossings = new List<(float, float)>();
        private static readonly Convex Probe = new Convex();

        /// <summary>
        /// Cuts the paths into trapezoids, along a horizontal line through each corner. A path inside another is a hole
        /// (the even-odd rule). Edges must not cross.
        /// </summary>
        public static void AddTrapezoids(Geometry geometry, Vector2[][] paths, Vector2 offset, in PhysicsPose pose)
        {
            Cuts.Clear();
            foreach (var path in paths)
            {
                foreach (var corner in path) Cut(corner.y);
            }
            for (int slab = 1; slab < Cuts.Count; slab++)
            {
                float low = (float)Cuts[slab - 1], high = (float)Cuts[slab];
                FindCrossings(paths, low, high);
                for (int i = 0; i + 1 < Crossings.Count; i += 2)
                {
                    geometry.Add()
                        .Add(pose.Flat(Crossings[i].Low + offset.x, low + offset.y))
                        .Add(pose.Flat(Crossings[i + 1].Low + offset.x, low + offset.y))
                        .Add(pose.Flat(Crossings[i + 1].High + offset.x, high + offset.y))
                        .Add(pose.Flat(Crossings[i].High + offset.x, high + offset.y));
                }
            }
        }

        /// <param name="solid">Pieces whose points are in order around them.</param>
        public static void AddOutline(Geometry geometry, Geometry solid, float radius)
        {
            for (int piece = 0; piece < solid.Count; piece++)
            {
                for (int i = 0; i < solid[piece].Count; i++)
                {
                    Double3 start = solid[piece].Points[i], edge = Edge(solid[piece], i);
                    if (edge.Length == 0) continue;
                    CutAtOtherEdges(solid, start, edge);
                    var aside = new Double3(edge.Y, -edge.X, 0) * (Margin / edge.Length);
                    for (int cut = 1; cut < Cuts.Count; cut++)
                    {
                        Double3 from = start + edge * Cuts[cut - 1], to = start + edge * Cuts[cut];
                        var middle = (from + to) * 0.5;
                        bool isInside = Holds(solid, middle + aside) && Holds(solid, middle - aside);
                        if (!isInside) geometry.Add(radius).Add(from).Add(to);
                    }
                }
            }
        }

        /// <summary>Lists, from left to right, where the edges that span a slab meet its two lines.</summary>
        private static void FindCrossings(Vector2[][] paths, float low, float high)
        {
            Crossings.Clear();
            foreach (var path in paths)
            {
                for (int i = 0; i < path.Length; i++)
                {
                    Vector2 a = path[i], b = path[(i + 1) % path.Length];
                    if (Math.Min(a.y, b.y) > low || Math.Max(a.y, b.y) < high) continue;
                    float slope = (b.x - a.x) / (b.y - a.y);
                    float atLow = a.x + slope * (low - a.y), atHigh = a.x + slope * (high - a.y);
                    int place = Crossings.Count;
                    while (place > 0 && Crossings[place - 1].Low + Crossings[place - 1].High > atLow + atHigh) place--;
                    Crossings.Insert(place, (atLow, atHigh));
                }
            }
        }

        /// <summary>Lists the fractions of an edge at which it meets the lines of the others.</summary>
        private static void CutAtOtherEdges(Geometry solid, in Double3 start, in Double3 edge)
        {
            Cuts.Clear();
            Cut(0);
            Cut(1);
            for (int piece = 0; piece < solid.Count; piece++)
            {
                for (int i = 0; i < solid[piece].Count; i++)
                {
                    var other = Edge(solid[piece], i);
                    double at = Double3.Cross(solid[piece].Points[i] - start, other).Z / Double3.Cross(edge, other).Z;
                    if (at > 0 && at < 1) Cut(at);
                }
            }
        }

        /// <summary>Adds a value to the cuts, which stay sorted and distinct.</summary>
        private static void Cut(double at)
        {
            int place = Cuts.Count;
            while (place > 0 && Cuts[place - 1] > at) place--;
            if (place == 0 || Cuts[place - 1] != at) Cuts.Insert(place, at);
        }

        private static Double3 Edge(Convex piece, int i) => piece.Points[(i + 1) % piece.Count] - piece.Points[i];

        private static bool Holds(Geometry solid, in Double3 point) => solid.Overlaps(Probe.Reset(0).Add(point));
    }
}
