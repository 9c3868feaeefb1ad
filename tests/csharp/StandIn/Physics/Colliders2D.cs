using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public enum CapsuleDirection2D { Vertical, Horizontal }

    public partial class Collider2D : Behaviour
    {
        internal readonly Shape Shape;
        internal bool IsTrigger, UsedByComposite;
        internal Vector2 Offset;
        internal LayerMask IncludeLayers, ExcludeLayers, CallbackLayers = ~0;
        internal int Priority;

        private bool _usedByEffector;

        public Collider2D() => Shape = new Shape2D(this);

        public bool isTrigger { get => Live(IsTrigger); set => IsTrigger = Live(value); }
        public bool usedByEffector { get => Live(_usedByEffector); set => _usedByEffector = Live(value); }
        public bool usedByComposite { get => Live(UsedByComposite); set => UsedByComposite = Reshaped(value); }
        public Vector2 offset { get { Call(); return Offset; } set => Offset = Reshaped(value); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }
        public LayerMask callbackLayers { get { Call(); return CallbackLayers; } set => CallbackLayers = Live(value); }
        public int layerOverridePriority { get => Live(Priority); set => Priority = Live(value); }
        public Rigidbody2D attachedRigidbody { get { Call(); return FindBody(); } }
        public CompositeCollider2D composite => Live(FindComposite());
        public Bounds bounds => Live(Shape).Bounds;

        /// <inheritdoc cref="Shape.Sources"/>
        internal virtual int Sources => 0;

        /// <summary>The composite that has taken over its shape, if any.</summary>
        internal CompositeCollider2D FindComposite()
        {
            if (!UsedByComposite || !(this is BoxCollider2D || this is PolygonCollider2D)) return null;
            return FindBody() is Rigidbody2D body && body.Object.TryFind(out CompositeCollider2D found) ? found : null;
        }

        /// <summary>The nearest body at or above it. A collider on an inactive object has none.</summary>
        internal Rigidbody2D FindBody()
        {
            for (var at = Object.ActiveInHierarchy ? Object : null; at is object; at = at.Parent)
            {
                if (at.Body2D is object) return at.Body2D;
            }
            return null;
        }

        internal virtual void Build(Geometry geometry, in PhysicsPose pose) { }

        internal override void UpdateRunning()
        {
            Running = Application.Playing && IsOn;
            if (!IsOn) Shape.ForgetIgnored();
            Shape.Join(IsOn ? Object.Scene.Physics2D : null);
        }

        private protected int CopyOut(Vector2[] from, List<Vector2> to)
        {
            Live(to).Clear();
            foreach (var point in from) to.Add(point);
            return to.Count;
        }

        /// <summary>For the setter of a property that changes the geometry.</summary>
        private protected T Reshaped<T>(T value)
        {
            Live(Shape).Edits++;
            return value;
        }
    }

    /// <summary>It applies no force.</summary>
    public class Effector2D : Behaviour { }

    public sealed class CircleCollider2D : Collider2D
    {
        internal float Radius = 0.5f;

        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }

        internal override void Build(Geometry geometry, in PhysicsPose pose) =>
            geometry.Add(Radius * Math.Max(pose.Size.x, pose.Size.y)).Add(pose.Flat(Offset.x, Offset.y));
    }

    public sealed partial class BoxCollider2D : Collider2D
    {
        internal Vector2 Size = Vector2.one;
        internal float EdgeRadius;

        public Vector2 size { get { Call(); return Size; } set => Size = Reshaped(value); }
        public float edgeRadius { get => Live(EdgeRadius); set => EdgeRadius = Reshaped(value); }

        /// <summary>The edge radius is added outside the box, and is not scaled.</summary>
        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            Vector2 low = Offset - Size / 2, high = Offset + Size / 2;
            geometry.Add(FindComposite() ? 0 : EdgeRadius).Add(pose.Flat(low.x, low.y)).Add(pose.Flat(high.x, low.y))
                .Add(pose.Flat(high.x, high.y)).Add(pose.Flat(low.x, high.y));
        }
    }

    public sealed class CapsuleCollider2D : Collider2D
    {
        internal Vector2 Size = new Vector2(0.5f, 1);
        internal CapsuleDirection2D Direction;

        public Vector2 size { get { Call(); return Size; } set => Size = Reshaped(value); }
        public CapsuleDirection2D direction { get => Live(Direction); set => Direction = Reshaped(value); }

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            float width = Size.x * pose.Size.x, height = Size.y * pose.Size.y;
            bool upright = Direction == CapsuleDirection2D.Vertical;
            Vector3 axis = ((Vector2)(pose.Rotation * (upright ? Vector3.up : Vector3.right))).normalized;
            geometry.AddCapsule(
                pose.Flat(Offset.x, Offset.y), axis, (upright ? width : height) / 2, upright ? height : width);
        }
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        internal Vector2[] Points = { new Vector2(-0.5f, 0), new Vector2(0.5f, 0) };
        internal float EdgeRadius;

        public Vector2[] points
        {
            get => (Vector2[])Live(Points).Clone();
            set => Points = (Vector2[])Reshaped(value).Clone();
        }

        public float edgeRadius { get => Live(EdgeRadius); set => EdgeRadius = Reshaped(value); }

        public int GetPoints(List<Vector2> points) => CopyOut(Points, points);

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            geometry.IsHollow = true;
            for (int i = 1; i < Points.Length; i++)
            {
                Vector2 from = Points[i - 1] + Offset, to = Points[i] + Offset;
                geometry.Add(EdgeRadius).Add(pose.Flat(from.x, from.y)).Add(pose.Flat(to.x, to.y));
            }
        }
    }

    public sealed class PolygonCollider2D : Collider2D
    {
        /// <summary>A regular pentagon at first. The arrays are replaced, and never written to.</summary>
        internal Vector2[][] Paths = { Array.ConvertAll(new[] { 0, 1, 2, 3, 4 }, PentagonCorner) };

        public Vector2[] points { get => GetPath(0); set => SetPath(0, value); }

        public int pathCount
        {
            get => Live(Paths.Length);
            set
            {
                Array.Resize(ref Paths, Reshaped(value));
                for (int i = 0; i < value; i++) Paths[i] ??= Array.Empty<Vector2>();
            }
        }

        public Vector2[] GetPath(int index) => (Vector2[])Paths[Checked(Live(index))].Clone();

        public int GetPath(int index, List<Vector2> points) => CopyOut(Paths[Checked(index)], points);

        public void SetPath(int index, Vector2[] points)
        {
            Paths = (Vector2[][])Reshaped(Paths).Clone();
            Paths[Checked(index)] = (Vector2[])points.Clone();
        }

        internal override void Build(Geometry geometry, in PhysicsPose pose) =>
            Polygons.AddTrapezoids(geometry, Paths, Offset, pose);

        private static Vector2 PentagonCorner(int index) =>
            new Vector2(-Mathf.Sin(index * 0.4f * Mathf.PI), Mathf.Cos(index * 0.4f * Mathf.PI));

        private int Checked(int index) =>
            (uint)index < Paths.Length ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
