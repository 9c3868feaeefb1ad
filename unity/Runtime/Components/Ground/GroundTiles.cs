using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;

namespace Hitpair
{
    /// <summary>
    /// The heights of a ground or a shoreline: Unity's terrains, and tiles from arrays and from textures.
    /// </summary>
    internal sealed class GroundTiles : IDisposable
    {
        private static readonly List<Terrain> NoTerrains = new List<Terrain>();

        private readonly TileSet _tiles = new TileSet();
        private readonly TerrainTiles _terrains;
        /// <summary>The newest readback for each key. One that is no longer here is ignored when it arrives.</summary>
        private readonly Dictionary<ulong, Readback> _pending = new Dictionary<ulong, Readback>();

        public GroundTiles(bool withHoles) => _terrains = new TerrainTiles(_tiles, withHoles);

        public HitpairTerrain Terrain => _tiles.Terrain;

        public bool IsWaiting => _pending.Count > 0;

        /// <inheritdoc cref="TileSet.Extent"/>
        public (Vector3 Min, Vector3 Max, float Spacing) Extent => _tiles.Extent;

        /// <summary>An empty list stands for every active terrain.</summary>
        public void Sync(bool useTerrains, List<Terrain> terrains) =>
            _terrains.Sync(!useTerrains ? NoTerrains : terrains.Count > 0 ? terrains : null);

        public void RereadTerrains() => _terrains.MarkChanged();

        public void SetTile(ulong key, in SampleGrid heights)
        {
            _tiles.Set(Checked(key), heights);
            _pending.Remove(key);
        }

        public void SetTile(
            ulong key, Texture heights, Vector3 position, Vector3 size, float fullScale, UnityEngine.Object context)
        {
            if (!(fullScale > 0)) throw new ArgumentOutOfRangeException(nameof(fullScale), "It must be above 0.");
            if (heights == null) throw new ArgumentNullException(nameof(heights));
            if (heights.dimension != TextureDimension.Tex2D || heights.width < 2 || heights.height < 2)
            {
                throw new ArgumentException("It must be a 2D texture of at least 2 x 2 texels.", nameof(heights));
            }
            if (!SystemInfo.supportsAsyncGPUReadback)
            {
                throw new NotSupportedException(
                    "This device cannot read textures back asynchronously. Give the heights as an array or a Terrain.");
            }
            var readback = new Readback { Position = position, Size = new Vector3(size.x, size.y / fullScale, size.z) };
            // Not every device can convert as it reads, so the usual formats come as they are. Where Unity cannot count
            // on R16, its heightmaps are the same two bytes as R and G.
            (readback.Format, readback.One) = heights.graphicsFormat switch
            {
                GraphicsFormat.R16_UNorm => (GridFormat.U16, 65535),
                GraphicsFormat.R8G8_UNorm => (GridFormat.U16, 65535),
                GraphicsFormat.R8_UNorm => (GridFormat.U8, 255),
                _ => (GridFormat.F32, 1),
            };
            _pending[Checked(key)] = readback;
            Action<AsyncGPUReadbackRequest> arrive = request => Arrive(key, readback, request, context);
            if (readback.Format != GridFormat.F32) AsyncGPUReadback.Request(heights, 0, arrive);
            else AsyncGPUReadback.Request(heights, 0, GraphicsFormat.R32_SFloat, arrive);
        }

        public void RemoveTile(ulong key)
        {
            _tiles.Remove(Checked(key));
            _pending.Remove(key);
        }

        public void ShiftOrigin(Vector3 newOrigin)
        {
            _terrains.ShiftOrigin(newOrigin);
            _tiles.ShiftOrigin(newOrigin);
            foreach (var readback in _pending.Values) readback.Position -= newOrigin;
        }

        public void Dispose()
        {
            _pending.Clear();
            _tiles.Dispose();
        }

        private static ulong Checked(ulong key) => key < TerrainTiles.FirstKey
            ? key
            : throw new ArgumentOutOfRangeException(nameof(key), key, "Keys from 2^63 up are for Unity's terrains.");

        /// <summary>Whoever asked has long returned, so a failure is logged, and the key keeps its old tile.</summary>
        private void Arrive(ulong key, Readback readback, AsyncGPUReadbackRequest request, UnityEngine.Object context)
        {
            if (!_pending.TryGetValue(key, out var newest) || newest != readback) return;
            _pending.Remove(key);
            if (request.hasError)
            {
                Debug.LogError(
                    $"The height texture of tile {key} could not be read back. It must last until then, and be of a " +
                    "format that this device can read, such as R16 or RFloat.", context);
                return;
            }
            try
            {
                SetTile(key, readback.ToGrid(request));
            }
            catch (HitpairException error)
            {
                Debug.LogError($"The height texture of tile {key} was refused: {error.Message}", context);
            }
        }

        private sealed class Readback
        {
            public Vector3 Position, Size;
            public GridFormat Format;
            /// <summary>The stored value that a shader sees as 1.</summary>
            public int One;

            public SampleGrid ToGrid(AsyncGPUReadbackRequest request) =>
                new SampleGrid(request.GetData<byte>().AsColumn(), request.width, request.height, Format)
                {
                    OriginX = Position.x,
                    OriginZ = Position.z,
                    SpacingX = Size.x / (request.width - 1),
                    SpacingZ = Size.z / (request.height - 1),
                    Scale = TerrainWatcher.AsScale(Size.y / One),
                    Offset = Position.y,
                };
        }
    }
}
