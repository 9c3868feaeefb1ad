using System;

namespace UnityEngine
{
    public enum SimulationMode2D { FixedUpdate, Update, Script }

    public static partial class Physics2D
    {
        public const int IgnoreRaycastLayer = 4, DefaultRaycastLayers = ~IgnoreRaycastLayer, AllLayers = ~0;

        internal static PairFilter Filter = new PairFilter();

        private static SimulationMode2D _mode;
        private static bool _callbacksOnDisable = true;

        public static SimulationMode2D simulationMode
        {
            get => Headless.Counted(_mode);
            set => _mode = Headless.Counted(value);
        }

        public static bool callbacksOnDisable
        {
            get => Headless.Counted(_callbacksOnDisable);
            set => _callbacksOnDisable = Headless.Counted(value);
        }

        public static bool GetIgnoreLayerCollision(int layer1, int layer2) =>
            Headless.Counted(Filter.Ignores(Checked(layer1), Checked(layer2)));

        public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true) =>
            Filter.Ignore(Checked(layer1), Checked(layer2), Headless.Counted(ignore));

        public static int GetLayerCollisionMask(int layer) => Headless.Counted(Filter.Mask(Checked(layer)));

        public static void SetLayerCollisionMask(int layer, int layerMask)
        {
            Headless.Counted(Checked(layer));
            for (int other = 0; other < 32; other++) Filter.Ignore(layer, other, (layerMask >> other & 1) == 0);
        }

        public static bool GetIgnoreCollision(Collider2D collider1, Collider2D collider2)
        {
            Physics.CallWith(collider1, collider2);
            return Filter.Ignores(collider1, collider2);
        }

        public static void IgnoreCollision(Collider2D collider1, Collider2D collider2, bool ignore = true)
        {
            Physics.CallWith(collider1, collider2);
            Filter.Ignore(collider1, collider2, ignore);
        }

        internal static void Reset() => (Filter, _mode, _callbacksOnDisable) = (new PairFilter(), default, true);

        internal static void Tick(SimulationMode2D mode)
        {
            if (mode != _mode) return;
            foreach (var body in Rigidbody2D.Active.Items) body.BeginStep();
            foreach (var body in Rigidbody2D.Active.Items) body.Integrate(Time.Delta);
        }

        private static int Checked(int layer) => (uint)layer < 32
            ? layer : throw new ArgumentOutOfRangeException(nameof(layer), "Layers must be in the range 0 to 31.");
    }
}
