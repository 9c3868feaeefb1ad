using System.Collections.Generic;
using UnityEngine.Experimental.TerrainAPI;

namespace UnityEngine
{
    public sealed partial class TerrainData
    {
        private readonly HashSet<(int X, int Z)> _holes = new HashSet<(int X, int Z)>();

        public static string HolesTextureName => "holes";

        public int holesResolution => heightmapResolution - 1;

        public bool[,] GetHoles(int xBase, int yBase, int width, int height)
        {
            var surface = new bool[Live(height), width];
            for (int i = 0; i < surface.Length; i++)
            {
                surface[i / width, i % width] = !_holes.Contains((xBase + i % width, yBase + i / width));
            }
            return surface;
        }

        public void SetHoles(int xBase, int yBase, bool[,] surface)
        {
            int width = Edited(surface).GetLength(1);
            for (int i = 0; i < surface.Length; i++)
            {
                if (surface[i / width, i % width]) _holes.Remove((xBase + i % width, yBase + i / width));
                else _holes.Add((xBase + i % width, yBase + i / width));
            }
            Terrain.Active.FindAll(it => it.Data == this).ForEach(TerrainCallbacks.AnnounceHoles);
        }
    }
}

namespace UnityEngine.Experimental.TerrainAPI
{
    public static partial class TerrainCallbacks
    {
        public delegate void TextureChangedCallback(Terrain terrain, string textureName, RectInt region, bool synched);

        public static event TextureChangedCallback textureChanged;

        public static bool HasTextureListeners => textureChanged != null;

        internal static void AnnounceHoles(Terrain terrain) =>
            textureChanged?.Invoke(terrain, TerrainData.HolesTextureName, default, true);
    }
}
