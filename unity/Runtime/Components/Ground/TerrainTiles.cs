using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>Keeps a tile in a <see cref="TileSet"/> for each of some Unity terrains.</summary>
    internal sealed class TerrainTiles
    {
        /// <summary>The tiles of Unity's terrains have keys from this one up, which leaves the rest to users.</summary>
        public const ulong FirstKey = 1ul << 63;

        private readonly List<Tile> _tiles = new List<Tile>();
        private readonly List<Terrain> _active = new List<Terrain>();
        private readonly TileSet _target;
        private readonly bool _withHoles;
        private ulong _nextKey = FirstKey;
#if !UNITY_2022_2_OR_NEWER
        private uint _listings;
#endif

        public TerrainTiles(TileSet target, bool withHoles) => (_target, _withHoles) = (target, withHoles);

        /// <summary>
        /// Copies the terrains that are new, moved, resized or edited, and drops those that have gone. It makes garbage
        /// only when it copies.
        /// </summary>
        /// <param name="terrains">Those of them that are active count. Null stands for every active terrain.</param>
        public void Sync(List<Terrain> terrains)
        {
            terrains ??= ActiveTerrains();
            foreach (var tile in _tiles) tile.Wanted = false;
            int expected = 0;
            foreach (var terrain in terrains)
            {
                if (!terrain || !terrain.isActiveAndEnabled || !terrain.terrainData) continue;
                var tile = Find(terrain, expected++);
                if (tile == null) _tiles.Add(tile = new Tile { Terrain = terrain, Key = _nextKey++ });
                tile.Wanted = true;
                CopyIfChanged(tile);
            }
            for (int i = _tiles.Count - 1; i >= 0; i--)
            {
                if (_tiles[i].Wanted) continue;
                _target.Remove(_tiles[i].Key);
                _tiles.RemoveAt(i);
            }
        }

        /// <summary>Has the next <see cref="Sync"/> copy every terrain again.</summary>
        public void MarkChanged()
        {
            foreach (var tile in _tiles) tile.Version = default;
        }

        /// <summary>For when the terrains move by minus <paramref name="newOrigin"/>. Nothing is copied.</summary>
        public void ShiftOrigin(Vector3 newOrigin)
        {
            foreach (var tile in _tiles) tile.Position -= newOrigin;
        }

        private void CopyIfChanged(Tile tile)
        {
            var (data, position) = (tile.Terrain.terrainData, tile.Terrain.GetPosition());
            var version = TerrainWatcher.VersionOf(data, _withHoles);
            // A move of less than a thousandth of a cell is the rounding of an origin shift.
            if (version.Is(tile.Version) && (position - tile.Position).magnitude <= version.Spacing / 1024) return;
            // Noted first, so that a terrain that is refused throws once and not in every frame.
            (tile.Version, tile.Position) = (version, position);
            _target.Set(tile.Key, TerrainWatcher.ReadHeights(data, position));
            if (_withHoles) _target.Terrain.SetHoles(tile.Key, TerrainWatcher.ReadHoles(data));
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

        private sealed class Tile
        {
            public Terrain Terrain;
            public ulong Key;
            public TerrainWatcher.Version Version;
            public Vector3 Position;
            public bool Wanted;
        }
    }
}
