using System;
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
            Physics.Overlap(Valid, position, radius, results, layerMask, queryTriggerInteraction);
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
