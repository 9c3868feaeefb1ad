using UnityEngine;

namespace Hitpair
{
    /// <summary>The heights and holes of a terrain, without its trees.</summary>
    internal sealed class TerrainSource : GeometrySource
    {
        private readonly TerrainData _data;
        private Vector3 _size;
        private int _side;

        public TerrainSource(TerrainData data) => _data = data;

        public override Bounds Bounds => new Bounds(_data.size * 0.5f, _data.size);

        protected override bool NoteEdits()
        {
            var (size, side) = (_size, _side);
            (_size, _side) = (_data.size, _data.heightmapResolution);
            return side != _side || !Bits.Same(size, _size);
        }

        protected override HitpairGeometry Build(ref string problem) => HitpairGeometry.FromHeights(
            TerrainTiles.Read(_data, Vector3.zero), _data.GetHoles(0, 0, _side - 1, _side - 1));
    }
}
