using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Measures colliders from their settings, since <c>Collider.bounds</c> is empty while one is off, and lags behind
    /// a transform until physics has seen the move.
    /// </summary>
    internal static class ColliderBounds
    {
        /// <summary>
        /// The sphere around all of them, or the point <paramref name="otherwise"/> if there is none.
        /// </summary>
        public static (Vector3 Center, float Radius) Around(List<Collider> colliders, Vector3 otherwise)
        {
            var (center, radius) = (otherwise, -1f);
            foreach (var collider in colliders)
            {
                if (!collider) continue;
                var (other, reach) = Around(collider);
                float apart = Vector3.Distance(center, other);
                if (radius >= apart + reach) continue;
                bool swallowed = radius < 0 || reach >= apart + radius;
                float joined = swallowed ? reach : (apart + radius + reach) / 2;
                center = swallowed ? other : center + (other - center) * ((joined - radius) / apart);
                radius = joined;
            }
            return (center, radius < 0 ? 0 : radius);
        }

        private static (Vector3 Center, float Radius) Around(Collider collider)
        {
            switch (collider)
            {
                case SphereCollider sphere:
                    return Around(collider, LocalShape.Sphere(sphere.center.ToFloat3(), sphere.radius));
                case CapsuleCollider capsule:
                    return Around(collider, LocalShape.Capsule(
                        capsule.center.ToFloat3(), capsule.radius, capsule.height, capsule.direction));
                case BoxCollider box:
                    return Around(collider, LocalShape.Box(box.center.ToFloat3(), box.size.ToFloat3()));
                case MeshCollider mesh:
                    var local = mesh.sharedMesh ? mesh.sharedMesh.bounds : default;
                    return Around(collider, LocalShape.Box(local.center.ToFloat3(), local.size.ToFloat3()));
                default:
                    bool wasOn = collider.enabled;
                    collider.enabled = true;
                    var bounds = collider.bounds;
                    collider.enabled = wasOn;
                    return (bounds.center, bounds.size.magnitude / 2);
            }
        }

        private static (Vector3 Center, float Radius) Around(Collider collider, in LocalShape shape)
        {
            var placed = shape.Place(collider.transform, TriggerPlane.None);
            return (placed.Position.ToVector3(), placed.Radius + placed.HalfExtents.ToVector3().magnitude);
        }
    }
}
