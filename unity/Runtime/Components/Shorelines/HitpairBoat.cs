using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Sails its transform at <see cref="velocity"/>, and is turned away from land and other boats. Only its
    /// x, its z and its yaw are set, so another script can make it bob and roll. Its bow is the local z.
    /// </summary>
    [AddComponentMenu("Hitpair/Boat"), DisallowMultipleComponent]
    public sealed class HitpairBoat : MonoBehaviour
    {
        /// <summary>Marks a size that neither a scene nor a script has set.</summary>
        private const float Unfitted = float.NegativeInfinity;

        private static long _lastOwner;

        [NonSerialized] internal Boat State;
        [NonSerialized] private readonly long _ownOwner = System.Threading.Interlocked.Increment(ref _lastOwner);
        /// <summary>The topmost boat above it in the hierarchy.</summary>
        [NonSerialized] private HitpairBoat _carrier;

        [SerializeField, Tooltip("If empty, it is the first shoreline that was enabled.")]
        private HitpairShoreline m_Shoreline;
        [SerializeField, Tooltip("The velocity that it should have in open water, in world space. Its y is ignored.")]
        private Vector3 m_Velocity;
        [SerializeField, Min(0), Tooltip("Half the width of the hull, in world units.")]
        private float m_Radius = Unfitted;
        [SerializeField, Min(0), Tooltip("From stern to bow, in world units. Up to twice the radius, it is round.")]
        private float m_Length = Unfitted;
        [SerializeField, Min(0), Tooltip("The fastest that it can turn, in degrees a second.")]
        private float m_TurnRate = 60;
        [SerializeField, Tooltip("How far beyond the bow it looks for land and boats. With 0 it only slides. " +
            "A negative one is the diameter of its turning circle.")]
        private float m_LookAhead = -1;
        [SerializeField, Range(0, 1), Tooltip("How a shore throws it back: with 0 it slides, and 1 is elastic.")]
        private float m_Bounce;
        [SerializeField, Min(0), Tooltip("The water that it keeps between its hull and the shore or an obstacle. " +
            "0 is half its turning radius plus about half its width.")]
        private float m_Clearance;

        /// <summary>If it is null, <see cref="HitpairShoreline.main"/> steers it. Without either it stays.</summary>
        public HitpairShoreline shoreline { get => m_Shoreline; set => m_Shoreline = value; }

        /// <summary>The velocity that it should have in open water, in world space. Its y is ignored.</summary>
        public Vector3 velocity { get => m_Velocity; set => m_Velocity = value; }

        /// <summary>
        /// Half the width of the hull, in world units whatever the scale. It starts as that of the model.
        /// </summary>
        public float radius { get => Fitted().m_Radius; set => m_Radius = value; }

        /// <summary>From stern to bow, in world units. Up to twice the radius, the hull is round.</summary>
        public float length { get => Fitted().m_Length; set => m_Length = value; }

        /// <summary>The fastest that it can turn, in degrees a second.</summary>
        public float turnRate { get => m_TurnRate; set => m_TurnRate = value; }

        /// <summary>
        /// How far beyond the bow it looks for land and boats. With 0 it only slides. A negative one is the diameter of
        /// its turning circle.
        /// </summary>
        public float lookAhead { get => m_LookAhead; set => m_LookAhead = value; }

        /// <summary>The share of its speed towards a shore with which it comes back, from 0 to 1.</summary>
        public float bounce { get => m_Bounce; set => m_Bounce = value; }

        /// <summary>
        /// The water that it keeps between its hull and the shore or an obstacle, where there is room. 0 is half its
        /// turning radius plus about half its width.
        /// </summary>
        public float clearance
        {
            get => m_Clearance;
            set => m_Clearance = IsSize(value) ? value
                : throw new ArgumentOutOfRangeException(nameof(clearance), Refusal(value));
        }

        /// <summary>Its speed over the last frame, without any push off land.</summary>
        public float speed => State.Speed;

        /// <summary>What happened to it in the last frame.</summary>
        public BoatStatus status => State.Status;

        /// <summary>What it shares with the obstacles and boats that it carries, and with its own carrier.</summary>
        internal long Owner => _carrier ? _carrier._ownOwner : _ownOwner;

        /// <summary>A bad length is passed on, so that the boat is marked as invalid.</summary>
        internal float HalfLength => length >= 0 ? Mathf.Max(0, 0.5f * length - radius) : length;

        /// <summary>A file or an animation can bypass the property. One such boat must not stop its fleet.</summary>
        internal float CheckedClearance()
        {
            if (IsSize(m_Clearance)) return m_Clearance;
            Debug.LogError($"{Refusal(m_Clearance)} It now has the default.", this);
            return m_Clearance = 0;
        }

        private static bool IsSize(float value) => value >= 0 && value <= 1e18f;

        private string Refusal(float value) =>
            $"The clearance of the boat \"{name}\" is {value}, but must be from 0 to 1e18.";

        private void Reset() => Fitted();

        private void Awake()
        {
            Fitted();
            foreach (var boat in GetComponentsInChildren<HitpairBoat>()) boat.FindCarrier();
        }

        private void OnTransformParentChanged() => FindCarrier();

        private void FindCarrier()
        {
            _carrier = null;
            for (var above = transform.parent; above; above = above.parent)
            {
                if (above.TryGetComponent(out HitpairBoat boat)) _carrier = boat;
            }
        }

        /// <summary>
        /// Gives the sizes that were never set those of the meshes on it and below it, or else 1 and 2.
        /// </summary>
        private HitpairBoat Fitted()
        {
            if (m_Radius != Unfitted && m_Length != Unfitted) return this;
            var (middle, toOwnAxes) = (transform.position, Quaternion.Inverse(transform.rotation));
            float halfWidth = 0, halfLength = 0;
            foreach (var filter in GetComponentsInChildren<MeshFilter>(includeInactive: !gameObject.activeInHierarchy))
            {
                for (int corner = 0; corner < 8 && filter.sharedMesh; corner++)
                {
                    var (low, high) = (filter.sharedMesh.bounds.min, filter.sharedMesh.bounds.max);
                    var local = new Vector3(
                        (corner & 1) == 0 ? low.x : high.x, (corner & 2) == 0 ? low.y : high.y,
                        corner < 4 ? low.z : high.z);
                    var own = toOwnAxes * (filter.transform.TransformPoint(local) - middle);
                    (halfWidth, halfLength) =
                        (Mathf.Max(halfWidth, Mathf.Abs(own.x)), Mathf.Max(halfLength, Mathf.Abs(own.z)));
                }
            }
            if (m_Radius == Unfitted) m_Radius = halfWidth > 0 ? halfWidth : 1;
            if (m_Length == Unfitted) m_Length = halfLength > 0 ? 2 * halfLength : 2;
            return this;
        }

        private void OnEnable()
        {
            State = default;
            FindCarrier();
            ShorelineScene.Boats.Add(this);
        }

        private void OnDisable() => Lists.Remove(ShorelineScene.Boats, this);
    }
}
