using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public sealed partial class Mesh : Object
    {
        // The arrays are replaced, and never written to, so a collider can keep them.
        internal Vector3[] Vertices = Array.Empty<Vector3>();
        internal int[] Triangles = Array.Empty<int>();

        private Bounds _bounds = new Bounds(Vector3.zero, Vector3.one);
        private bool _readable = true;

        public Rendering.IndexFormat indexFormat { get; set; }
        public bool isReadable => Live(_readable);
        public int vertexCount => Live(Vertices.Length);
        public Bounds bounds { get => Live(_bounds); set => _bounds = Live(value); }

        public Vector3[] vertices
        {
            get => MayAccess() ? (Vector3[])Vertices.Clone() : Array.Empty<Vector3>();
            set
            {
                if (!MayAccess()) return;
                Vertices = (Vector3[])value.Clone();
                if (value.Length == 0) return;
                _bounds = Bounds.Between(value.Aggregate(Vector3.Min), value.Aggregate(Vector3.Max));
            }
        }

        public int[] triangles
        {
            get => MayAccess() ? (int[])Triangles.Clone() : Array.Empty<int>();
            set => Triangles = MayAccess() ? (int[])value.Clone() : Triangles;
        }

        public void GetVertices(List<Vector3> vertices)
        {
            if (vertices == null) throw new ArgumentNullException(nameof(vertices));
            vertices.Clear();
            if (!MayAccess()) return;
            foreach (var vertex in Vertices) vertices.Add(vertex);
        }

        public void Clear()
        {
            Call();
            (Vertices, Triangles, _bounds) = (Array.Empty<Vector3>(), Array.Empty<int>(), default);
        }

        public void RecalculateNormals() => MayAccess();

        /// <summary>With true, it is as if imported without Read/Write: only colliders still see its data.</summary>
        public void UploadMeshData(bool markNoLongerReadable) => _readable &= !Live(markNoLongerReadable);

        private bool MayAccess()
        {
            if (!Live(_readable)) Headless.Errors.Add($"Not allowed to access mesh '{Name}': isReadable is false.");
            return _readable;
        }
    }
}
