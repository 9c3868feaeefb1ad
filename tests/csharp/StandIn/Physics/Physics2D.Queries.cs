using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>As in Unity, a new filter leaves triggers out. Depths and angles are not modelled.</summary>
    public struct ContactFilter2D
    {
        public bool useTriggers, useLayerMask;
        public LayerMask layerMask;

        public ContactFilter2D NoFilter()
        {
            (useTriggers, useLayerMask, layerMask) = (true, false, Physics2D.AllLayers);
            return this;
        }

        public void SetLayerMask(LayerMask layerMask) => (this.layerMask, useLayerMask) = (layerMask, true);

        public void ClearLayerMask() => useLayerMask = false;
    }

    public struct ColliderDistance2D
    {
        public Vector2 pointA { get; set; }
        public Vector2 pointB { get; set; }
        /// <summary>From point B to point A.</summary>
        public Vector2 normal { get; internal set; }
        public float distance { get; set; }
        public bool isValid { get; set; }
        public bool isOverlapped => distance < 0;
    }

    public static partial class Physics2D
    {
        public static int OverlapBox(
            Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, Collider2D[] results) =>
            defaultPhysicsScene.OverlapBox(point, size, angle, contactFilter, results);

        public static int OverlapBox(
            Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, List<Collider2D> results) =>
            defaultPhysicsScene.OverlapBox(point, size, angle, contactFilter, results);

        /// <summary>That of the nearest or deepest two convex pieces. It is not valid if a collider is off.</summary>
        public static ColliderDistance2D Distance(Collider2D colliderA, Collider2D colliderB)
        {
            if (!colliderA || !colliderB) throw new ArgumentNullException(colliderA ? "colliderB" : "colliderA");
            if (colliderA == colliderB) throw new ArgumentException("A collider has no distance from itself.");
            Headless.EngineCalls++;
            if (!IsThere(colliderA.Shape) || !IsThere(colliderB.Shape)) return default;
            Geometry a = colliderA.Shape.Geometry, b = colliderB.Shape.Geometry;
            var least = new Separation { Distance = double.MaxValue };
            for (int i = 0; i < a.Count * b.Count; i++)
            {
                var separation = Separation.Of(a[i / b.Count], b[i % b.Count], true);
                if (separation.Distance < least.Distance) least = separation;
            }
            return new ColliderDistance2D
            {
                pointA = (Vector3)least.OnA,
                pointB = (Vector3)(least.OnA - least.Normal * least.Distance),
                normal = (Vector3)(least.Normal * (least.Distance < 0 ? -1 : 1)),
                distance = (float)least.Distance,
                isValid = true,
            };
        }

        private static bool IsThere(Shape shape)
        {
            shape.Simulation?.AutoSync();
            return shape.Simulation != null && shape.IsPresent && shape.Geometry.Count > 0;
        }
    }
}
