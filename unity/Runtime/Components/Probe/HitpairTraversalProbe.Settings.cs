using UnityEngine;

namespace Hitpair
{
    /// <summary>What a probe casts against.</summary>
    public enum ProbeSource
    {
        /// <summary>Unity's colliders.</summary>
        UnityPhysics = 0,
        /// <summary>Hitpair's proxies, as of the last step, and a <see cref="HitpairGround"/>.</summary>
        Hitpair = 1,
    }

    public sealed partial class HitpairTraversalProbe
    {
        [SerializeField, Tooltip("Unity's colliders, or Hitpair's proxies and ground.")]
        private ProbeSource m_Source;
        [SerializeField, Tooltip("The terrain that is solid when the source is Hitpair, whatever the layers.")]
        private HitpairGround m_Ground;
        [SerializeField, Tooltip("The layers that are solid.")]
        private LayerMask m_Layers = Physics.DefaultRaycastLayers;
        [SerializeField, Tooltip("Counts triggers as solid too.")]
        private bool m_HitTriggers;
        [SerializeField, Tooltip("Colliders on it and below it are passed over. If empty, it is this object.")]
        private Transform m_Character;
        [SerializeField, Tooltip("The lowest point of the character's capsule, in local space.")]
        private Vector3 m_Feet;
        [SerializeField, Tooltip("Looks in every Update. Otherwise, only when a script calls Look.")]
        private bool m_Automatic = true;

        [Header("Body")]
        [SerializeField, Min(0.001f), Tooltip("The radius of the character's capsule.")]
        private float m_Radius = 0.3f;
        [SerializeField, Min(0.001f), Tooltip("The height of that capsule, caps included.")]
        private float m_Height = 1.8f;
        [SerializeField, Min(0.001f), Tooltip("The headroom that it needs to vault or to get over a ledge.")]
        private float m_CrouchHeight = 0.9f;

        [Header("Limits")]
        [SerializeField, Min(0.001f), Tooltip("Anything lower than this counts as ground.")]
        private float m_MinHeight = 0.1f;
        [SerializeField, Min(0.001f), Tooltip("The highest step.")]
        private float m_StepHeight = 0.35f;
        [SerializeField, Min(0.001f), Tooltip("The highest vault.")]
        private float m_VaultHeight = 1.2f;
        [SerializeField, Min(0.001f), Tooltip("The highest climb.")]
        private float m_ClimbHeight = 2.4f;
        [SerializeField, Min(0.001f), Tooltip("The deepest obstacle that can be vaulted.")]
        private float m_VaultDepth = 0.8f;
        [SerializeField, Min(0.001f), Tooltip("How far below the obstacle's foot a vault may land.")]
        private float m_MaxDrop = 1.5f;
        [SerializeField, Range(5, 70), Tooltip("The steepest walkable ground, in degrees.")]
        private float m_MaxSlope = 45;

        [Header("Tiers")]
        [SerializeField, Min(0.001f), Tooltip("How far it may be from touching an obstacle for that to be measured.")]
        private float m_NearRange = 1.5f;
        [SerializeField, Min(0.001f), Tooltip("How far the middle tier looks.")]
        private float m_MiddleRange = 3;
        [SerializeField, Min(0.001f), Tooltip("How far the far tier looks.")]
        private float m_FarRange = 6;

        public ProbeSource source { get => m_Source; set => m_Source = value; }

        /// <summary>The terrain that is solid when the source is Hitpair, whatever the layers.</summary>
        public HitpairGround ground { get => m_Ground; set => m_Ground = value; }

        /// <summary>The layers that are solid.</summary>
        public LayerMask layers { get => m_Layers; set => m_Layers = value; }

        /// <summary>Counts triggers as solid too.</summary>
        public bool hitTriggers { get => m_HitTriggers; set => m_HitTriggers = value; }

        /// <summary>Colliders on it and below it are passed over. If it is null, it is this object.</summary>
        public Transform character { get => m_Character; set => m_Character = value; }

        /// <summary>The lowest point of the character's capsule, in local space.</summary>
        public Vector3 feet { get => m_Feet; set => m_Feet = value; }

        /// <summary>Whether it looks in every Update. Otherwise, only <see cref="Look()"/> does.</summary>
        public bool automatic { get => m_Automatic; set => m_Automatic = value; }

        // These are as in ProbeOptions, in world units whatever the transform's scale. The next look checks them.
        public float radius { get => m_Radius; set => Set(ref m_Radius, value); }
        public float height { get => m_Height; set => Set(ref m_Height, value); }
        public float crouchHeight { get => m_CrouchHeight; set => Set(ref m_CrouchHeight, value); }
        public float minHeight { get => m_MinHeight; set => Set(ref m_MinHeight, value); }
        public float stepHeight { get => m_StepHeight; set => Set(ref m_StepHeight, value); }
        public float vaultHeight { get => m_VaultHeight; set => Set(ref m_VaultHeight, value); }
        public float climbHeight { get => m_ClimbHeight; set => Set(ref m_ClimbHeight, value); }
        public float vaultDepth { get => m_VaultDepth; set => Set(ref m_VaultDepth, value); }
        public float maxDrop { get => m_MaxDrop; set => Set(ref m_MaxDrop, value); }
        public float maxSlope { get => m_MaxSlope; set => Set(ref m_MaxSlope, value); }
        public float nearRange { get => m_NearRange; set => Set(ref m_NearRange, value); }
        public float middleRange { get => m_MiddleRange; set => Set(ref m_MiddleRange, value); }
        public float farRange { get => m_FarRange; set => Set(ref m_FarRange, value); }

        private ProbeOptions Options => new ProbeOptions
        {
            Radius = m_Radius,
            Height = m_Height,
            CrouchHeight = m_CrouchHeight,
            MinHeight = m_MinHeight,
            StepHeight = m_StepHeight,
            VaultHeight = m_VaultHeight,
            ClimbHeight = m_ClimbHeight,
            VaultDepth = m_VaultDepth,
            MaxDrop = m_MaxDrop,
            MaxSlope = m_MaxSlope,
            NearRange = m_NearRange,
            MiddleRange = m_MiddleRange,
            FarRange = m_FarRange,
        };

        private void Set(ref float field, float value)
        {
            _outdated |= field != value;
            field = value;
        }

        private void OnValidate() => _outdated = true;

        private void OnDidApplyAnimationProperties() => _outdated = true;

        /// <summary>Called when it is added in the editor. It takes its body from a CharacterController.</summary>
        private void Reset()
        {
            if (!TryGetComponent(out CharacterController body)) return;
            // The controller scales as a capsule does, and the probe's sizes are in world units.
            var scale = transform.lossyScale;
            float upright = Mathf.Abs(scale.y);
            m_Radius = body.radius * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            float tall = Mathf.Max(body.height * upright, 2 * m_Radius);
            m_Height = Mathf.Max(tall, 2 * m_Radius + 2 * m_MinHeight);
            m_Feet = body.center + Vector3.down * (upright > 0 ? 0.5f * tall / scale.y : 0);
            m_CrouchHeight = Mathf.Max(0.5f * m_Height, 2 * m_Radius);
            m_StepHeight = Mathf.Clamp(body.stepOffset, m_MinHeight, m_VaultHeight);
            m_MaxSlope = Mathf.Clamp(body.slopeLimit, 5, 70);
            _outdated = true;
        }
    }
}
