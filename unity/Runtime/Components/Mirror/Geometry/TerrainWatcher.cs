using UnityEngine;
#if !UNITY_2021_2_OR_NEWER
using UnityEngine.Experimental.TerrainAPI;
#endif

namespace Hitpair
{
    /// <summary>Reads Unity's terrains, and tells when a copy of one is out of date.</summary>
    internal static class TerrainWatcher
    {
        private static readonly ObjectTable<Edits> Watched = new ObjectTable<Edits>();
        /// <summary>It rises with each edit to any terrain.</summary>
        private static long _lastEdit;
        private static bool _isListening;

        /// <summary>A copy of a terrain's heights, placed in the world. Unity ignores its rotation and scale.</summary>
        public static SampleGrid ReadHeights(TerrainData data, Vector3 at)
        {
            var (side, size) = (data.heightmapResolution, data.size);
            return new SampleGrid(data.GetHeights(0, 0, side, side))
            {
                OriginX = at.x,
                OriginZ = at.z,
                SpacingX = size.x / (side - 1),
                SpacingZ = size.z / (side - 1),
                Scale = AsScale(size.y),
                Offset = at.y,
            };
        }

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "CA1814", Justification = "It is Unity's.")]
        public static bool[,] ReadHoles(TerrainData data) =>
            data.GetHoles(0, 0, data.holesResolution, data.holesResolution);

        /// <summary>A grid would take a scale of 0 as 1.</summary>
        public static float AsScale(float height) => height == 0 ? 1e-30f : height;

        /// <summary>
        /// Two versions are equal only if a copy that was made at the first still holds at the second.
        /// </summary>
        public static Version VersionOf(TerrainData data, bool withHoles)
        {
            if (!_isListening) Listen();
            var edits = Watched.Find(data) ?? Watched.Add(data, new Edits { OfHeights = ++_lastEdit });
            return new Version(data, edits.OfHeights, withHoles ? edits.OfHoles : 0);
        }

        private static void Listen()
        {
            _isListening = true;
            TerrainCallbacks.heightmapChanged += OnHeightmapChanged;
            TerrainCallbacks.textureChanged += OnTextureChanged;
            PlaySession.AtEnd(() =>
            {
                _isListening = false;
                TerrainCallbacks.heightmapChanged -= OnHeightmapChanged;
                TerrainCallbacks.textureChanged -= OnTextureChanged;
                Watched.Clear();
            });
        }

        private static Edits EditsOf(Terrain terrain) => terrain.terrainData ? Watched.Find(terrain.terrainData) : null;

        /// <summary>An edit with HeightOnly sync does not count as synched, although the CPU has its heights.</summary>
        private static void OnHeightmapChanged(Terrain terrain, RectInt region, bool synched)
        {
            if (EditsOf(terrain) is Edits edits) edits.OfHeights = ++_lastEdit;
        }

        private static void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool synched)
        {
            if (texture == TerrainData.HolesTextureName && EditsOf(terrain) is Edits edits) edits.OfHoles = ++_lastEdit;
        }

        /// <summary>The default is no version of any terrain.</summary>
        public readonly struct Version
        {
            private readonly long _heights, _holes;
            private readonly Vector3 _size;
            private readonly int _side;

            public Version(TerrainData data, long heights, long holes) =>
                (_heights, _holes, _size, _side) = (heights, holes, data.size, data.heightmapResolution);

            public float Spacing => Mathf.Min(_size.x, _size.z) / (_side - 1);

            public bool Is(in Version other) => Bits.Same(this, other);
        }

        /// <summary>The numbers of the last edits to one terrain.</summary>
        private sealed class Edits
        {
            public long OfHeights, OfHoles;
        }
    }
}
