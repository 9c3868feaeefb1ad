using UnityEngine;
using UnityEngine.Events;

namespace Hitpair
{
    /// <summary>Raises a UnityEvent in every step, for each overlap of the Hitpair shapes that it is beside.</summary>
    [AddComponentMenu("Hitpair/Stay Event")]
    public sealed class HitpairStayEvent : MonoBehaviour, IHitpairStay
    {
        [SerializeField] private GameObjectEvent m_OnStay = new GameObjectEvent();

        public UnityEvent<GameObject> onStay => m_OnStay;

        void IHitpairStay.OnHitpairStay(HitpairOverlap other) => m_OnStay.Invoke(other.gameObject);
    }
}
