using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Lets the <see cref="HitpairColliderBudget"/> switch this object's colliders. When either is disabled, every
    /// collider that was switched off is on again.
    /// </summary>
    [AddComponentMenu("Hitpair/Budget Prop"), DisallowMultipleComponent]
    public sealed class HitpairBudgetProp : MonoBehaviour
    {
        private static readonly List<Collider> Found = new List<Collider>();

        [SerializeField, Tooltip("If empty, they are those here and below, but for triggers, character controllers, " +
            "those of a dynamic Rigidbody and those of another prop.")]
        private List<Collider> m_Colliders = new List<Collider>();
        [SerializeField, Tooltip("It counts as this much nearer, or farther if this is negative.")]
        private float m_Priority;
        [SerializeField, Tooltip("It ranks before every prop that is not pinned, wherever it is.")]
        private bool m_Pinned;
        [SerializeField, Tooltip("Its position is read in every step. Otherwise call Refresh after moving it.")]
        private bool m_Moves;
        // Serialized, so that a copy of a prop that is off knows which of its colliders to switch back on.
        [SerializeField, HideInInspector] private List<Collider> m_SwitchedOff = new List<Collider>();

        /// <summary>Its place in each kind of <see cref="PropList"/>.</summary>
        internal readonly int[] Places = new int[3];
        [NonSerialized] internal BodyId Id;

        private readonly List<Collider> _own = new List<Collider>();
        [NonSerialized] private bool _off;

        /// <summary>
        /// If it is empty, they are those here and below, but for triggers, character controllers, those of a dynamic
        /// Rigidbody and those of another prop. Call <see cref="Refresh"/> after changing it.
        /// </summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1002", Justification = "Unity serializes it.")]
        public List<Collider> colliders => m_Colliders;

        /// <summary>It counts as this much nearer, or farther if this is negative.</summary>
        public float priority { get => m_Priority; set => Set(ref m_Priority, value); }

        /// <summary>It ranks before every prop that is not pinned, wherever it is.</summary>
        public bool pinned { get => m_Pinned; set => Set(ref m_Pinned, value); }

        /// <summary>Its position is read in every step. Otherwise call <see cref="Refresh"/> after moving it.</summary>
        public bool moves { get => m_Moves; set => Set(ref m_Moves, value); }

        /// <summary>False while the budget keeps its colliders off.</summary>
        public bool isOn => !_off;

        /// <summary>Around its colliders as they are now.</summary>
        internal (Vector3 Center, float Radius) Sphere => Around(FindColliders());

        /// <summary>Has the next step look again at which colliders it has, where they are and how large.</summary>
        public void Refresh()
        {
            if (BudgetScene.Props.Contains(this)) BudgetScene.Run?.Changed.Add(this);
        }

        /// <summary>Finds its colliders anew, and measures them.</summary>
        internal (Vector3 Center, float Radius) Gather()
        {
            _own.Clear();
            foreach (var collider in FindColliders())
            {
                _own.Add(collider);
                // Whatever made the prop need measuring has changed its static proxies too.
                if (collider) HitpairColliderProxy.RefreshAllOn(collider);
            }
            return Around(_own);
        }

        /// <summary>A collider that was off already is not the budget's to switch on.</summary>
        internal void SwitchOff()
        {
            _off = true;
            for (int i = m_SwitchedOff.Count - 1; i >= 0; i--)
            {
                if (_own.Contains(m_SwitchedOff[i])) continue;
                if (m_SwitchedOff[i]) Switch(m_SwitchedOff[i], true);
                m_SwitchedOff.RemoveAt(i);
            }
            foreach (var collider in _own)
            {
                if (!collider || !collider.enabled) continue;
                Switch(collider, false);
                m_SwitchedOff.Add(collider);
            }
        }

        internal void SwitchOn()
        {
            _off = false;
            foreach (var collider in m_SwitchedOff)
            {
                if (collider) Switch(collider, true);
            }
            m_SwitchedOff.Clear();
        }

        private static void Switch(Collider collider, bool on)
        {
            collider.enabled = on;
            HitpairColliderProxy.RefreshAllOn(collider);
        }

        /// <summary>The sphere of a prop that moves holds its colliders at any rotation.</summary>
        private (Vector3 Center, float Radius) Around(List<Collider> parts)
        {
            var at = transform.position;
            var (center, radius) = ColliderBounds.Around(parts, at);
            return m_Moves ? (at, radius + Vector3.Distance(center, at)) : (center, radius);
        }

        private List<Collider> FindColliders()
        {
            if (m_Colliders.Count > 0) return m_Colliders;
            GetComponentsInChildren(true, Found);
            for (int i = Found.Count - 1; i >= 0; i--)
            {
                if (!IsOwn(Found[i])) Found.RemoveAt(i);
            }
            return Found;
        }

        /// <summary>It walks up by hand, since Unity's searches pass over inactive objects.</summary>
        private bool IsOwn(Collider collider)
        {
            if (collider.isTrigger || collider is CharacterController) return false;
            bool reached = false;
            for (var at = collider.transform; at; at = at.parent)
            {
                reached |= at == transform;
                if (!reached && at.TryGetComponent(out HitpairBudgetProp _)) return false;
                // Without its collider, a dynamic body would fall through the world.
                if (at.TryGetComponent(out Rigidbody body) && !body.isKinematic) return false;
            }
            return true;
        }

        private void Set<T>(ref T field, T value)
        {
            field = value;
            Refresh();
        }

        private void OnEnable()
        {
            SwitchOn();
            BudgetScene.Props.Add(this);
            Refresh();
            // Until now, a prop above may have counted these colliders as its own.
            var above = transform.parent ? transform.parent.gameObject.GetComponentInParent<HitpairBudgetProp>() : null;
            if (above) above.Refresh();
        }

        private void OnDisable()
        {
            BudgetScene.Props.Remove(this);
            SwitchOn();
            BudgetScene.Run?.Remove(this);
        }

        private void OnValidate() => Refresh();
    }
}
