using System;
using System.Collections.Generic;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public struct PhysicsScene : IEquatable<PhysicsScene>
    {
        private readonly Simulation _simulation;

        internal PhysicsScene(Simulation simulation) => _simulation = simulation;

        private Simulation Valid =>
            IsValid() ? _simulation : throw new InvalidOperationException("The physics scene is invalid.");

        public static bool operator ==(PhysicsScene lhs, PhysicsScene rhs) => lhs.Equals(rhs);
        public static bool operator !=(PhysicsScene lhs, PhysicsScene rhs) => !lhs.Equals(rhs);

        public bool Equals(PhysicsScene other) => _simulation == other._simulation;
        public override bool Equals(object obj) => obj is PhysicsScene other && Equals(other);
        public override int GetHashCode() => _simulation?.GetHashCode() ?? 0;

        public bool IsValid() => Headless.Counted(_simulation != null && !_simulation.IsUnloaded);

        /// <summary>Nothing else steps a local physics scene. The default one needs the mode Script.</summary>
        public void Simulate(float step)
        {
            if (Valid != Physics.Default || Physics.Mode == SimulationMode.Script) _simulation.Step(step);
            else Headless.Output.Add("Physics was not simulated, because the simulation mode is not Script.");
        }

        public int OverlapBox(
            Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation,
            int layerMask = Physics.DefaultRaycastLayers, QueryTriggerInteraction queryTriggerInteraction = default) =>
            Simulation.CopyColliders(
                Valid.Overlap(center, halfExtents, orientation, 0, layerMask, Physics.Hits(queryTriggerInteraction)),
                results);

        public int OverlapCapsule(
            Vector3 point0, Vector3 point1, float radius, Collider[] results, int layerMask = Physics.AllLayers,
            QueryTriggerInteraction queryTriggerInteraction = default) =>
            Simulation.CopyColliders(
                Valid.Overlap(point0, point1, radius, layerMask, Physics.Hits(queryTriggerInteraction)), results);

        public int Raycast(
            Vector3 origin, Vector3 direction, RaycastHit[] raycastHits, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            SphereCast(origin, 0, direction, raycastHits, maxDistance, layerMask, queryTriggerInteraction);

        public int SphereCast(
            Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            Physics.Cast(Valid, origin, radius, direction, results, maxDistance, layerMask, queryTriggerInteraction);

        public int OverlapSphere(
            Vector3 position, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction) =>
            Simulation.CopyColliders(
                Valid.Overlap(position, default, default, radius, layerMask, Physics.Hits(queryTriggerInteraction)),
                results);
    }

    /// <summary>As in Unity, and unlike in 3D, the default value is the default scene.</summary>
    public struct PhysicsScene2D : IEquatable<PhysicsScene2D>
    {
        private readonly Simulation _local;

        internal PhysicsScene2D(Simulation simulation) => _local = simulation == Physics2D.Default ? null : simulation;

        private Simulation Valid => IsValid()
            ? _local ?? Physics2D.Default : throw new InvalidOperationException("The physics scene is invalid.");

        public static bool operator ==(PhysicsScene2D lhs, PhysicsScene2D rhs) => lhs.Equals(rhs);
        public static bool operator !=(PhysicsScene2D lhs, PhysicsScene2D rhs) => !lhs.Equals(rhs);

        public bool Equals(PhysicsScene2D other) => _local == other._local;
        public override bool Equals(object obj) => obj is PhysicsScene2D other && Equals(other);
        public override int GetHashCode() => _local?.GetHashCode() ?? 0;

        public bool IsValid() => Headless.Counted(_local == null || !_local.IsUnloaded);

        /// <summary>Nothing else steps a local physics scene. The default one needs the mode Script.</summary>
        public bool Simulate(float step)
        {
            var simulation = Valid;
            bool may = _local != null || Physics2D.Mode == SimulationMode2D.Script;
            if (may) simulation.Step(step);
            else Headless.Output.Add("Physics2D was not simulated, because the simulation mode is not Script.");
            return may;
        }

        public int OverlapBox(
            Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, Collider2D[] results) =>
            Simulation.CopyColliders(Overlap(point, size, angle, contactFilter), results);

        public int OverlapBox(
            Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, List<Collider2D> results)
        {
            results.Clear();
            foreach (var shape in Overlap(point, size, angle, contactFilter)) results.Add((Collider2D)shape.Collider);
            return results.Count;
        }

        private List<Shape> Overlap(Vector2 point, Vector2 size, float angle, ContactFilter2D filter) => Valid.Overlap(
            point, size / 2, Quaternion.FromRadians(0, 0, angle * Mathf.Deg2Rad), 0,
            filter.useLayerMask ? filter.layerMask.value : ~0, filter.useTriggers);
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => new PhysicsScene(scene.Valid.Physics3D);
    }

    public static class PhysicsSceneExtensions2D
    {
        public static PhysicsScene2D GetPhysicsScene2D(this Scene scene) => new PhysicsScene2D(scene.Valid.Physics2D);
    }
}
