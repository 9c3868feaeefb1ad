using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Lets Hitpair's triggers see a solid collider or a CharacterController, which goes on working in Unity's physics.
    /// It follows that collider's size and whether it is enabled. Two proxies never pair.
    /// </summary>
    [AddComponentMenu("Hitpair/Collider Proxy")]
    public sealed class HitpairColliderProxy : HitpairShape
    {
        [SerializeField, Tooltip("A sphere, capsule or box collider, or a CharacterController, on this object. " +
            "If empty, it is the first collider here.")]
        private Collider m_Source;

#if HITPAIR_PHYSICS_2D
        [SerializeField, Tooltip("A circle, box or capsule Collider2D on this object, in place of the source above.")]
        private Collider2D m_Source2D;

        /// <summary>The 2D collider that it mirrors, which must be on the same object.</summary>
        public Collider2D source2D { get => m_Source2D; set => Set(ref m_Source2D, value); }
#endif

        [NonSerialized] private bool _complained;

        /// <summary>The collider that it mirrors, which must be on the same object.</summary>
        public Collider source
        {
            get => m_Source || TryGetComponent(out m_Source) ? m_Source : null;
            set => Set(ref m_Source, value);
        }

        internal override bool IsPassive => true;

        internal override bool IsAvailable
        {
            get
            {
                var collider = source;
                if (collider == null) return false;
                if (CanMirror(collider) && collider.gameObject == gameObject) return collider.enabled;
                if (!_complained)
                {
                    Debug.LogError(
                        $"Hitpair cannot mirror the {collider.GetType().Name} of \"{collider.name}\". A proxy " +
                        "needs a sphere, capsule or box collider, or a CharacterController, on its own object.",
                        this);
                }
                _complained = true;
                return false;
            }
        }

#if UNITY_2022_2_OR_NEWER
        internal override int ExcludedLayers => base.ExcludedLayers | (m_Source ? ExcludedBy(m_Source) : 0);

        internal static int ExcludedBy(Collider collider) =>
            collider.excludeLayers | (collider.attachedRigidbody ? collider.attachedRigidbody.excludeLayers.value : 0);
#endif

        internal override LocalShape Local => source switch
        {
            SphereCollider sphere => LocalShape.Sphere(sphere.center.ToFloat3(), sphere.radius),
            CapsuleCollider capsule =>
                LocalShape.Capsule(capsule.center.ToFloat3(), capsule.radius, capsule.height, capsule.direction),
            BoxCollider box => LocalShape.Box(box.center.ToFloat3(), box.size.ToFloat3()),
            CharacterController character =>
                LocalShape.Capsule(character.center.ToFloat3(), character.radius, character.height, 1),
            _ => default,
        };

        internal static bool CanMirror(Collider collider) =>
            collider is SphereCollider || collider is CapsuleCollider || collider is BoxCollider
            || collider is CharacterController;
    }
}
