using System;

namespace UnityEngine
{
    /// <summary>
    /// The convex hull of some points (its core), grown by a radius. A sphere has one point, a capsule two and a box
    /// eight. In 2D every z is zero.
    /// </summary>
    internal sealed class Convex
    {
        public Double3[] Points = new Double3[1];
        public int Count;
        public double Radius;
        public Aabb Bounds;

        /// <summary>For a triangle, a vector out of its front face.</summary>
        public Double3 Front => Double3.Cross(Points[1] - Points[0], Points[2] - Points[0]);

        public Convex Reset(double radius)
        {
            Count = 0;
            Radius = radius;
            Bounds = Aabb.Empty;
            return this;
        }

        public Convex Add(in Double3 point)
        {
            if (Count == Points.Length) Array.Resize(ref Points, 2 * Count);
            Points[Count++] = point;
            Bounds.Add(point, Radius);
            return this;
        }

        public void AddBox(Vector3 center, Vector3 half, Quaternion rotation)
        {
            Double3 x = rotation * new Vector3(half.x, 0, 0), y = rotation * new Vector3(0, half.y, 0);
            Double3 z = rotation * new Vector3(0, 0, half.z), middle = center;
            for (int i = 0; i < 8; i++) Add(middle + x * ((i & 1) * 2 - 1) + y * ((i & 2) - 1) + z * ((i & 4) / 2 - 1));
        }

        /// <summary>The core's farthest point along a direction, or with a sign of -1, against it.</summary>
        public ref Double3 Support(in Double3 direction, int sign)
        {
            int best = 0;
            double farthest = double.MinValue;
            for (int i = 0; i < Count; i++)
            {
                double along = sign * Double3.Dot(Points[i], direction);
                if (along <= farthest) continue;
                best = i;
                farthest = along;
            }
            return ref Points[best];
        }
    }
}
