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

    public enum CollisionFlags { None }

    /// <summary>A capsule that stays upright, however its transform is turned.</summary>
    public partial class CharacterController : Collider
    {
        internal Vector3 Center;
        internal float Radius = 0.5f, Height = 2;
        internal bool DetectCollisions = true;

        private float _stepOffset = 0.3f, _slopeLimit = 45;

        public Vector3 center { get { Call(); return Center; } set => Center = Reshaped(value); }
        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }
        public float height { get => Live(Height); set => Height = Reshaped(value); }
        public float stepOffset { get => Live(_stepOffset); set => _stepOffset = Live(value); }
        public float slopeLimit { get => Live(_slopeLimit); set => _slopeLimit = Live(value); }
        public bool detectCollisions { get => Live(DetectCollisions); set => DetectCollisions = Live(value); }

        private protected override bool CanBeTrigger => false;

        /// <summary>Nothing stops it. It starts from where physics has it, which undoes an unsynced write.</summary>
        public CollisionFlags Move(Vector3 motion)
        {
            if (!Live(IsOn))
            {
                Headless.Errors.Add("CharacterController.Move called on inactive controller");
                return CollisionFlags.None;
            }
            if (Physics.AutoSync) Shape.Sync();
            var to = Shape.Pose.Matrix.Column(3) + motion;
            Object.Transform.SetPosition(to.x, to.y, to.z);
            Shape.Sync();
            return CollisionFlags.None;
        }

        internal override void Build(Geometry geometry, in PhysicsPose pose) => geometry.AddCapsule(
            pose.Matrix.MultiplyPoint(Center), Vector3.up, Radius * Math.Max(pose.Size.x, pose.Size.z),
            Height * pose.Size.y);
    }

    /// <summary>It has the shape that its mesh had when it was set, or when the collider was switched on.</summary>
    public partial class MeshCollider : Collider
    {
        internal Mesh Mesh;
        internal bool Convex;

        [NonSerialized] private Vector3[] _vertices = Array.Empty<Vector3>();
        [NonSerialized] private int[] _triangles = Array.Empty<int>();

        public bool convex { get => Live(Convex); set => Convex = Reshaped(value); }

        public Mesh sharedMesh
        {
            get => Live(Mesh);
            set
            {
                Mesh = Live(value);
                Cook();
            }
        }

        /// <summary>Unlike the other 3D colliders, it takes the transform's whole matrix, skew included.</summary>
        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            if (!Mesh || _vertices.Length == 0 || (IsTrigger && !Convex)) return;
            var matrix = pose.Matrix;
            geometry.IsHollow = !Convex;
            if (Convex)
            {
                var hull = geometry.Add();
                foreach (var vertex in _vertices) hull.Add(matrix.MultiplyPoint(vertex));
                return;
            }
            Vector3 Corner(int index) => matrix.MultiplyPoint(_vertices[_triangles[index]]);
            // A mirror would turn the faces inside out.
            int second = Vector3.Dot(matrix.Column(0), Vector3.Cross(matrix.Column(1), matrix.Column(2))) < 0 ? 2 : 1;
            for (int i = 0; i + 2 < _triangles.Length; i += 3)
            {
                geometry.Add().Add(Corner(i)).Add(Corner(i + second)).Add(Corner(i + 3 - second));
            }
        }

        internal override void UpdateRunning()
        {
            if (IsOn && Shape.Simulation == null) Cook();
            base.UpdateRunning();
        }

        private void Cook()
        {
            Shape.Edits++;
            if (Mesh) (_vertices, _triangles) = (Mesh.Vertices, Mesh.Triangles);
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
