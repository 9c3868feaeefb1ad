using UnityEngine;

namespace Hitpair
{
    /// <summary>The heights and holes of a terrain, without its trees.</summary>
    internal sealed class TerrainSource : GeometrySource
    {
        private readonly TerrainData _data;
        private TerrainWatcher.Version _version;

        public TerrainSource(TerrainData data) => _data = data;

        public override Bounds Bounds => new Bounds(_data.size * 0.5f, _data.size);

        public override bool IsSurface => true;

        protected override bool IsShared => true;

        protected override bool NoteEdits()
        {
            var known = _version;
            _version = TerrainWatcher.VersionOf(_data, withHoles: true);
            return !_version.Is(known);
        }

        protected internal override HitpairGeometry Build(Skew? skew, ref string problem) =>
            HitpairGeometry.FromHeights(
                TerrainWatcher.ReadHeights(_data, Vector3.zero), TerrainWatcher.ReadHoles(_data));
    }
}
