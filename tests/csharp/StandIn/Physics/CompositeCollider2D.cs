using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>The union of the boxes and polygons on its body that are <c>usedByComposite</c>.</summary>
    public sealed class CompositeCollider2D : Collider2D
    {
        private static readonly List<Collider2D> Members = new List<Collider2D>();
        private static readonly Geometry Solid = new Geometry();

        private GeometryType _geometryType;
        private float _edgeRadius;

        public enum GeometryType { Outlines, Polygons }

        public GeometryType geometryType { get => Live(_geometryType); set => _geometryType = Reshaped(value); }
        public float edgeRadius { get => Live(_edgeRadius); set => _edgeRadius = Reshaped(value); }

        internal override int Sources
        {
            get
            {
                int hash = 0;
                foreach (var member in FindMembers())
                {
                    hash = ((hash * 8191 + member.Id) * 8191 + member.Shape.Edits) * 8191;
                    hash += member.Object.Transform.Version;
                }
                return hash;
            }
        }

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            geometry.IsHollow = _geometryType == GeometryType.Outlines;
            Solid.Clear();
            foreach (var member in FindMembers()) member.Build(geometry.IsHollow ? Solid : geometry, member.Shape.Pose);
            if (geometry.IsHollow) Polygons.AddOutline(geometry, Solid, _edgeRadius);
        }

        private List<Collider2D> FindMembers()
        {
            Members.Clear();
            Object.CollectBelow(false, Members);
            for (int i = Members.Count - 1; i >= 0; i--)
            {
                if (!Members[i].IsOn || !ReferenceEquals(Members[i].FindComposite(), this)) Members.RemoveAt(i);
            }
            return Members;
        }
    }
}
