using System;
using Unity.Profiling;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Tells a character whether to step, vault or climb what is ahead, from Unity's physics or from Hitpair's. It only
    /// looks, and moves nothing.
    /// </summary>
    // Early, so that the script that moves the character reads this frame's result.
    [AddComponentMenu("Hitpair/Traversal Probe"), DefaultExecutionOrder(-500)]
    public sealed partial class HitpairTraversalProbe : MonoBehaviour, IOriginFollower
    {
        private static readonly ProfilerMarker Marker = new ProfilerMarker("Hitpair.Probe");

        private readonly UnityCaster _unity = new UnityCaster();
        private readonly HitpairCaster _hitpair = new HitpairCaster();
        [NonSerialized] private ProbeHit[] _hits;
        [NonSerialized] private bool _outdated;
        [NonSerialized] private string _failure;

        /// <summary>Where it looks, in world space. While it has no x or z, it is the transform's forward.</summary>
        public Vector3 direction { get; set; }

        /// <summary>What the last look found. It is all zeros before the first, and after one that failed.</summary>
        public Traversal result { get; private set; }

        internal HitpairProbe Probe { get; private set; }

        /// <summary>Looks now, from where the transform is.</summary>
        public Traversal Look()
        {
            bool hasDirection = direction.x != 0 || direction.z != 0;
            return Look(transform.TransformPoint(m_Feet), hasDirection ? direction : transform.forward);
        }

        /// <summary>Looks now, from any place and in any direction, both in world space.</summary>
        public Traversal Look(Vector3 from, Vector3 towards)
        {
            result = default;
            using (Marker.Auto())
            {
                var (probe, scene) = (Started(), gameObject.scene);
                var filter = new CastFilter(m_Layers, m_HitTriggers, m_Character ? m_Character : transform);
                for (var casts = probe.Begin(from.ToFloat3(), towards.ToFloat3()); casts.Count > 0;)
                {
                    var hits = Growth.Ensure(ref _hits, casts.Count);
                    if (m_Source == ProbeSource.Hitpair) _hitpair.Answer(casts, filter, scene, m_Ground, hits);
                    else _unity.Answer(casts, filter, scene.GetPhysicsScene(), hits);
                    casts = probe.Answer(hits, casts.Count);
                }
                return result = probe.Result;
            }
        }

        /// <summary>Call this when every object has been moved by minus <paramref name="newOrigin"/>.</summary>
        public void ShiftOrigin(Vector3 newOrigin)
        {
            if (result.Casts == 0) return;
            Probe.ShiftOrigin(newOrigin.ToFloat3());
            result = Probe.Result;
        }

        private HitpairProbe Started()
        {
            if (Probe != null && !_outdated) return Probe;
            if (!Application.isPlaying || !enabled || !gameObject.activeInHierarchy)
            {
                throw new InvalidOperationException($"The probe \"{name}\" must be enabled, and in play mode.");
            }
            Free();
            Probe = new HitpairProbe(Options);
            _outdated = false;
            HitpairOrigin.Followers.Add(this);
            return Probe;
        }

        private void Free()
        {
            if (Probe != null) Lists.Remove(HitpairOrigin.Followers, this);
            Probe?.Dispose();
            (Probe, result) = (null, default);
        }

        /// <summary>A failure that lasts, such as a bad setting, is logged once rather than in every frame.</summary>
        private void Update()
        {
            if (!m_Automatic) return;
            try
            {
                Look();
                _failure = null;
            }
            catch (HitpairException error)
            {
                if (error.Message != _failure) Debug.LogException(error, this);
                _failure = error.Message;
            }
        }

        /// <summary>Unity also disables every script before it reloads assemblies or quits.</summary>
        private void OnDisable() => Free();
    }
}
