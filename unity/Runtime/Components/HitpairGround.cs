using System;
using System.Collections.Generic;
using UnityEngine;
#if !UNITY_2021_2_OR_NEWER
using UnityEngine.Experimental.TerrainAPI;
#endif

namespace Hitpair
{
    /// <summary>
    /// Keeps the heights and holes of Unity's terrains in a <see cref="HitpairTerrain"/>, as they are loaded, moved and
    /// edited. It needs no TerrainCollider, and does not see trees.
    /// </summary>
    // Early, so that other scripts see this frame's terrains.
    [AddComponentMenu("Hitpair/Ground"), DefaultExecutionOrder(-1000)]
    public sealed class HitpairGround : MonoBehaviour
    {
        private const float Far = float.PositiveInfinity;

        [SerializeField, Tooltip("Takes heights and holes from Unity's terrains. Scripts can add tiles either way.")]
        private bool m_UseTerrains = true;
        [SerializeField, Tooltip("If empty, every active terrain counts.")]
        private List<Terrain> m_Terrains = new List<Terrain>();

        private readonly List<Terrain> _none = new List<Terrain>();
        private readonly Hit[] _hit = new Hit[1];
        private TerrainTiles _tiles;

        public bool useTerrains { get => m_UseTerrains; set => m_UseTerrains = value; }

        /// <summary>The terrains that count while they are active. If it is empty, every active one does.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1002", Justification = "Unity serializes it.")]
        public List<Terrain> terrains => m_Terrains;

        /// <summary>
        /// For batches, and for tiles of your own, whose keys must be below 2^63. It lasts until this is disabled, and
        /// is not yours to dispose.
        /// </summary>
        public HitpairTerrain terrain
        {
            get
            {
                if (_tiles == null) Sync();
                return _tiles.Target;
            }
        }

        public GroundSample Sample(Vector3 position) => terrain.Sample(position.x, position.z);

        /// <summary>As in Unity, it passes over the ground that it starts in.</summary>
        public bool Raycast(Vector3 origin, Vector3 direction, out Hit hit, float maxDistance = Far) =>
            SphereCast(origin, 0, direction, out hit, maxDistance);

        /// <summary>It passes over the triangles that it starts out touching.</summary>
        public bool SphereCast(
            Vector3 origin, float radius, Vector3 direction, out Hit hit, float maxDistance = Far) =>
            SphereCast(origin, radius, direction, out hit, maxDistance, CastStart.SkipInside);

        public bool SphereCast(
            Vector3 origin, float radius, Vector3 direction, out Hit hit, float maxDistance, CastStart start) =>
            Cast(QueryShapes.Sphere(default, origin, radius), direction, maxDistance, start, out hit);

        public bool BoxCast(
            Vector3 center, Vector3 halfExtents, Vector3 direction, out Hit hit, Quaternion orientation,
            float maxDistance = Far, CastStart start = CastStart.SkipInside) =>
            Cast(QueryShapes.Box(default, center, halfExtents, orientation), direction, maxDistance, start, out hit);

        public bool CapsuleCast(
            Vector3 point0, Vector3 point1, float radius, Vector3 direction, out Hit hit,
            float maxDistance = Far, CastStart start = CastStart.SkipInside) =>
            Cast(QueryShapes.Capsule(default, point0, point1, radius), direction, maxDistance, start, out hit);

        /// <summary>Reads the terrains again now. Otherwise a change counts from the next Update.</summary>
        public void Refresh()
        {
            _tiles?.MarkChanged();
            Sync();
        }

        /// <summary>Call this when every object has been moved by minus <paramref name="newOrigin"/>.</summary>
        public void ShiftOrigin(Vector3 newOrigin) => _tiles?.ShiftOrigin(newOrigin);

        private bool Cast(in Bodies shape, Vector3 direction, float maxDistance, CastStart start, out Hit hit)
        {
            var query = new Queries(shape) { Directions = Column.Repeat(direction), MaxDistances = maxDistance };
            bool found = terrain.Cast(query.Starting(start), _hit) > 0;
            hit = found ? _hit[0] : default;
            return found;
        }

        /// <summary>It starts with the first use, so that scripts can choose the terrains first.</summary>
        private void Sync()
        {
            if (_tiles == null)
            {
                if (!Application.isPlaying || !enabled || !gameObject.activeInHierarchy)
                {
                    throw new InvalidOperationException($"The ground \"{name}\" must be enabled, and in play mode.");
                }
                _tiles = new TerrainTiles(CopyHoles);
                TerrainCallbacks.textureChanged += OnTextureChanged;
            }
            _tiles.Sync(!m_UseTerrains ? _none : m_Terrains.Count > 0 ? m_Terrains : null);
        }

        private void CopyHoles(Terrain source, ulong key)
        {
            int side = source.terrainData.holesResolution;
            _tiles.Target.SetHoles(key, source.terrainData.GetHoles(0, 0, side, side));
        }

        private void OnTextureChanged(Terrain source, string texture, RectInt region, bool synched)
        {
            if (synched && texture == TerrainData.HolesTextureName) _tiles.MarkChanged(source);
        }

        private void Update() => Sync();

        /// <summary>Unity also disables every script before it reloads assemblies or quits.</summary>
        private void OnDisable()
        {
            TerrainCallbacks.textureChanged -= OnTextureChanged;
            _tiles?.Dispose();
            _tiles = null;
        }
    }
}
