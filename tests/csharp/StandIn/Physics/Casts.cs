using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public struct RaycastHit
    {
        public Collider collider;
        public Vector3 point, normal;
        public float distance;
    }

    /// <summary>Queries on box, sphere and upright capsule colliders, with nothing of Hitpair's in them.</summary>
    public static partial class Physics
    {
        private const float Touching = 1e-5f;

        private static readonly List<Collider> Candidates = new List<Collider>();
        private static readonly RaycastHit[] All = new RaycastHit[256];

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hit, float maxDistance)
        {
            int count = RaycastNonAlloc(
                origin, direction, All, maxDistance, DefaultRaycastLayers, QueryTriggerInteraction.UseGlobal);
            hit = default;
            for (int i = 0; i < count; i++)
            {
                if (i == 0 || All[i].distance < hit.distance) hit = All[i];
            }
            return count > 0;
        }

        /// <summary>It passes over the colliders that it starts in.</summary>
        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction triggers) =>
            SphereCastNonAlloc(origin, 0, direction, results, maxDistance, layerMask, triggers);

        /// <summary>
        /// Hits come in no order, and those that do not fit are lost. A collider that the sphere starts in is listed at
        /// distance 0, with a zero point and the normal against the direction.
        /// </summary>
        public static int SphereCastNonAlloc(
            Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction triggers)
        {
            int count = 0;
            foreach (var collider in Find(layerMask, triggers))
            {
                var hit = new RaycastHit { collider = collider, normal = -direction.normalized };
                bool counts = Sweep(origin, radius, direction.normalized, maxDistance, ref hit);
                if (counts && (radius > 0 || hit.distance > 0) && count < results.Length) results[count++] = hit;
            }
            return count;
        }

        public static int OverlapSphereNonAlloc(
            Vector3 position, float radius, Collider[] results, int layerMask, QueryTriggerInteraction triggers)
        {
            int count = 0;
            foreach (var collider in Find(layerMask, triggers))
            {
                if (Gap(collider, position, out _) <= radius && count < results.Length) results[count++] = collider;
            }
            return count;
        }

        private static List<Collider> Find(int layerMask, QueryTriggerInteraction triggers)
        {
            Headless.EngineCalls++;
            Candidates.Clear();
            foreach (var owner in Headless.Scene)
            {
                foreach (var component in owner.Components)
                {
                    bool counts = component is Collider collider && collider.IsOn
                        && (!collider.IsTrigger || triggers != QueryTriggerInteraction.Ignore);
                    if (counts && (layerMask & 1 << owner.Layer) != 0) Candidates.Add((Collider)component);
                }
            }
            return Candidates;
        }

        /// <summary>The distance to a convex shape is convex in time, so Newton's method passes no touch.</summary>
        private static bool Sweep(Vector3 origin, float radius, Vector3 way, float limit, ref RaycastHit hit)
        {
            // A ray is a tiny sphere, which keeps a direction to the surface when it touches.
            float skin = radius > 0 ? radius : 20 * Touching;
            for (int step = 0; step < 100 && hit.distance <= limit; step++)
            {
                var centre = origin + way * hit.distance;
                float gap = Gap(hit.collider, centre, out var normal) - skin;
                if (gap <= Touching)
                {
                    if (step > 0) (hit.point, hit.normal) = (centre - normal * skin, normal);
                    return true;
                }
                hit.distance += gap / Math.Max(-Vector3.Dot(normal, way), 1e-20f);
            }
            return false;
        }

        /// <summary>The distance to a point outside a collider. Each kind is a box, rounded by a radius.</summary>
        private static float Gap(Collider collider, Vector3 point, out Vector3 normal)
        {
            var (at, scale) = (collider.Object.Transform, collider.Object.Transform.LossyScale);
            (Vector3, Vector3, float) Capsule(Vector3 middle, float size, float height) =>
                (middle, Vector3.up * Math.Max(0, height / 2 * scale.y - size * scale.x), size * scale.x);
            var (centre, half, radius) = collider switch
            {
                BoxCollider box => (box.Center, Vector3.Scale(box.Size, scale) / 2, 0),
                SphereCollider sphere => Capsule(sphere.Center, sphere.Radius, 0),
                CapsuleCollider capsule => Capsule(capsule.Center, capsule.Radius, capsule.Height),
                CharacterController body => Capsule(body.Center, body.Radius, body.Height),
                _ => throw new NotSupportedException($"The stand-in cannot cast at a {collider.GetType().Name}."),
            };
            var local = at.WorldRotation.Conjugate * (point - at.ToWorld.MultiplyPoint(centre));
            var away = local - Vector3.Max(-half, Vector3.Min(half, local));
            normal = at.WorldRotation * away.normalized;
            return away.magnitude - radius;
        }
    }
}
