using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>How a shape is expected to move.</summary>
    public enum ShapeMotion
    {
        /// <summary>Its transform is read in every step.</summary>
        Moving = 0,
        /// <summary>It costs nothing while it rests, and never pairs with another static shape.</summary>
        Static = 1,
        /// <summary>It moves, and also enters whatever it passed through since the last step.</summary>
        Swept = 2,
    }

    /// <summary>What Hitpair's triggers and proxies have in common. They need no Rigidbody and no manager.</summary>
    public abstract class HitpairShape : MonoBehaviour
    {
        [NonSerialized] internal Handlers<HitpairOverlap> EnterHandlers, StayHandlers, ExitHandlers;
        [NonSerialized] internal Registration Registration;
        // What an overlap shows after this is destroyed.
        [NonSerialized] internal GameObject KnownObject, KnownOwner;
        [NonSerialized] internal Transform KnownTransform;

        [SerializeField, Tooltip("Static shapes cost nothing while they rest. Swept ones cannot pass through others.")]
        private ShapeMotion m_Motion;
        [SerializeField, Tooltip("Layers that it does not meet, whatever the layer collision matrix says.")]
        private LayerMask m_ExcludeLayers;
        [SerializeField, Tooltip("A parent whose shapes never pair, and whose scripts hear of their overlaps. " +
            "If empty, it is the object of the nearest Rigidbody.")]
        private GameObject m_Owner;
        [SerializeField,
            Tooltip("Listeners hear one Enter and one Exit for each other owner, not for each of its shapes.")]
        private bool m_OncePerOwner;

        private protected HitpairShape()
        {
        }

        public event Action<HitpairOverlap> Entered
        {
            add => EnterHandlers.Add(value);
            remove => EnterHandlers.Remove(value);
        }

        public event Action<HitpairOverlap> Stayed
        {
            add
            {
                StayHandlers.Add(value);
                Registration?.OwnListeners?.UpdateWants();
            }
            remove
            {
                StayHandlers.Remove(value);
                Registration?.OwnListeners?.UpdateWants();
            }
        }

        public event Action<HitpairOverlap> Exited
        {
            add => ExitHandlers.Add(value);
            remove => ExitHandlers.Remove(value);
        }

        public ShapeMotion motion { get => m_Motion; set => Set(ref m_Motion, value); }

        public LayerMask excludeLayers { get => m_ExcludeLayers; set => Set(ref m_ExcludeLayers, value); }

        /// <summary>
        /// This object or a parent, whose shapes never pair and whose scripts hear of their overlaps. If it is null,
        /// the owner is the object of <see cref="attachedRigidbody"/>.
        /// </summary>
        public GameObject owner { get => m_Owner; set => Set(ref m_Owner, value); }

        /// <summary>Makes its listeners hear one Enter and one Exit for each other owner, not for each shape.</summary>
        public bool oncePerOwner { get => m_OncePerOwner; set => Set(ref m_OncePerOwner, value); }

        /// <summary>The nearest Rigidbody on this object or a parent, if any.</summary>
        public Rigidbody attachedRigidbody
        {
            get
            {
                // In the editor, GetComponentInParent makes garbage when it finds nothing.
                for (var at = transform; at != null; at = at.parent)
                {
                    if (at.TryGetComponent(out Rigidbody body)) return body;
                }
                return null;
            }
        }

        /// <summary>The number of shapes that it overlapped in the last step.</summary>
        public int overlapCount => Registration?.Links.Count ?? 0;

        internal virtual bool IsPassive => false;

        /// <summary>Whether it takes part while it is enabled.</summary>
        internal virtual bool IsAvailable => true;

        internal virtual int ExcludedLayers => m_ExcludeLayers;

        internal abstract LocalShape Local { get; }

        /// <summary>Replaces the contents of a list with the shapes that it overlapped in the last step.</summary>
        public void GetOverlaps(ICollection<HitpairShape> results)
        {
            if (results == null) throw new ArgumentNullException(nameof(results));
            results.Clear();
            for (int i = 0; i < overlapCount; i++)
            {
                var link = Registration.Links[i];
                results.Add(link.Sides[1 - link.SideOf(Registration)].Shape);
            }
        }

        /// <summary>
        /// Applies at once what Unity does not announce, and Hitpair otherwise notices within a few steps: a new layer,
        /// Rigidbody or listener, or the move of a static shape.
        /// </summary>
        public void Refresh() => Registration?.Refresh();

        /// <summary>Starts its path where it is now, so that nothing is swept on the way there.</summary>
        public void Teleport()
        {
            RegisterEarly();
            Registration?.Teleport();
        }

        /// <summary>For a call from the Awake or OnEnable of a script that Unity enables before this one.</summary>
        internal void RegisterEarly()
        {
            if (Application.isPlaying && enabled && gameObject.activeInHierarchy) OnEnable();
        }

        internal PlacedShape Place(in LocalShape local, TriggerPlane plane)
        {
            var at = transform;
            HitpairConversions.ToPlacement(at.localToWorldMatrix, at.rotation, out var placement);
            local.Place(placement, plane, out var placed);
            return placed;
        }

        private protected void Set<T>(ref T field, T value)
        {
            field = value;
            Registration?.MarkChanged();
        }

        private protected void OnEnable()
        {
            (KnownObject, KnownTransform) = (gameObject, transform);
            var driver = Driver.Start();
            if (driver == null) return;
            // With domain and scene reload off, a shape outlives the driver of an earlier play session.
            if (Registration?.Driver != driver) Registration = new Registration(this, driver);
            Registration.Enable();
        }

        private protected void OnDisable() => Registration?.Disable();

        private protected void OnTransformParentChanged() => Registration?.MarkChanged();

        private protected void OnDidApplyAnimationProperties() => Registration?.MarkChanged();

        private protected void OnValidate() => Registration?.MarkChanged();
    }
}
