using UnityEngine;

namespace Hitpair
{
    /// <summary>In place of a <c>CapsuleCollider</c> that is a trigger, with the same fields and scale rules.</summary>
    [AddComponentMenu("Hitpair/Capsule Trigger")]
    public sealed class HitpairCapsuleTrigger : HitpairShape
    {
        [SerializeField] private Vector3 m_Center;
        [SerializeField, Min(0)] private float m_Radius = 0.5f;
        [SerializeField, Min(0)] private float m_Height = 2;
        [SerializeField, Range(0, 2), Tooltip("The axis that it lies along: 0 for x, 1 for y, 2 for z.")]
        private int m_Direction = 1;

        public Vector3 center { get => m_Center; set => Set(ref m_Center, value); }

        public float radius { get => m_Radius; set => Set(ref m_Radius, value); }

        /// <summary>Its length, with the caps.</summary>
        public float height { get => m_Height; set => Set(ref m_Height, value); }

        /// <summary>The axis that it lies along: 0 for x, 1 for y, 2 for z.</summary>
        public int direction
        {
            get => m_Direction;
            set => Set(ref m_Direction, value >= 0 && value <= 2
                ? value
                : throw new System.ArgumentOutOfRangeException(nameof(direction), value, "It must be 0, 1 or 2."));
        }

        internal override LocalShape Local => LocalShape.Capsule(m_Center.ToFloat3(), m_Radius, m_Height, m_Direction);
    }
}
