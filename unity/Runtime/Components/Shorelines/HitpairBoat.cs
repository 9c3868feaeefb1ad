using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Sails its transform at <see cref="velocity"/>, and is turned away from land rather than stopped by it. Only its
    /// x, its z and its yaw are set, so another script can make it bob and roll. Its bow is the local z.
    /// </summary>
    [AddComponentMenu("Hitpair/Boat"), DisallowMultipleComponent]
    public sealed class HitpairBoat : MonoBehaviour
    {
        [NonSerialized] internal Boat State;

        [SerializeField, Tooltip("If empty, it is the first shoreline that was enabled.")]
        private HitpairShoreline m_Shoreline;
        [SerializeField, Tooltip("The velocity that it should have in open water, in world space. Its y is ignored.")]
        private Vector3 m_Velocity;
        [SerializeField, Min(0), Tooltip("Half the width of the hull, in world units.")]
        private float m_Radius = 1;
        [SerializeField, Min(0), Tooltip("From stern to bow, in world units. Up to twice the radius, it is round.")]
        private float m_Length = 2;
        [SerializeField, Min(0), Tooltip("The fastest that it can turn, in degrees a second.")]
        private float m_TurnRate = 60;
        [SerializeField, Tooltip("How far beyond the bow it looks for land. With 0 it only slides. " +
            "A negative one is the diameter of its turning circle.")]
        private float m_LookAhead = -1;
        [SerializeField, Range(0, 1), Tooltip("How a shore throws it back: with 0 it slides, and 1 is elastic.")]
        private float m_Bounce;

        /// <summary>If it is null, <see cref="HitpairShoreline.main"/> steers it. Without either it stays.</summary>
        public HitpairShoreline shoreline { get => m_Shoreline; set => m_Shoreline = value; }

        /// <summary>The velocity that it should have in open water, in world space. Its y is ignored.</summary>
        public Vector3 velocity { get => m_Velocity; set => m_Velocity = value; }

        /// <summary>Half the width of the hull, in world units whatever the transform's scale.</summary>
        public float radius { get => m_Radius; set => m_Radius = value; }

        /// <summary>From stern to bow, in world units. Up to twice the radius, the hull is round.</summary>
        public float length { get => m_Length; set => m_Length = value; }

        /// <summary>The fastest that it can turn, in degrees a second.</summary>
        public float turnRate { get => m_TurnRate; set => m_TurnRate = value; }

        /// <summary>
        /// How far beyond the bow it looks for land. With 0 it only slides. A negative one is the diameter of its
        /// turning circle.
        /// </summary>
        public float lookAhead { get => m_LookAhead; set => m_LookAhead = value; }

        /// <summary>The share of its speed towards a shore with which it comes back, from 0 to 1.</summary>
        public float bounce { get => m_Bounce; set => m_Bounce = value; }

        /// <summary>Its speed over the last frame, without any push off land.</summary>
        public float speed => State.Speed;

        /// <summary>What happened to it in the last frame.</summary>
        public BoatStatus status => State.Status;

        internal float HalfLength => Mathf.Max(0, 0.5f * m_Length - m_Radius);

        private void OnEnable()
        {
            State = default;
            ShorelineScene.Boats.Add(this);
        }

        private void OnDisable() => Lists.Remove(ShorelineScene.Boats, this);
    }
}
