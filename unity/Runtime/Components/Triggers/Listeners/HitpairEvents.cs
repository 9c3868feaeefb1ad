using System;
using UnityEngine;
using UnityEngine.Events;

namespace Hitpair
{
    /// <summary>
    /// Raises UnityEvents, with the other object, for the overlaps of the Hitpair shapes that it is beside.
    /// </summary>
    /// <remarks>A Stay event is in <see cref="HitpairStayEvent"/>, so that only those who want it pay for it.</remarks>
    [AddComponentMenu("Hitpair/Enter and Exit Events")]
    public sealed class HitpairEvents : MonoBehaviour, IHitpairEnter, IHitpairExit
    {
        [SerializeField] private GameObjectEvent m_OnEnter = new GameObjectEvent();
        [SerializeField] private GameObjectEvent m_OnExit = new GameObjectEvent();

        public UnityEvent<GameObject> onEnter => m_OnEnter;

        public UnityEvent<GameObject> onExit => m_OnExit;

        void IHitpairEnter.OnHitpairEnter(HitpairOverlap other) => m_OnEnter.Invoke(other.gameObject);

        void IHitpairExit.OnHitpairExit(HitpairOverlap other) => m_OnExit.Invoke(other.gameObject);
    }

    [Serializable]
    internal sealed class GameObjectEvent : UnityEvent<GameObject>
    {
    }
}
