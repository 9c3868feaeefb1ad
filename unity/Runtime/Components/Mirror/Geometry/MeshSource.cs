using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// A mesh, or its convex hull. Unity announces no edit, but most change the bounds or the number of vertices.
    /// </summary>
    internal sealed class MeshSource : GeometrySource
    {
        public readonly Mesh Mesh;

        private readonly bool _isConvex;
        private Bounds _bounds;
        private int _vertexCount;

        public MeshSource(Mesh mesh, bool convex) => (Mesh, _isConvex) = (mesh, convex);

        public override Bounds Bounds => Mesh.bounds;

        public override bool IsSurface => !_isConvex;

        protected override bool IsShared => true;

        protected override bool NoteEdits()
        {
            var (bounds, vertexCount) = (_bounds, _vertexCount);
            (_bounds, _vertexCount) = (Mesh.bounds, Mesh.vertexCount);
            return vertexCount != _vertexCount || !Bits.Same(bounds, _bounds);
        }

        protected internal override HitpairGeometry Build(Skew? skew, ref string problem)
        {
            if (!Mesh.isReadable)
            {
                problem = $"The mesh \"{Mesh.name}\" cannot be read. Turn on Read/Write in its import settings.";
                return null;
            }
            if (_vertexCount == 0) return null;
            var points = Mesh.vertices;
            for (int i = 0; skew is Skew it && i < points.Length; i++)
            {
                points[i] = it.Apply(points[i].x, points[i].y, points[i].z).ToVector3();
            }
            if (_isConvex) return HitpairGeometry.FromPoints(points);
            int[] indices = Mesh.triangles;
            return indices.Length == 0 ? null : HitpairGeometry.FromTriangles(points, indices);
        }
    }
}
