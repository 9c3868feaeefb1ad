using UnityEngine;

namespace Hitpair
{
    /// <summary>In place of a <c>SphereCollider</c> that is a trigger, with the same fields and scale rules.</summary>
    [AddComponentMenu("Hitpair/Sphere Trigger")]
    public sealed class HitpairSphereTrigger : HitpairShape
    {
        [SerializeField] private Vector3 m_Center;
        [SerializeField, Min(0)] private float m_Radius = 0.5f;

        public Vector3 center { get => m_Center; set => Set(ref m_Center, value); }

        public float radius { get => m_Radius; set => Set(ref m_Radius, value); }

        internal override LocalShape Local => LocalShape.Sphere(m_Center.ToFloat3(), m_Radius);
    }
}
