using System;

namespace UnityEngine
{
    public partial class Collider : Component
    {
        internal readonly Shape Shape;
        internal bool IsTrigger;
        internal LayerMask IncludeLayers, ExcludeLayers;
        internal int Priority;

        public Collider() => Shape = new Shape3D(this);

        public bool enabled { get => Live(Enabled); set => SetEnabled(Live(value)); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }
        public int layerOverridePriority { get => Live(Priority); set => Priority = Live(value); }
        public Rigidbody attachedRigidbody { get { Call(); return FindBody() as Rigidbody; } }
        public ArticulationBody attachedArticulationBody { get { Call(); return FindBody() as ArticulationBody; } }
        public Bounds bounds => Live(Shape).Bounds;

        public bool isTrigger
        {
            get => Live(IsTrigger);
            set
            {
                if (Reshaped(value) && !CanBeTrigger) Headless.Errors.Add($"A {GetType().Name} cannot be a trigger.");
                else IsTrigger = value;
            }
        }

        /// <inheritdoc cref="Shape.Sources"/>
        internal virtual int Sources => 0;

        private protected virtual bool CanBeTrigger => true;

        /// <summary>The nearest body at or above it. A collider on an inactive object has none.</summary>
        internal Component FindBody()
        {
            for (var at = Object.ActiveInHierarchy ? Object : null; at is object; at = at.Parent)
            {
                if (at.Body is object) return at.Body;
            }
            return null;
        }

        internal virtual void Build(Geometry geometry, in PhysicsPose pose) { }

        internal override void UpdateRunning() => Shape.Join(IsOn ? Object.Scene.Physics3D : null);

        /// <summary>For the setter of a property that changes the geometry.</summary>
        private protected T Reshaped<T>(T value)
        {
            Live(Shape).Edits++;
            return value;
        }
    }

    public class SphereCollider : Collider
    {
        internal Vector3 Center;
        internal float Radius = 0.5f;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            var scale = pose.Size;
            geometry.Add(Math.Abs(Radius) * Math.Max(scale.x, Math.Max(scale.y, scale.z)))
                .Add(pose.Matrix.MultiplyPoint(Center));
        }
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

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            var scale = pose.Size;
            var (axis, along, across) = Direction switch
            {
                0 => (Vector3.right, scale.x, Math.Max(scale.y, scale.z)),
                1 => (Vector3.up, scale.y, Math.Max(scale.x, scale.z)),
                _ => (Vector3.forward, scale.z, Math.Max(scale.x, scale.y)),
            };
            geometry.AddCapsule(
                pose.Matrix.MultiplyPoint(Center), pose.Rotation * axis, Math.Abs(Radius) * across, Height * along);
        }
    }

    public class BoxCollider : Collider
    {
        internal Vector3 Center, Size = Vector3.one;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public Vector3 size { get { Call(); return Size; } set => Size = Reshaped(value); }

        internal override void Build(Geometry geometry, in PhysicsPose pose) =>
            geometry.Add().AddBox(pose.Matrix.MultiplyPoint(Center), Vector3.Scale(Size, pose.Size) / 2, pose.Rotation);
    }

    /// <summary>A capsule that stays upright, however its transform is turned.</summary>
    public partial class CharacterController : Collider
    {
        internal Vector3 Center;
        internal float Radius = 0.5f, Height = 2;
        internal bool DetectCollisions = true;

        private float _skinWidth = 0.08f, _stepOffset = 0.3f, _slopeLimit = 45;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }
        public float height { get => Live(Height); set => Height = Reshaped(value); }
        public float skinWidth { get => Live(_skinWidth); set => _skinWidth = Live(value); }
        public float stepOffset { get => Live(_stepOffset); set => _stepOffset = Live(value); }
        public float slopeLimit { get => Live(_slopeLimit); set => _slopeLimit = Live(value); }
        public bool detectCollisions { get => Live(DetectCollisions); set => DetectCollisions = Live(value); }

        private protected override bool CanBeTrigger => false;

        internal override void Build(Geometry geometry, in PhysicsPose pose) => geometry.AddCapsule(
            pose.Matrix.MultiplyPoint(Center), Vector3.up, Radius * Math.Max(pose.Size.x, pose.Size.z),
            Height * pose.Size.y);
    }

    public partial class MeshCollider : Collider
    {
        internal Mesh Mesh;
        internal bool Convex;

        public Mesh sharedMesh { get => Live(Mesh); set => Mesh = Reshaped(value); }
        public bool convex { get => Live(Convex); set => Convex = Reshaped(value); }

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            if (!Mesh || Mesh.Vertices.Length == 0 || (IsTrigger && !Convex)) return;
            Matrix4x4.Compose(pose.Matrix.Column(3), pose.Rotation, pose.Scale, out var matrix);
            geometry.IsHollow = !Convex;
            if (Convex)
            {
                var hull = geometry.Add();
                foreach (var vertex in Mesh.Vertices) hull.Add(matrix.MultiplyPoint(vertex));
                return;
            }
            Vector3 Corner(int index) => matrix.MultiplyPoint(Mesh.Vertices[Mesh.Triangles[index]]);
            // A mirror would turn the faces inside out.
            int second = pose.Scale.x * pose.Scale.y * pose.Scale.z < 0 ? 2 : 1;
            for (int i = 0; i + 2 < Mesh.Triangles.Length; i += 3)
            {
                geometry.Add().Add(Corner(i)).Add(Corner(i + second)).Add(Corner(i + 3 - second));
            }
        }
    }

    /// <summary>A sphere, and only while it is on a Rigidbody.</summary>
    public class WheelCollider : Collider
    {
        private Vector3 _center;
        private float _radius = 0.5f;

        public Vector3 center { get => Live(_center); set => _center = Reshaped(value); }
        public float radius { get => Live(_radius); set => _radius = Reshaped(value); }

        internal override int Sources => FindBody()?.Id ?? 0;

        private protected override bool CanBeTrigger => false;

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            if (FindBody() is Rigidbody) geometry.Add(_radius * pose.Size.y).Add(pose.Matrix.MultiplyPoint(_center));
        }
    }
}
