using UnityEngine;

namespace Hitpair
{
    /// <summary>In place of a <c>BoxCollider</c> that is a trigger, with the same fields and scale rules.</summary>
    [AddComponentMenu("Hitpair/Box Trigger")]
    public sealed class HitpairBoxTrigger : HitpairShape
    {
        [SerializeField] private Vector3 m_Center;
        [SerializeField] private Vector3 m_Size = Vector3.one;
        [SerializeField, Min(0),
            Tooltip("Only for a box that was converted from 2D: how far it reaches beyond its size.")]
        private float m_EdgeRadius;

        public Vector3 center { get => m_Center; set => Set(ref m_Center, value); }

        public Vector3 size { get => m_Size; set => Set(ref m_Size, value); }

        internal float EdgeRadius { get => m_EdgeRadius; set => Set(ref m_EdgeRadius, value); }

        internal override LocalShape Local => LocalShape.Box(
            m_Center.ToFloat3(), m_Size.ToFloat3(), ConvertedFrom == PhysicsKind.Physics2D ? m_EdgeRadius : 0);
    }
}
