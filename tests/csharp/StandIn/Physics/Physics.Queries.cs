using System;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
        public float distance { get; set; }
    }

    // Queries see transforms as they were at the last step or SyncTransforms.
    public static partial class Physics
    {
        /// <summary>A cast ends when it is this near a surface, in metres.</summary>
        private const float Touching = 1e-5f;
        /// <summary>A longer cast is cut to this, in metres, so that its end stays finite.</summary>
        private const float LongestCast = 1e9f;

        private static readonly RaycastHit[] AllHits = new RaycastHit[256];
        private static readonly Convex Caster = new Convex();

        public static int OverlapSphereNonAlloc(
            Vector3 position, float radius, Collider[] results, int layerMask = AllLayers,
            QueryTriggerInteraction queryTriggerInteraction = default) =>
            new PhysicsScene(Default).OverlapSphere(position, radius, results, layerMask, queryTriggerInteraction);

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance)
        {
            int count = RaycastNonAlloc(
                origin, direction, AllHits, maxDistance, DefaultRaycastLayers, QueryTriggerInteraction.UseGlobal);
            hitInfo = default;
            for (int i = 0; i < count; i++)
            {
                if (i == 0 || AllHits[i].distance < hitInfo.distance) hitInfo = AllHits[i];
            }
            return count > 0;
        }

        /// <summary>It passes over the colliders that it starts in.</summary>
        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            SphereCastNonAlloc(origin, 0, direction, results, maxDistance, layerMask, queryTriggerInteraction);

        /// <summary>
        /// Hits come in no order, and those that do not fit are lost. A collider that the sphere starts in is listed at
        /// distance 0, with a zero point and the normal against the direction. Back faces are not hit.
        /// </summary>
        public static int SphereCastNonAlloc(
            Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            Cast(Default, origin, radius, direction, results, maxDistance, layerMask, queryTriggerInteraction);

        /// <summary>Those that do not fit are lost.</summary>
        internal static int Overlap(
            Simulation scene, Vector3 center, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction)
        {
            scene.AutoSync();
            Caster.Reset(Math.Min(radius, LongestCast)).Add(center);
            int count = 0;
            foreach (var shape in scene.Colliders.Items)
            {
                if (count == results.Length || !IsSought(shape, layerMask, queryTriggerInteraction)) continue;
                if (shape.Geometry.Overlaps(Caster)) results[count++] = (Collider)shape.Collider;
            }
            return count;
        }

        internal static int Cast(
            Simulation scene, Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            Headless.EngineCalls++;
            scene.AutoSync();
            // A ray is a tiny sphere, which keeps a direction to the surface when it touches.
            float skin = radius > 0 ? radius : 20 * Touching, limit = Math.Min(maxDistance, LongestCast);
            var way = direction.normalized;
            var reach = Caster.Reset(skin + Touching).Add(origin).Add(origin + way * limit).Bounds;
            int count = 0;
            foreach (var shape in scene.Colliders.Items)
            {
                if (!IsSought(shape, layerMask, queryTriggerInteraction)) continue;
                var geometry = shape.Geometry;
                if (!geometry.Bounds.Overlaps(reach)) continue;
                geometry.Focus(reach);
                var hit = new RaycastHit { collider = (Collider)shape.Collider, distance = limit };
                bool hits = false;
                for (int i = 0; i < geometry.Count; i++)
                {
                    if (geometry.IsHollow && Double3.Dot(geometry[i].Front, way) > 0) continue;
                    hits |= geometry[i].Bounds.Overlaps(reach) && Sweep(geometry[i], origin, skin, way, ref hit);
                }
                if (hits && (radius > 0 || hit.distance > 0) && count < results.Length) results[count++] = hit;
            }
            return count;
        }

        private static bool IsSought(Shape shape, int layerMask, QueryTriggerInteraction triggers) =>
            (layerMask >> shape.Collider.Object.Layer & 1) != 0 && shape.IsPresent
            && (triggers != QueryTriggerInteraction.Ignore || !((Collider)shape.Collider).IsTrigger);

        /// <summary>
        /// Replaces the hit with a nearer one, if there is any. The distance to a convex shape is convex in time, so
        /// Newton's method passes no touch.
        /// </summary>
        private static bool Sweep(Convex piece, Double3 origin, float radius, Vector3 way, ref RaycastHit hit)
        {
            double travelled = 0;
            for (int step = 0; step < 100 && travelled <= hit.distance; step++)
            {
                var center = origin + (Double3)way * travelled;
                double distance = Gjk.CoreDistance(Caster.Reset(0).Add(center), piece, out _, out var nearest);
                double gap = distance - piece.Radius - radius;
                var normal = (center - nearest) * (1 / distance);
                if (gap <= Touching)
                {
                    hit.distance = (float)travelled;
                    hit.point = step > 0 ? (Vector3)(center - normal * radius) : default;
                    hit.normal = step > 0 ? (Vector3)normal : -way;
                    return true;
                }
                travelled += gap / Math.Max(-Double3.Dot(normal, way), 1e-20);
            }
            return false;
        }
    }
}
