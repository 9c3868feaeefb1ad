using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Experimental.TerrainAPI;

namespace UnityEngine
{
    public struct RectInt { }
    public sealed class TerrainLayer : Object { public Texture2D diffuseTexture; }

    public sealed partial class TerrainData : Object
    {
        /// <summary>How many times any heights have been copied out.</summary>
        public static int Reads;

        private float[,] _heights = new float[33, 33];

        public TerrainLayer[] terrainLayers { get; set; }
        public Vector3 size { get; set; } = new Vector3(32, 1, 32);

        /// <summary>As in Unity, a new resolution flattens the terrain and keeps the size of a cell.</summary>
        public int heightmapResolution
        {
            get => Live(_heights).GetLength(0);
            set
            {
                float growth = (value - 1f) / (heightmapResolution - 1);
                (_heights, size) = (new float[value, value], new Vector3(size.x * growth, size.y, size.z * growth));
            }
        }

        /// <summary>Its full height is 32766, and its first row has the lowest z.</summary>
        public Texture heightmapTexture => new Texture
        {
            width = heightmapResolution,
            height = heightmapResolution,
            graphicsFormat = Experimental.Rendering.GraphicsFormat.R16_UNorm,
            Uploaded = _heights.Cast<float>().SelectMany(it => BitConverter.GetBytes((ushort)(it * 32766))).ToArray(),
        };

        public float[,] GetHeights(int xBase, int yBase, int width, int height)
        {
            Reads++;
            var copy = new float[height, width];
            for (int i = 0; i < copy.Length; i++)
            {
                copy[i / width, i % width] = _heights[yBase + i / width, xBase + i % width];
            }
            return copy;
        }

        public void SetHeights(int xBase, int yBase, float[,] heights)
        {
            int width = heights.GetLength(1);
            for (int i = 0; i < heights.Length; i++)
            {
                _heights[yBase + i / width, xBase + i % width] = Mathf.Clamp01(heights[i / width, i % width]);
            }
            foreach (var user in Terrain.Active.FindAll(it => it.terrainData == this))
            {
                TerrainCallbacks.AnnounceHeights(user);
            }
        }
    }

    public sealed partial class Terrain : Behaviour
    {
        internal static readonly List<Terrain> Active = new List<Terrain>();

        public TerrainData terrainData { get; set; }

        public static GameObject CreateTerrainGameObject(TerrainData data)
        {
            var made = new GameObject("Terrain");
            made.AddComponent<Terrain>().terrainData = data;
            return made;
        }

        public static void GetActiveTerrains(List<Terrain> terrains)
        {
            terrains.Clear();
            foreach (var terrain in Active) terrains.Add(terrain);
        }

        public Vector3 GetPosition() => transform.position;

        private void OnEnable() => Active.Add(this);

        private void OnDisable() => Active.Remove(this);
    }
}

namespace UnityEngine.Experimental.TerrainAPI
{
    public static partial class TerrainCallbacks
    {
        public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);

        public static event HeightmapChangedCallback heightmapChanged;

        /// <summary>Whether anything is still subscribed.</summary>
        public static bool HasListeners => heightmapChanged != null;

        internal static void AnnounceHeights(Terrain terrain) => heightmapChanged?.Invoke(terrain, default, true);
    }
}
