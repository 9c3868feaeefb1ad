using System;
using System.Collections.Generic;

namespace UnityEngine
{
    // Overlap queries. They see transforms as they were at the last step or SyncTransforms.
    internal sealed partial class Simulation
    {
        /// <summary>A larger query is cut to this half size, in metres, so that its corners stay finite.</summary>
        private const float Largest = 1e9f;

        private static readonly Convex Volume = new Convex();
        private static readonly List<Shape> Found = new List<Shape>();

        /// <summary>The list is valid until the next query. The box is grown by the radius.</summary>
        public List<Shape> Overlap(
            Vector3 center, Vector3 half, Quaternion rotation, float radius, int layerMask, bool hitsTriggers)
        {
            AutoSync();
            half = Vector3.Min(Vector3.Max(half, -half), Vector3.one * Largest);
            Volume.Reset(Math.Min(radius, Largest));
            if (half.sqrMagnitude == 0) Volume.Add(center);
            else Volume.AddBox(center, half, rotation);
            // Whatever has a point within this distance of the centre is inside, which settles most of a large query.
            double inner = Volume.Radius + Math.Min(Math.Min(half.x, half.y), Is2D ? Largest : half.z);
            return OverlapVolume(center, inner, layerMask, hitsTriggers);
        }

        /// <summary>The same for a capsule.</summary>
        public List<Shape> Overlap(Vector3 from, Vector3 to, float radius, int layerMask, bool hitsTriggers)
        {
            AutoSync();
            Volume.Reset(radius);
            Volume.Add(from).Add(to);
            return OverlapVolume(from, radius, layerMask, hitsTriggers);
        }

        private List<Shape> OverlapVolume(Double3 middle, double inner, int layerMask, bool hitsTriggers)
        {
            Found.Clear();
            foreach (var shape in Colliders.Items)
            {
                if (!IsSought(shape, layerMask, hitsTriggers)) continue;
                var geometry = shape.Geometry;
                if (!geometry.Bounds.Overlaps(Volume.Bounds)) continue;
                bool isWithin = geometry.Count > 0 && (geometry[0].Points[0] - middle).Length < inner;
                if (isWithin || geometry.Overlaps(Volume)) Found.Add(shape);
            }
            return Found;
        }

        /// <summary>Those that do not fit are lost.</summary>
        public static int CopyColliders<T>(List<Shape> shapes, T[] results) where T : Component
        {
            int count = Math.Min(shapes.Count, results.Length);
            for (int i = 0; i < count; i++) results[i] = (T)shapes[i].Collider;
            return count;
        }

        public static bool IsSought(Shape shape, int layerMask, bool hitsTriggers) =>
            (layerMask >> shape.Collider.Object.Layer & 1) != 0 && (hitsTriggers || !shape.IsTriggerNow)
            && shape.IsPresent;
    }
}
