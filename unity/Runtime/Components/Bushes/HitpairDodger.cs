using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Tells an Animator to dodge the bushes of every <see cref="HitpairBushTile"/>. It moves nothing. The transform's
    /// position is the feet.
    /// </summary>
    [AddComponentMenu("Hitpair/Dodger"), DisallowMultipleComponent]
    public sealed class HitpairDodger : MonoBehaviour
    {
        /// <summary>A faster move is a teleport or an origin shift, and a slower one is standing still.</summary>
        private const float FastestRun = 50, SlowestWalk = 0.05f;
        /// <summary>The measured speed is averaged over about this long, since fixed steps skip frames.</summary>
        private const float Smoothing = 0.1f;

        [SerializeField, Min(0), Tooltip("Half the width of the character, in world units.")]
        private float m_Radius = 0.3f;
        [SerializeField, Min(0), Tooltip("How many seconds before it would touch a bush it starts to dodge.")]
        private float m_LookAhead = 1;
        [SerializeField, Min(0), Tooltip("A bush that is more than this above or below the feet is on another floor.")]
        private float m_Height = 2;
        [SerializeField, Tooltip("If empty, it is the first on this object or below it, when this is enabled.")]
        private Animator m_Animator;
        [SerializeField, Tooltip("A float or an int that gets -1 for the left, 1 for the right, or 0. May be empty.")]
        private string m_SideParameter = "Dodge";
        [SerializeField, Tooltip("A float that gets the seconds until the bush, up to the look-ahead. May be empty.")]
        private string m_TimeParameter = "";
        [SerializeField, Min(0), Tooltip("About how many seconds a float takes to reach a new side.")]
        private float m_DampTime = 0.1f;

        private readonly AnimatorInput _side = new AnimatorInput(), _time = new AnimatorInput();
        [NonSerialized] private Animator _found;
        [NonSerialized] private Vector3 _lastPosition;
        [NonSerialized] private float _speed;
        [NonSerialized] private string _failure;

        public float radius { get => m_Radius; set => m_Radius = value; }

        /// <summary>How many seconds before it would touch a bush it starts to dodge.</summary>
        public float lookAhead { get => m_LookAhead; set => m_LookAhead = value; }

        /// <summary>A bush that is more than this above or below the feet is on another floor.</summary>
        public float height { get => m_Height; set => m_Height = value; }

        /// <summary>If it is null, it is the first on this object or below it when this was enabled, if any.</summary>
        public Animator animator { get => m_Animator; set => m_Animator = value; }

        /// <summary>A float or an int that gets -1 for the left, 1 for the right, or 0. It may be empty.</summary>
        public string sideParameter { get => m_SideParameter; set => m_SideParameter = value; }

        /// <summary>A float that gets the seconds until the bush, up to the look-ahead. It may be empty.</summary>
        public string timeParameter { get => m_TimeParameter; set => m_TimeParameter = value; }

        /// <summary>About how many seconds a float takes to reach a new side.</summary>
        public float dampTime { get => m_DampTime; set => m_DampTime = value; }

        /// <summary>
        /// The velocity that the character means to have, without the dodge. While it is null, it is the transform's
        /// measured speed along its forward.
        /// </summary>
        public Vector3? velocity { get; set; }

        /// <summary>What it should do, as of the last Update.</summary>
        public Dodge dodge { get; private set; }

        private void OnEnable() =>
            (_found, _lastPosition, _speed) = (gameObject.GetComponentInChildren<Animator>(), transform.position, 0);

        private void OnDisable()
        {
            dodge = default;
            Drive(0);
        }

        private void Update()
        {
            try
            {
                Advance(Time.deltaTime);
                _failure = null;
            }
            catch (HitpairException error)
            {
                if (error.Message != _failure) Debug.LogException(error, this);
                (_failure, dodge) = (error.Message, default);
            }
            Drive(m_DampTime);
        }

        private unsafe void Advance(float seconds)
        {
            var (position, forward) = (transform.position, transform.forward);
            var moved = position - _lastPosition;
            _lastPosition = position;
            if (moved.magnitude < FastestRun * seconds)
            {
                _speed = Mathf.Lerp(_speed, Vector3.Dot(moved, forward) / seconds, seconds / Smoothing);
            }
            var going = velocity ?? (Mathf.Abs(_speed) > SlowestWalk ? forward * _speed : Vector3.zero);
            var walker = new Walkers(Column.Repeat(position), Column.Repeat(going), m_Radius)
            {
                LookAheads = m_LookAhead,
                Heights = m_Height,
            };
            var state = dodge;
            HitpairBushes.Start()?.Dodge(Column.FromPointer(&state, 1), walker, seconds);
            dodge = state;
        }

        private void Drive(float damping)
        {
            var target = m_Animator ? m_Animator : _found;
            if (!target || !target.isActiveAndEnabled || !target.isInitialized) return;
            _side.Set(target, m_SideParameter, (int)dodge.Side, damping);
            float time = dodge.Side == DodgeSide.None ? m_LookAhead : Mathf.Min(dodge.Time, m_LookAhead);
            _time.Set(target, m_TimeParameter, time, 0);
        }
    }
}
