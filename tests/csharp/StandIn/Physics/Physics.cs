using System;

namespace UnityEngine
{
    public enum SimulationMode { FixedUpdate, Update, Script }

    public static partial class Physics
    {
        public const int IgnoreRaycastLayer = 4, DefaultRaycastLayers = ~IgnoreRaycastLayer, AllLayers = ~0;

        internal static PairFilter Filter = new PairFilter();

        private static SimulationMode _mode;

        public static SimulationMode simulationMode
        {
            get => Headless.Counted(_mode);
            set => _mode = Headless.Counted(value);
        }

        public static bool GetIgnoreLayerCollision(int layer1, int layer2) =>
            AreLayers(layer1, layer2) && Filter.Ignores(layer1, layer2);

        public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true)
        {
            if (AreLayers(layer1, layer2)) Filter.Ignore(layer1, layer2, ignore);
        }

        public static bool GetIgnoreCollision(Collider collider1, Collider collider2)
        {
            CallWith(collider1, collider2);
            return Filter.Ignores(collider1, collider2);
        }

        public static void IgnoreCollision(Collider collider1, Collider collider2, bool ignore = true)
        {
            CallWith(collider1, collider2);
            Filter.Ignore(collider1, collider2, ignore);
        }

        internal static void Reset() => (Filter, _mode) = (new PairFilter(), default);

        internal static void Tick(SimulationMode mode)
        {
            if (mode != _mode) return;
            foreach (var body in Rigidbody.Active.Items) body.BeginStep();
            foreach (var body in Rigidbody.Active.Items) body.Integrate(Time.Delta);
        }

        /// <summary>Counts one call that takes two colliders, which must both exist.</summary>
        internal static void CallWith(Component a, Component b)
        {
            if (a is null || b is null) throw new ArgumentNullException(a is null ? "collider1" : "collider2");
            if (b.Destroyed) b.ThrowMissing();
            a.Call();
        }

        /// <summary>Counts the call. In 3D a bad layer is logged, where 2D throws.</summary>
        private static bool AreLayers(int a, int b)
        {
            Headless.EngineCalls++;
            if ((uint)(a | b) >= 32) Headless.Errors.Add("Layer numbers must be between 0 and 31.");
            return (uint)(a | b) < 32;
        }
    }
}
