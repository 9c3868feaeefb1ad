using UnityEngine;
#if !UNITY_2021_2_OR_NEWER
using UnityEngine.Experimental.TerrainAPI;
#endif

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

        public static GeometrySource Of(Mesh mesh, bool convex)
        {
            if (!mesh) return null;
            var table = convex ? Hulls : Meshes;
            return table.Find(mesh) ?? table.Add(mesh, new MeshSource(mesh, convex));
        }

        public static GeometrySource Of(TerrainData data)
        {
            if (!data) return null;
            if (Terrains.Count == 0)
            {
                TerrainCallbacks.heightmapChanged += OnHeightmapChanged;
                TerrainCallbacks.textureChanged += OnTextureChanged;
            }
            return Terrains.Find(data) ?? Terrains.Add(data, new TerrainSource(data));
        }

        /// <summary>It has no points until its component writes them.</summary>
        public static OutlineSource Of(Component component) =>
            Outlines.Find(component) ?? Outlines.Add(component, new OutlineSource());

        public static void Reread(Mesh mesh)
        {
            Hulls.Find(mesh)?.Dispose();
            Meshes.Find(mesh)?.Dispose();
        }

        /// <summary>For the end of a play session.</summary>
        public static void ReleaseAll()
        {
            TerrainCallbacks.heightmapChanged -= OnHeightmapChanged;
            TerrainCallbacks.textureChanged -= OnTextureChanged;
            Hulls.Clear();
            Meshes.Clear();
            Terrains.Clear();
            Outlines.Clear();
        }

        /// <summary>An edit with HeightOnly sync does not count as synched, although the CPU has its heights.</summary>
        private static void OnHeightmapChanged(Terrain terrain, RectInt region, bool synched)
        {
            if (terrain.terrainData) Terrains.Find(terrain.terrainData)?.Dispose();
        }

        private static void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool synched)
        {
            if (texture == TerrainData.HolesTextureName) OnHeightmapChanged(terrain, region, synched);
        }
    }
}
