using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Puts bushes on the map while it is enabled, so that they come and go with their scene. They need no colliders,
    /// and no objects of their own.
    /// </summary>
    [AddComponentMenu("Hitpair/Bush Tile")]
    public sealed class HitpairBushTile : MonoBehaviour
    {
        [SerializeField, Tooltip("Each active child is a bush, which meets the ground at its position.")]
        private bool m_UseChildren = true;
        [SerializeField, Min(0), Tooltip("The radius of a child, which grows with its x or z scale.")]
        private float m_ChildRadius = 0.5f;
        [SerializeField, Tooltip("Bushes without objects: a local position, and as w a radius in world units.")]
        private List<Vector4> m_Bushes = new List<Vector4>();

        [NonSerialized] private ulong _key;

        /// <summary>Makes each active child a bush, which meets the ground at its position.</summary>
        public bool useChildren { get => m_UseChildren; set => m_UseChildren = value; }

        /// <summary>The radius of a child, which grows with its x or z scale.</summary>
        public float childRadius { get => m_ChildRadius; set => m_ChildRadius = value; }

        /// <summary>Bushes without objects: a local position, and as w a radius in world units.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1002", Justification = "Unity serializes it.")]
        public List<Vector4> bushes => m_Bushes;

        /// <summary>Call this when a script has changed the bushes or the settings, or has moved them.</summary>
        public void Refresh()
        {
            var map = enabled && gameObject.activeInHierarchy ? HitpairBushes.Start() : null;
            if (map == null) return;
            var all = Gather();
            if (_key == 0) _key = HitpairBushes.NewKey();
            map.SetTile(_key, all, Column.Field(all, 3 * sizeof(float)));
        }

        /// <summary>Each bush's position in world space, and as w its radius.</summary>
        internal Vector4[] Gather()
        {
            var all = new List<Vector4>(m_Bushes.Count + transform.childCount);
            void Add(Vector3 at, float radius) => all.Add(new Vector4(at.x, at.y, at.z, radius));
            var toWorld = transform.localToWorldMatrix;
            foreach (var bush in m_Bushes) Add(toWorld.MultiplyPoint(new Vector3(bush.x, bush.y, bush.z)), bush.w);
            for (int i = 0; m_UseChildren && i < transform.childCount; i++)
            {
                var child = transform.GetChild(i);
                float scale = Mathf.Max(Mathf.Abs(child.lossyScale.x), Mathf.Abs(child.lossyScale.z));
                if (child.gameObject.activeSelf) Add(child.position, m_ChildRadius * scale);
            }
            return all.ToArray();
        }

        private void OnEnable() => Refresh();

        private void OnDisable()
        {
            if (_key != 0) HitpairBushes.Current?.RemoveTile(_key);
        }

        private void OnValidate()
        {
            if (_key != 0) Refresh();
        }
    }
}
