namespace UnityEngine
{
    public partial class Collider : Component
    {
        internal bool IsTrigger;
        internal LayerMask IncludeLayers, ExcludeLayers;
        internal int Priority;

        public bool enabled { get => Live(Enabled); set => SetEnabled(Live(value)); }
        public bool isTrigger { get => Live(IsTrigger); set => IsTrigger = Live(value); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }
        public int layerOverridePriority { get => Live(Priority); set => Priority = Live(value); }
        public Rigidbody attachedRigidbody { get { Call(); return FindBody() as Rigidbody; } }
        public ArticulationBody attachedArticulationBody { get { Call(); return FindBody() as ArticulationBody; } }

        /// <summary>A unit cube for every kind. As in Unity, it is empty while the collider is off.</summary>
        public Bounds bounds => Live(new Bounds(Object.Transform.Position, IsOn ? Vector3.one : Vector3.zero));

        /// <summary>The nearest body at or above it. A collider on an inactive object has none.</summary>
        internal Component FindBody()
        {
            for (var at = Object.ActiveInHierarchy ? Object : null; at is object; at = at.Parent)
            {
                if (at.Body is object) return at.Body;
            }
            return null;
        }

        /// <summary>For the setter of a property that changes the geometry.</summary>
        private protected T Reshaped<T>(T value) => Live(value);
    }

    public class SphereCollider : Collider
    {
        internal Vector3 Center;
        internal float Radius = 0.5f;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }
    }

    public class CapsuleCollider : Collider
    {
        internal Vector3 Center;
        internal float Radius = 0.5f, Height = 1;
        internal int Direction = 1;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }
        public float height { get => Live(Height); set => Height = Reshaped(value); }
        public int direction { get => Live(Direction); set => Direction = Reshaped(value); }
    }

    public class BoxCollider : Collider
    {
        internal Vector3 Center, Size = Vector3.one;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public Vector3 size { get { Call(); return Size; } set => Size = Reshaped(value); }
    }

    public partial class CharacterController : Collider
    {
        internal Vector3 Center;
        internal float Radius = 0.5f, Height = 2;

        private float _skinWidth = 0.08f, _stepOffset = 0.3f, _slopeLimit = 45;
        private bool _detectCollisions = true;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }
        public float height { get => Live(Height); set => Height = Reshaped(value); }
        public float skinWidth { get => Live(_skinWidth); set => _skinWidth = Live(value); }
        public float stepOffset { get => Live(_stepOffset); set => _stepOffset = Live(value); }
        public float slopeLimit { get => Live(_slopeLimit); set => _slopeLimit = Live(value); }
        public bool detectCollisions { get => Live(_detectCollisions); set => _detectCollisions = Live(value); }
    }

    public partial class MeshCollider : Collider
    {
        internal Mesh Mesh;
        internal bool Convex;

        public Mesh sharedMesh { get => Live(Mesh); set => Mesh = Reshaped(value); }
        public bool convex { get => Live(Convex); set => Convex = Reshaped(value); }
    }
}
