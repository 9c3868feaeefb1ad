using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>Owns a <see cref="HitpairTerrain"/>, and knows where each of its tiles lies.</summary>
    internal sealed class TileSet : IDisposable
    {
        private readonly Dictionary<ulong, Area> _areas = new Dictionary<ulong, Area>();

        public HitpairTerrain Terrain { get; } = new HitpairTerrain();

        /// <summary>The box around all tiles and their least spacing. Without any, Min is above Max.</summary>
        public (Vector3 Min, Vector3 Max, float Spacing) Extent
        {
            get
            {
                var (min, max, spacing) = (Vector3.one * float.MaxValue, Vector3.one * float.MinValue, float.MaxValue);
                foreach (var area in _areas.Values)
                {
                    (min, max) = (Vector3.Min(min, area.Corner), Vector3.Max(max, area.Corner + area.Size));
                    spacing = Mathf.Min(spacing, area.Spacing);
                }
                return (min, max, spacing);
            }
        }

        public void Set(ulong key, in SampleGrid heights)
        {
            Terrain.SetTile(key, heights);
            _areas[key] = new Area
            {
                Corner = new Vector3(heights.OriginX, 0, heights.OriginZ),
                Size = heights.Size.ToVector3(),
                Spacing = Mathf.Min(heights.SpacingX, heights.SpacingZ),
            };
        }

        public void Remove(ulong key)
        {
            Terrain.RemoveTile(key);
            _areas.Remove(key);
        }

        public void ShiftOrigin(Vector3 newOrigin)
        {
            Terrain.ShiftOrigin(newOrigin.ToFloat3());
            foreach (var area in _areas.Values) area.Corner -= newOrigin;
        }

        public void Dispose() => Terrain.Retire();

        private sealed class Area
        {
            public Vector3 Corner, Size;
            public float Spacing;
        }
    }
}
