using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>Keeps colliders active around a player, a vehicle or a loose body, and ahead of it.</summary>
    [AddComponentMenu("Hitpair/Budget Focus")]
    public sealed class HitpairBudgetFocus : MonoBehaviour
    {
        /// <summary>Evens out a mover whose frames do not keep time with the fixed steps, down to 10 fps.</summary>
        private const float SmoothingSeconds = 0.1f;

        [SerializeField, Min(0), Tooltip("It needs every prop within this of its path.")]
        private float m_Radius = 5;
        [SerializeField, Min(0), Tooltip("Its path is where its velocity takes it in this many seconds.")]
        private float m_LookAhead = 1;
        [SerializeField, Min(0), Tooltip("A move that is faster than this is a teleport, and leaves it at rest.")]
        private float m_MaxSpeed = 500;

        [NonSerialized] private Vector3? _seenAt;
        [NonSerialized] private float _secondsSince;

        /// <summary>It needs every prop within this of its path.</summary>
        public float radius { get => m_Radius; set => m_Radius = value; }

        /// <summary>Its path is where its velocity takes it in this many seconds.</summary>
        public float lookAhead { get => m_LookAhead; set => m_LookAhead = value; }

        /// <summary>A move that is faster than this is a teleport, and leaves it at rest.</summary>
        public float maxSpeed { get => m_MaxSpeed; set => m_MaxSpeed = value; }

        /// <summary>
        /// Measured from its transform. Set it for a launch, which measuring takes a few steps to see.
        /// </summary>
        public Vector3 velocity { get; set; }

        internal void Watch(float seconds)
        {
            var at = transform.position;
            var moved = at - (_seenAt ?? at);
            _seenAt = at;
            _secondsSince += seconds;
            if (_secondsSince <= 0 || (moved.sqrMagnitude == 0 && _secondsSince < SmoothingSeconds)) return;
            var measured = moved / _secondsSince;
            float share = Mathf.Min(1, _secondsSince / SmoothingSeconds);
            velocity = measured.magnitude > m_MaxSpeed ? Vector3.zero : velocity + (measured - velocity) * share;
            _secondsSince = 0;
        }

        internal void ShiftOrigin(Vector3 newOrigin) => _seenAt -= newOrigin;

        private void OnEnable() => BudgetScene.Foci.Add(this);

        private void OnDisable()
        {
            BudgetScene.Foci.Remove(this);
            (_seenAt, _secondsSince, velocity) = (null, 0, Vector3.zero);
        }
    }
}
