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

    // Queries find triggers and proxies. As in Unity, casts by default pass over the shapes that they start in, and
    // over the Ignore Raycast layer. Those that take a list replace its contents and return its length.
    public static partial class HitpairTriggers
    {
        private const int AllLayers = -1, RaycastLayers = Physics.DefaultRaycastLayers;
        private const float Far = float.PositiveInfinity;

        private static readonly bool[] IsClear = new bool[1];
        private static Hit[] _hits = new Hit[64];

        public static bool Raycast(
            Vector3 origin, Vector3 direction, out ShapeHit hit,
            float maxDistance = Far, int layerMask = RaycastLayers) =>
            SphereCast(origin, 0, direction, out hit, maxDistance, layerMask);

        public static bool Raycast(
            Vector3 origin, Vector3 direction, out ShapeHit hit, float maxDistance, int layerMask, CastStart start) =>
            SphereCast(origin, 0, direction, out hit, maxDistance, layerMask, start);

        public static bool SphereCast(
            Vector3 origin, float radius, Vector3 direction, out ShapeHit hit,
            float maxDistance = Far, int layerMask = RaycastLayers) =>
            SphereCast(origin, radius, direction, out hit, maxDistance, layerMask, CastStart.SkipInside);

        public static bool SphereCast(
            Vector3 origin, float radius, Vector3 direction, out ShapeHit hit,
            float maxDistance, int layerMask, CastStart start) =>
            First(Aim(Sphere(origin, radius), direction, maxDistance, layerMask).Starting(start), out hit);

        public static bool BoxCast(
            Vector3 center, Vector3 halfExtents, Vector3 direction, out ShapeHit hit, Quaternion orientation,
            float maxDistance = Far, int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside)
        {
            var box = QueryShapes.Box(Plane, center, halfExtents, orientation);
            return First(Aim(box, direction, maxDistance, layerMask).Starting(start), out hit);
        }

        public static bool CapsuleCast(
            Vector3 point0, Vector3 point1, float radius, Vector3 direction, out ShapeHit hit,
            float maxDistance = Far, int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside)
        {
            var capsule = QueryShapes.Capsule(Plane, point0, point1, radius);
            return First(Aim(capsule, direction, maxDistance, layerMask).Starting(start), out hit);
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
            SphereCastAll(origin, radius, direction, results, maxDistance, layerMask, CastStart.SkipInside);

        public static int SphereCastAll(
            Vector3 origin, float radius, Vector3 direction, ICollection<ShapeHit> results,
            float maxDistance, int layerMask, CastStart start) => ListHits(
            QueryKind.CastAll, Aim(Sphere(origin, radius), direction, maxDistance, layerMask).Starting(start),
            0, results);

        /// <summary>Whether no shape is between two points, other than those that the first is in.</summary>
        public static bool LineOfSight(Vector3 from, Vector3 to, int layerMask = RaycastLayers)
        {
            var query = Aim(Sphere(from, 0), default, Far, layerMask).Starting(CastStart.SkipInside);
            IsClear[0] = true;
            Driver.Current?.WorldForQuery().LineOfSight(query, Column.Repeat(Flatten(to)), IsClear);
            return IsClear[0];
        }

        /// <summary>The shapes, up to a count, whose surfaces are nearest to a point, nearest first.</summary>
        public static int Nearest(
            Vector3 point, int count, ICollection<ShapeHit> results,
            float maxDistance = Far, int layerMask = AllLayers) =>
            NearestInCone(point, default, 360, count, results, maxDistance, layerMask);

        /// <summary>
        /// As <see cref="Nearest"/>, among the shapes whose centres are in a cone. Its angle is from one side to the
        /// other, in degrees.
        /// </summary>
        public static int NearestInCone(
            Vector3 point, Vector3 direction, float angle, int count, ICollection<ShapeHit> results,
            float maxDistance = Far, int layerMask = AllLayers)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            var query = Aim(Sphere(point, 0), direction, maxDistance, layerMask);
            query.ConeAngles = angle;
            return ListHits(QueryKind.Nearest, query, count, results);
        }

        public static int OverlapSphere(
            Vector3 center, float radius, ICollection<HitpairShape> results, int layerMask = AllLayers) =>
            ListShapes(Sphere(center, radius), layerMask, results);

        /// <summary>As <see cref="OverlapSphere"/>, with a cone as for <see cref="NearestInCone"/>.</summary>
        public static int OverlapCone(
            Vector3 center, float radius, Vector3 direction, float angle, ICollection<HitpairShape> results,
            int layerMask = AllLayers)
        {
            var query = Aim(Sphere(center, radius), direction, Far, layerMask);
            query.ConeAngles = angle;
            return ListShapes(query, results);
        }

        public static int OverlapBox(
            Vector3 center, Vector3 halfExtents, Quaternion orientation, ICollection<HitpairShape> results,
            int layerMask = AllLayers) =>
            ListShapes(QueryShapes.Box(Plane, center, halfExtents, orientation), layerMask, results);

        /// <summary>The shapes within a radius of the segment between two points.</summary>
        public static int OverlapCapsule(
            Vector3 point0, Vector3 point1, float radius, ICollection<HitpairShape> results,
            int layerMask = AllLayers) =>
            ListShapes(QueryShapes.Capsule(Plane, point0, point1, radius), layerMask, results);

        private static Bodies Sphere(Vector3 center, float radius) => QueryShapes.Sphere(Plane, center, radius);

        private static Queries Aim(in Bodies shape, Vector3 direction, float limit, int layerMask) => new Queries(shape)
        {
            Shapes = { Masks = layerMask },
            Directions = Column.Repeat(Flatten(direction)),
            MaxDistances = limit,
        };

        private static bool First(in Queries cast, out ShapeHit hit)
        {
            bool found = Ask(QueryKind.Cast, cast, 0) > 0;
            hit = found ? new ShapeHit(ShapeOf(_hits[0]), _hits[0]) : default;
            return found;
        }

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

        private static int ListShapes(in Bodies shape, int layerMask, ICollection<HitpairShape> results) =>
            ListShapes(new Queries(shape) { Shapes = { Masks = layerMask } }, results);

        private static int ListShapes(in Queries query, ICollection<HitpairShape> results)
        {
            (results ?? throw new ArgumentNullException(nameof(results))).Clear();
            int count = Ask(QueryKind.Overlap, query, 0);
            for (int i = 0; i < count; i++) results.Add(ShapeOf(_hits[i]));
            return count;
        }
    }
}
