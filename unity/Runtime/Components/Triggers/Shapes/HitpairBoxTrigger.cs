using UnityEngine;

namespace Hitpair
{
    /// <summary>In place of a <c>BoxCollider</c> that is a trigger, with the same fields and scale rules.</summary>
    [AddComponentMenu("Hitpair/Box Trigger")]
    public sealed class HitpairBoxTrigger : HitpairShape
    {
        [SerializeField] private Vector3 m_Center;
        [SerializeField] private Vector3 m_Size = Vector3.one;

        public Vector3 center { get => m_Center; set => Set(ref m_Center, value); }

        public Vector3 size { get => m_Size; set => Set(ref m_Size, value); }

        internal override LocalShape Local => LocalShape.Box(m_Center.ToFloat3(), m_Size.ToFloat3());
    }
}
