using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>The sample's scenery, around the origin. Its assets go in a list, for the caller to destroy.</summary>
    internal static class Archipelago
    {
        public const float Side = 512, LongestWaterEdge = 1.42f * Side / WaterCells;

        private const int Samples = 257, WaterCells = 250;

        public static GameObject MakeTerrain(List<Object> assets)
        {
            var heights = new float[Samples, Samples];
            for (int z = 0; z < Samples; z++)
            {
                for (int x = 0; x < Samples; x++) heights[z, x] = Height(x / (Samples - 1f), z / (Samples - 1f));
            }
            // A new resolution changes the size, so it comes first.
            var data = new TerrainData { heightmapResolution = Samples, size = new Vector3(Side, 60, Side) };
            data.SetHeights(0, 0, heights);
            var terrain = Terrain.CreateTerrainGameObject(data);
            terrain.transform.position = new Vector3(-Side / 2, 0, -Side / 2);
            assets.AddRange(new Object[] { data, SampleKit.DrawAsMesh(terrain.GetComponent<Terrain>()) });
            return terrain;
        }

        public static GameObject MakeWater(Material material, List<Object> assets)
        {
            const int Row = WaterCells + 1;
            var (vertices, triangles) = (new Vector3[Row * Row], new List<int>());
            for (int i = 0; i < vertices.Length; i++)
            {
                int x = i % Row, z = i / Row;
                vertices[i] = new Vector3(x - WaterCells / 2f, 0, z - WaterCells / 2f) * (Side / WaterCells);
                if (x == WaterCells || z == WaterCells) continue;
                triangles.AddRange(new[] { i, i + Row, i + Row + 1, i, i + Row + 1, i + 1 });
            }
            var mesh = new Mesh { vertices = vertices, triangles = triangles.ToArray() };
            assets.Add(mesh);
            var water = new GameObject("Water");
            water.AddComponent<MeshFilter>().sharedMesh = mesh;
            water.AddComponent<MeshRenderer>().sharedMaterial = material;
            return water;
        }

        /// <summary>Crossing waves, which sink towards the rim and leave open sea there. All from 0 to 1.</summary>
        private static float Height(float x, float z)
        {
            float hills = Mathf.Sin(23 * x + 2 * Mathf.Sin(9 * z)) * Mathf.Sin(19 * z + 2 * Mathf.Sin(11 * x))
                + 0.25f * Mathf.Sin(61 * x + 17 * z) * Mathf.Sin(53 * z - 13 * x);
            float fromMiddle = new Vector3(x - 0.5f, 0, z - 0.5f).magnitude;
            return Mathf.Clamp01((0.2f + 0.28f * hills) * Mathf.Clamp01((0.44f - fromMiddle) * 10));
        }
    }
}
