using System;

namespace UnityEngine
{
    public enum CapsuleDirection2D { Vertical, Horizontal }

    public partial class Collider2D : Behaviour
    {
        internal bool IsTrigger, UsedByComposite;
        internal Vector2 Offset;
        internal LayerMask IncludeLayers, ExcludeLayers, CallbackLayers = ~0;
        internal int Priority;

        private bool _usedByEffector;

        public bool isTrigger { get => Live(IsTrigger); set => IsTrigger = Live(value); }
        public bool usedByEffector { get => Live(_usedByEffector); set => _usedByEffector = Live(value); }
        public bool usedByComposite { get => Live(UsedByComposite); set => UsedByComposite = Reshaped(value); }
        public Vector2 offset { get { Call(); return Offset; } set => Offset = Reshaped(value); }
        public LayerMask includeLayers { get { Call(); return IncludeLayers; } set => IncludeLayers = Live(value); }
        public LayerMask excludeLayers { get { Call(); return ExcludeLayers; } set => ExcludeLayers = Live(value); }
        public LayerMask callbackLayers { get { Call(); return CallbackLayers; } set => CallbackLayers = Live(value); }
        public int layerOverridePriority { get => Live(Priority); set => Priority = Live(value); }
        public Rigidbody2D attachedRigidbody { get { Call(); return FindBody(); } }

        /// <summary>The nearest body at or above it. A collider on an inactive object has none.</summary>
        internal Rigidbody2D FindBody()
        {
            for (var at = Object.ActiveInHierarchy ? Object : null; at is object; at = at.Parent)
            {
                if (at.Body2D is object) return at.Body2D;
            }
            return null;
        }

        /// <summary>For the setter of a property that changes the geometry.</summary>
        private protected T Reshaped<T>(T value) => Live(value);
    }

    public sealed class CircleCollider2D : Collider2D
    {
        internal float Radius = 0.5f;

        public float radius { get => Live(Radius); set => Radius = Reshaped(value); }
    }

    public sealed class BoxCollider2D : Collider2D
    {
        internal Vector2 Size = Vector2.one;
        internal float EdgeRadius;

        public Vector2 size { get { Call(); return Size; } set => Size = Reshaped(value); }
        public float edgeRadius { get => Live(EdgeRadius); set => EdgeRadius = Reshaped(value); }
    }

    public sealed class CapsuleCollider2D : Collider2D
    {
        internal Vector2 Size = new Vector2(0.5f, 1);
        internal CapsuleDirection2D Direction;

        public Vector2 size { get { Call(); return Size; } set => Size = Reshaped(value); }
        public CapsuleDirection2D direction { get => Live(Direction); set => Direction = Reshaped(value); }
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

        public int pointCount => Live(Points.Length);
        public float edgeRadius { get => Live(EdgeRadius); set => EdgeRadius = Reshaped(value); }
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

        public void SetPath(int index, Vector2[] points)
        {
            Paths = (Vector2[][])Reshaped(Paths).Clone();
            Paths[Checked(index)] = (Vector2[])points.Clone();
        }

        private static Vector2 PentagonCorner(int index) =>
            new Vector2(-Mathf.Sin(index * 0.4f * Mathf.PI), Mathf.Cos(index * 0.4f * Mathf.PI));

        private int Checked(int index) =>
            (uint)index < Paths.Length ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
