using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>A shape that a query found.</summary>
    public readonly struct ShapeHit
    {
        public readonly HitpairShape Shape;
        /// <summary>How far the cast went, or how far the shape's surface is from the point.</summary>
        public readonly float Distance;
        /// <summary>Where they touch, or the shape's nearest point.</summary>
        public readonly Vector3 Point;
        public readonly Vector3 Normal;

        internal ShapeHit(HitpairShape shape, in Hit hit)
        {
            (Shape, Distance) = (shape, hit.Distance);
            Point = Flattening.Point(HitpairTriggers.Plane, hit.Point).ToVector3();
            Normal = Flattening.Point(HitpairTriggers.Plane, hit.Normal).ToVector3();
        }
    }

    // Queries find triggers and proxies. As in Unity, casts pass over the shapes that they start in, and by default
    // over the Ignore Raycast layer. Those that take a list replace its contents and return its length.
    public static partial class HitpairTriggers
    {
        private const int AllLayers = -1, RaycastLayers = Physics.DefaultRaycastLayers;
        private const float Far = float.PositiveInfinity;

        private static Hit[] _hits = new Hit[64];

        public static bool Raycast(
            Vector3 origin, Vector3 direction, out ShapeHit hit,
            float maxDistance = Far, int layerMask = RaycastLayers) =>
            SphereCast(origin, 0, direction, out hit, maxDistance, layerMask);

        public static bool SphereCast(
            Vector3 origin, float radius, Vector3 direction, out ShapeHit hit,
            float maxDistance = Far, int layerMask = RaycastLayers)
        {
            bool found = Ask(QueryKind.Cast, Cast(origin, radius, direction, maxDistance, layerMask), 0) > 0;
            hit = found ? new ShapeHit(ShapeOf(_hits[0]), _hits[0]) : default;
            return found;
        }

        /// <summary>Every shape on a ray, nearest first.</summary>
        public static int RaycastAll(
            Vector3 origin, Vector3 direction, ICollection<ShapeHit> results,
            float maxDistance = Far, int layerMask = RaycastLayers) =>
            SphereCastAll(origin, 0, direction, results, maxDistance, layerMask);

        /// <summary>Every shape in the way of a sphere, nearest first.</summary>
        public static int SphereCastAll(
            Vector3 origin, float radius, Vector3 direction, ICollection<ShapeHit> results,
            float maxDistance = Far, int layerMask = RaycastLayers) =>
            ListHits(QueryKind.CastAll, Cast(origin, radius, direction, maxDistance, layerMask), 0, results);

        /// <summary>The shapes, up to a count, whose surfaces are nearest to a point, nearest first.</summary>
        public static int Nearest(
            Vector3 point, int count, ICollection<ShapeHit> results, float maxDistance = Far, int layerMask = AllLayers)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            var query = new Queries(Sphere(point, 0, layerMask)) { MaxDistances = maxDistance };
            return ListHits(QueryKind.Nearest, query, count, results);
        }

        public static int OverlapSphere(
            Vector3 center, float radius, ICollection<HitpairShape> results, int layerMask = AllLayers) =>
            ListShapes(Sphere(center, radius, layerMask), results);

        public static int OverlapBox(
            Vector3 center, Vector3 halfExtents, Quaternion orientation, ICollection<HitpairShape> results,
            int layerMask = AllLayers)
        {
            var placed = new PlacedShape
            {
                HalfExtents = halfExtents.ToFloat3(),
                Rotation = new Rotation(orientation.x, orientation.y, orientation.z, orientation.w),
            };
            if (Plane != TriggerPlane.None)
            {
                var unit = Quaternion.Normalize(orientation);
                placed.Rotation = new Rotation(unit.x, unit.y, unit.z, unit.w);
                Flattening.Box(Plane, ref placed);
            }
            var box = Sphere(center, 0, layerMask);
            (box.Shapes, box.HalfExtents, box.Rotations) =
                (Shape.Box, Column.Repeat(placed.HalfExtents), Column.Repeat(placed.Rotation));
            return ListShapes(box, results);
        }

        /// <summary>The shapes within a radius of the segment between two points.</summary>
        public static int OverlapCapsule(
            Vector3 point0, Vector3 point1, float radius, ICollection<HitpairShape> results, int layerMask = AllLayers)
        {
            var capsule = Sphere((point0 + point1) * 0.5f, radius, layerMask);
            var half = Flatten((point1 - point0) * 0.5f).ToVector3();
            float length = half.magnitude;
            // The turn from y to either end will do, and that to the upper end is never half a turn.
            if (half.y < 0) half *= -1;
            (capsule.Shapes, capsule.HalfExtents) = (Shape.Capsule, Column.Repeat(new Vector3(0, length, 0)));
            if (length > 0) capsule.Rotations = Column.Repeat(new Quaternion(half.z, 0, -half.x, length + half.y));
            return ListShapes(capsule, results);
        }

        private static Bodies Sphere(Vector3 center, float radius, int layerMask) =>
            new Bodies(Column.Repeat(Flatten(center)), radius) { Masks = layerMask };

        private static Queries Cast(Vector3 origin, float radius, Vector3 direction, float limit, int layerMask) =>
            new Queries(Sphere(origin, radius, layerMask))
            {
                Directions = Column.Repeat(Flatten(direction)),
                MaxDistances = limit,
                SkipInside = true,
            };

        private static int Ask(QueryKind kind, in Queries query, int k)
        {
            var world = Driver.Current?.WorldForQuery();
            int count = world?.Ask(kind, query, k, _hits) ?? 0;
            return count <= _hits.Length ? count : world.Ask(kind, query, k, Growth.Ensure(ref _hits, count));
        }

        private static HitpairShape ShapeOf(in Hit hit) => Driver.Current.ShapeOf(hit.UserData);

        private static int ListHits(QueryKind kind, in Queries query, int k, ICollection<ShapeHit> results)
        {
            (results ?? throw new ArgumentNullException(nameof(results))).Clear();
            int count = Ask(kind, query, k);
            for (int i = 0; i < count; i++) results.Add(new ShapeHit(ShapeOf(_hits[i]), _hits[i]));
            return count;
        }

        private static int ListShapes(in Bodies shape, ICollection<HitpairShape> results)
        {
            (results ?? throw new ArgumentNullException(nameof(results))).Clear();
            int count = Ask(QueryKind.Overlap, new Queries(shape), 0);
            for (int i = 0; i < count; i++) results.Add(ShapeOf(_hits[i]));
            return count;
        }
    }
}
