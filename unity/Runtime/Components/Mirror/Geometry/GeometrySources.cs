using UnityEngine;

namespace Hitpair
{
    /// <summary>One source for each object, so that all shapes with one mesh share one geometry.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Reliability", "CA2000", Justification = "The tables own them.")]
    internal static class GeometrySources
    {
        private static readonly ObjectTable<MeshSource> Hulls = new ObjectTable<MeshSource>();
        private static readonly ObjectTable<MeshSource> Meshes = new ObjectTable<MeshSource>();
        private static readonly ObjectTable<TerrainSource> Terrains = new ObjectTable<TerrainSource>();
        private static readonly ObjectTable<OutlineSource> Outlines = new ObjectTable<OutlineSource>();
        private static readonly ObjectTable<SkewedSource> Skews = new ObjectTable<SkewedSource>();

        public static GeometrySource Of(Mesh mesh, bool convex)
        {
            if (!mesh) return null;
            var table = convex ? Hulls : Meshes;
            return table.Find(mesh) ?? Add(table, mesh, new MeshSource(mesh, convex));
        }

        public static GeometrySource Of(TerrainData data) =>
            !data ? null : Terrains.Find(data) ?? Add(Terrains, data, new TerrainSource(data));

        /// <summary>It has no points until its component writes them.</summary>
        public static OutlineSource Of(Component component) =>
            Outlines.Find(component) ?? Add(Outlines, component, new OutlineSource());

        /// <inheritdoc cref="SkewedSource.Follow"/>
        public static SkewedSource Skewed(Component shape, GeometrySource original, ref Skew skew)
        {
            var source = Skews.Find(shape) ?? Add(Skews, shape, new SkewedSource());
            source.Follow(original, ref skew);
            return source;
        }

        public static void Reread(Mesh mesh)
        {
            Hulls.Find(mesh)?.Dispose();
            Meshes.Find(mesh)?.Dispose();
        }

        private static T Add<T>(ObjectTable<T> table, Object key, T source) where T : GeometrySource
        {
            if (table.Count == 0) PlaySession.AtEnd(table.Clear);
            return table.Add(key, source);
        }
    }
}
