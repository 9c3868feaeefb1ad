using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Experimental.TerrainAPI;

namespace UnityEngine
{
    public struct RectInt { }

    public sealed partial class TerrainData : Object
    {
        /// <summary>How many times any heights have been copied out.</summary>
        public static int Reads;

        internal Vector3 Size = new Vector3(32, 1, 32);

        private float[,] _heights = new float[33, 33];

        public Vector3 size { get => Live(Size); set => Size = Edited(value); }

        /// <summary>As in Unity, a new resolution flattens the terrain and keeps the size of a cell.</summary>
        public int heightmapResolution
        {
            get => Live(Resolution);
            set
            {
                float growth = (Edited(value) - 1f) / (Resolution - 1);
                (_heights, Size) = (new float[value, value], new Vector3(Size.x * growth, Size.y, Size.z * growth));
            }
        }

        private int Resolution => _heights.GetLength(0);

        /// <summary>Its full height is 32766, and its first row has the lowest z.</summary>
        public Texture heightmapTexture => new Texture
        {
            width = Live(Resolution),
            height = Resolution,
            graphicsFormat = Experimental.Rendering.GraphicsFormat.R16_UNorm,
            Uploaded = _heights.Cast<float>().SelectMany(it => BitConverter.GetBytes((ushort)(it * 32766))).ToArray(),
        };

        public float[,] GetHeights(int xBase, int yBase, int width, int height)
        {
            Call();
            Reads++;
            var copy = new float[height, width];
            for (int i = 0; i < copy.Length; i++)
            {
                copy[i / width, i % width] = _heights[yBase + i / width, xBase + i % width];
            }
            return copy;
        }

        public void SetHeights(int xBase, int yBase, float[,] heights) => SetHeights(xBase, yBase, heights, true);

        /// <summary>As with HeightOnly sync, the CPU has the heights, but they do not count as synched.</summary>
        public void SetHeightsDelayLOD(int xBase, int yBase, float[,] heights) =>
            SetHeights(xBase, yBase, heights, false);

        private void SetHeights(int xBase, int yBase, float[,] heights, bool synched)
        {
            int width = Edited(heights).GetLength(1);
            for (int i = 0; i < heights.Length; i++)
            {
                _heights[yBase + i / width, xBase + i % width] = Mathf.Clamp01(heights[i / width, i % width]);
            }
            foreach (var user in Terrain.Active.FindAll(it => it.Data == this))
            {
                TerrainCallbacks.AnnounceHeights(user, synched);
            }
        }

        private T Edited<T>(T value)
        {
            Version++;
            return Live(value);
        }
    }

    public sealed partial class Terrain : Behaviour
    {
        internal static readonly List<Terrain> Active = new List<Terrain>();

        internal TerrainData Data;

        public TerrainData terrainData { get => Live(Data); set => Data = Live(value); }

        public bool drawHeightmap { get; set; } = true;

        public static GameObject CreateTerrainGameObject(TerrainData data)
        {
            var made = new GameObject("Terrain");
            made.Attach(new Terrain { Data = data });
            made.Attach(new TerrainCollider { Data = data });
            return made;
        }

        public static void GetActiveTerrains(List<Terrain> terrains)
        {
            Headless.Counted(terrains).Clear();
            foreach (var terrain in Active) terrains.Add(terrain);
        }

        public Vector3 GetPosition() => Live(Object.Transform.Position);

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

        internal static void AnnounceHeights(Terrain terrain, bool synched) =>
            heightmapChanged?.Invoke(terrain, default, synched);
    }
}
