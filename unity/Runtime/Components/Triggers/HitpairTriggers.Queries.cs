using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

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

        internal ShapeHit(HitpairShape shape, in Hit hit, TriggerPlane plane)
        {
            (Shape, Distance) = (shape, hit.Distance);
            Point = Flattening.Point(plane, hit.Point).ToVector3();
            Normal = Flattening.Point(plane, hit.Normal).ToVector3();
        }
    }

    // Queries find triggers and proxies. As in Unity, casts by default pass over the shapes that they start in, and
    // over the Ignore Raycast layer. Results replace the contents of a list, or fill an array as far as they fit, and
    // their number is returned. A query that names no scene searches the physics scene that scenes share.
    public static partial class HitpairTriggers
    {
        private const int AllLayers = -1, RaycastLayers = Physics.DefaultRaycastLayers;
        private const float Far = float.PositiveInfinity;

        private static Hit[] _hits = new Hit[64];

        public static bool Raycast(
            Vector3 origin, Vector3 direction, out ShapeHit hit, float maxDistance = Far,
            int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside, Scene scene = default) =>
            SphereCast(origin, 0, direction, out hit, maxDistance, layerMask, start, scene);

        public static bool SphereCast(
            Vector3 origin, float radius, Vector3 direction, out ShapeHit hit, float maxDistance = Far,
            int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside, Scene scene = default) =>
            First(Aim(Sphere(origin, radius), direction, maxDistance).Starting(start), layerMask, scene, out hit);

        public static bool BoxCast(
            Vector3 center, Vector3 halfExtents, Vector3 direction, out ShapeHit hit, Quaternion orientation,
            float maxDistance = Far, int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside,
            Scene scene = default)
        {
            var box = QueryShapes.Box(Plane, center, halfExtents, orientation);
            return First(Aim(box, direction, maxDistance).Starting(start), layerMask, scene, out hit);
        }

        public static bool CapsuleCast(
            Vector3 point0, Vector3 point1, float radius, Vector3 direction, out ShapeHit hit, float maxDistance = Far,
            int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside, Scene scene = default)
        {
            var capsule = QueryShapes.Capsule(Plane, point0, point1, radius);
            return First(Aim(capsule, direction, maxDistance).Starting(start), layerMask, scene, out hit);
        }

        /// <summary>Every shape on a ray, nearest first.</summary>
        public static int RaycastAll(
            Vector3 origin, Vector3 direction, ICollection<ShapeHit> results, float maxDistance = Far,
            int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside, Scene scene = default) =>
            SphereCastAll(origin, 0, direction, results, maxDistance, layerMask, start, scene);

        /// <summary>Every shape in the way of a sphere, nearest first.</summary>
        public static int SphereCastAll(
            Vector3 origin, float radius, Vector3 direction, ICollection<ShapeHit> results, float maxDistance = Far,
            int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside, Scene scene = default)
        {
            var cast = Aim(Sphere(origin, radius), direction, maxDistance).Starting(start);
            return ListHits(QueryKind.CastAll, cast, layerMask, scene, 0, results);
        }

        /// <summary>
        /// Whether no shape is between two points. By default, those that the first is in do not count.
        /// </summary>
        public static bool LineOfSight(
            Vector3 from, Vector3 to, int layerMask = RaycastLayers, CastStart start = CastStart.SkipInside,
            Scene scene = default)
        {
            var way = Flattening.Point(Plane, (to - from).ToFloat3()).ToVector3();
            float length = way.magnitude;
            return !Raycast(from, length > 0 ? way : Vector3.right, out _, length, layerMask, start, scene);
        }

        /// <summary>The shapes, up to a count, whose surfaces are nearest to a point, nearest first.</summary>
        public static int Nearest(
            Vector3 point, int count, ICollection<ShapeHit> results, float maxDistance = Far,
            int layerMask = AllLayers, Scene scene = default) =>
            NearestInCone(point, default, 360, count, results, maxDistance, layerMask, scene);

        /// <summary>
        /// As <see cref="Nearest"/>, among the shapes whose centres are in a cone. Its angle is from one side to the
        /// other, in degrees.
        /// </summary>
        public static int NearestInCone(
            Vector3 point, Vector3 direction, float angle, int count, ICollection<ShapeHit> results,
            float maxDistance = Far, int layerMask = AllLayers, Scene scene = default)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            var query = Aim(Sphere(point, 0), direction, maxDistance);
            query.ConeAngles = angle;
            return ListHits(QueryKind.Nearest, query, layerMask, scene, count, results);
        }

        public static int OverlapSphere(
            Vector3 center, float radius, ICollection<HitpairShape> results, int layerMask = AllLayers,
            Scene scene = default) =>
            ListShapes(new Queries(Sphere(center, radius)), layerMask, scene, results);

        /// <summary>As <see cref="OverlapSphere"/>, with a cone as for <see cref="NearestInCone"/>.</summary>
        public static int OverlapCone(
            Vector3 center, float radius, Vector3 direction, float angle, ICollection<HitpairShape> results,
            int layerMask = AllLayers, Scene scene = default)
        {
            var query = Aim(Sphere(center, radius), direction, Far);
            query.ConeAngles = angle;
            return ListShapes(query, layerMask, scene, results);
        }

        public static int OverlapBox(
            Vector3 center, Vector3 halfExtents, Quaternion orientation, ICollection<HitpairShape> results,
            int layerMask = AllLayers, Scene scene = default)
        {
            var box = QueryShapes.Box(Plane, center, halfExtents, orientation);
            return ListShapes(new Queries(box), layerMask, scene, results);
        }

        /// <summary>The shapes within a radius of the segment between two points.</summary>
        public static int OverlapCapsule(
            Vector3 point0, Vector3 point1, float radius, ICollection<HitpairShape> results,
            int layerMask = AllLayers, Scene scene = default) =>
            ListShapes(new Queries(QueryShapes.Capsule(Plane, point0, point1, radius)), layerMask, scene, results);

        private static Bodies Sphere(Vector3 center, float radius) => QueryShapes.Sphere(Plane, center, radius);

        private static Queries Aim(in Bodies shape, Vector3 direction, float limit) => new Queries(shape)
        {
            Directions = Column.Repeat(Flattening.Point(Plane, direction.ToFloat3())),
            MaxDistances = limit,
        };

        private static int Ask(QueryKind kind, in Queries query, int layerMask, Scene scene, int k) =>
            Driver.Current?.Mirror.Search.Ask(scene, kind, query, layerMask, k, ref _hits) ?? 0;

        private static ShapeHit HitAt(int place) =>
            new ShapeHit(Driver.Current.ShapeOf(_hits[place].UserData), _hits[place], Driver.Current.Mirror.Game.Plane);

        private static bool First(in Queries cast, int layerMask, Scene scene, out ShapeHit hit)
        {
            bool found = Ask(QueryKind.Cast, cast, layerMask, scene, 0) > 0;
            hit = found ? HitAt(0) : default;
            return found;
        }

        private static int ListHits(
            QueryKind kind, in Queries query, int layerMask, Scene scene, int k, ICollection<ShapeHit> results)
        {
            var list = new ResultList<ShapeHit>(results);
            for (int i = 0, count = Ask(kind, query, layerMask, scene, k); i < count; i++) list.Add(HitAt(i));
            return list.Count;
        }

        private static int ListShapes(in Queries query, int layerMask, Scene scene, ICollection<HitpairShape> results)
        {
            var list = new ResultList<HitpairShape>(results);
            int count = Ask(QueryKind.Overlap, query, layerMask, scene, 0);
            for (int i = 0; i < count; i++) list.Add(Driver.Current.ShapeOf(_hits[i].UserData));
            return list.Count;
        }
    }
}
