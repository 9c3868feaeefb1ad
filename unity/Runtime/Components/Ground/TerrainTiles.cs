using System;
using System.Collections.Generic;
using UnityEngine;
#if !UNITY_2021_2_OR_NEWER
using UnityEngine.Experimental.TerrainAPI;
#endif

namespace Hitpair
{
    /// <summary>Owns a <see cref="HitpairTerrain"/>, and keeps a tile in it for each of some Unity terrains.</summary>
    internal sealed class TerrainTiles : IDisposable
    {
        /// <summary>The tiles of Unity's terrains have keys from this one up, which leaves the rest to users.</summary>
        public const ulong FirstKey = 1ul << 63;

        private readonly List<Tile> _tiles = new List<Tile>();
        private readonly List<Terrain> _active = new List<Terrain>();
        private readonly bool _withHoles;
        private ulong _nextKey = FirstKey;
#if !UNITY_2022_2_OR_NEWER
        private uint _listings;
#endif

        public TerrainTiles(bool withHoles = false)
        {
            _withHoles = withHoles;
            TerrainCallbacks.heightmapChanged += OnHeightmapChanged;
            if (withHoles) TerrainCallbacks.textureChanged += OnTextureChanged;
        }

        public HitpairTerrain Target { get; } = new HitpairTerrain();

        /// <summary>The box around the terrains as of the last <see cref="Sync"/>, and their least spacing.</summary>
        public (Vector3 Min, Vector3 Max, float Spacing) Extent
        {
            get
            {
                var (min, max) = (Vector3.one * float.MaxValue, Vector3.one * float.MinValue);
                float spacing = float.MaxValue;
                foreach (var tile in _tiles)
                {
                    (min, max) = (Vector3.Min(min, tile.Position), Vector3.Max(max, tile.Position + tile.Size));
                    spacing = Mathf.Min(spacing, tile.Spacing);
                }
                return (min, max, spacing);
            }
        }

        /// <summary>A copy of a terrain's heights, placed in the world. Unity ignores its rotation and scale.</summary>
        public static SampleGrid Read(Terrain terrain) => Read(terrain.terrainData, terrain.GetPosition());

        public static SampleGrid Read(TerrainData data, Vector3 at)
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

        /// <summary>A grid would take a scale of 0 as 1.</summary>
        public static float AsScale(float height) => height == 0 ? 1e-30f : height;

        /// <summary>
        /// Copies the terrains that are new, moved, resized or edited, and drops those that have gone. It makes garbage
        /// only when it copies.
        /// </summary>
        /// <param name="terrains">Those of them that are active count. Null stands for every active terrain.</param>
        /// <returns>Whether any tile changed.</returns>
        public bool Sync(List<Terrain> terrains)
        {
            terrains ??= ActiveTerrains();
            foreach (var tile in _tiles) tile.Wanted = false;
            bool changed = false;
            int expected = 0;
            foreach (var terrain in terrains)
            {
                if (!terrain || !terrain.isActiveAndEnabled || !terrain.terrainData) continue;
                var tile = Find(terrain, expected++);
                if (tile == null) _tiles.Add(tile = new Tile { Terrain = terrain, Key = _nextKey++ });
                tile.Wanted = true;
                if (tile.IsCurrent) continue;
                // Noted first, so that a terrain that is refused throws once and not in every frame.
                tile.Note();
                Target.SetTile(tile.Key, Read(terrain));
                int cells = terrain.terrainData.holesResolution;
                if (_withHoles) Target.SetHoles(tile.Key, terrain.terrainData.GetHoles(0, 0, cells, cells));
                changed = true;
            }
            for (int i = _tiles.Count - 1; i >= 0; i--)
            {
                if (_tiles[i].Wanted) continue;
                Target.RemoveTile(_tiles[i].Key);
                _tiles.RemoveAt(i);
                changed = true;
            }
            return changed;
        }

        /// <summary>Has the next <see cref="Sync"/> copy a terrain again or, for null, all of them.</summary>
        public void MarkChanged(Terrain terrain = null)
        {
            foreach (var tile in _tiles) tile.Edited |= terrain is null || tile.Terrain == terrain;
        }

        /// <summary>For when the terrains move by minus <paramref name="newOrigin"/>. Nothing is copied.</summary>
        public void ShiftOrigin(Vector3 newOrigin)
        {
            Target.ShiftOrigin(newOrigin.ToFloat3());
            foreach (var tile in _tiles) tile.Position -= newOrigin;
        }

        public void Dispose()
        {
            TerrainCallbacks.heightmapChanged -= OnHeightmapChanged;
            TerrainCallbacks.textureChanged -= OnTextureChanged;
            Target.Retire();
        }

        private List<Terrain> ActiveTerrains()
        {
#if UNITY_2022_2_OR_NEWER
            Terrain.GetActiveTerrains(_active);
#else
            // These versions can only list them in a new array, so they are seldom asked once there is a terrain.
            if (_tiles.Count == 0 ? !Terrain.activeTerrain : ++_listings % 32 != 0) return _active;
            _active.Clear();
            _active.AddRange(Terrain.activeTerrains);
#endif
            return _active;
        }

        /// <summary>A list seldom changes its order, so the tile is nearly always where it is expected.</summary>
        private Tile Find(Terrain terrain, int expected)
        {
            for (int i = 0; i < _tiles.Count; i++)
            {
                var tile = _tiles[(expected + i) % _tiles.Count];
                if (ReferenceEquals(tile.Terrain, terrain)) return tile;
            }
            return null;
        }

        /// <summary>An edit with HeightOnly sync does not count as synched, although the CPU has its heights.</summary>
        private void OnHeightmapChanged(Terrain terrain, RectInt region, bool synched) => MarkChanged(terrain);

        private void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool synched)
        {
            if (texture == TerrainData.HolesTextureName) MarkChanged(terrain);
        }

        private sealed class Tile
        {
            public Terrain Terrain;
            public ulong Key;
            public Vector3 Position, Size;
            public bool Wanted, Edited;

            private TerrainData _data;
            private int _side;

            public float Spacing => Mathf.Min(Size.x, Size.z) / (_side - 1);

            /// <summary>A move of less than a thousandth of a cell is the rounding of an origin shift.</summary>
            public bool IsCurrent =>
                !Edited && ReferenceEquals(_data, Terrain.terrainData) && _side == _data.heightmapResolution
                && Bits.Same(Size, _data.size) && (Terrain.GetPosition() - Position).magnitude <= Spacing / 1024;

            public void Note()
            {
                (_data, Position, Edited) = (Terrain.terrainData, Terrain.GetPosition(), false);
                (_side, Size) = (_data.heightmapResolution, _data.size);
            }
        }
    }
}
