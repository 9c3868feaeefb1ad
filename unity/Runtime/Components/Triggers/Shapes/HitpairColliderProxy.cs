using System;
using System.Collections.Generic;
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
        private static readonly List<HitpairColliderProxy> Found = new List<HitpairColliderProxy>();

        [SerializeField, Tooltip("A collider or a CharacterController on this object. If empty, it is the first here.")]
        private Collider m_Source;
#if HITPAIR_PHYSICS_2D
        [SerializeField, Tooltip("A Collider2D on this object, in place of the source above.")]
        private Collider2D m_Source2D;
#endif

        /// <summary>The collider that was last looked at, and its reader if it can be mirrored.</summary>
        [NonSerialized] private Component _mirrored;
        [NonSerialized] private ColliderReader _reader;
        [NonSerialized] private bool _complained;

        /// <summary>The collider that it mirrors, which must be on the same object.</summary>
        public Collider source
        {
            get => m_Source || TryGetComponent(out m_Source) ? m_Source : null;
            set => Set(ref m_Source, value);
        }

#if HITPAIR_PHYSICS_2D
        /// <summary>The 2D collider that it mirrors instead, which must be on the same object.</summary>
        public Collider2D source2D
        {
            get => m_Source2D || (!m_Source && TryGetComponent(out m_Source2D)) ? m_Source2D : null;
            set => Set(ref m_Source2D, value);
        }

        internal bool IsTrigger => Mirrored is Collider2D flat ? flat.isTrigger : source && source.isTrigger;

        private Component Mirrored => source2D ? m_Source2D : (Component)source;
#else
        internal bool IsTrigger => source && source.isTrigger;

        private Component Mirrored => source;
#endif

        internal override bool IsPassive => true;

        internal override int ExcludedLayers => base.ExcludedLayers | (_reader?.ExcludedLayers ?? 0);

        internal override LocalShape Local
        {
            get
            {
                FindReader()?.ReadShape();
                return _reader?.Local ?? default;
            }
        }

        internal override GeometrySource Geometry
        {
            get
            {
                if (_reader?.Local.Shape != Shape.Geometry || !_mirrored) return null;
                _reader.ReadShape();
                return _reader.Geometry;
            }
        }

        /// <summary>Has the proxies of a collider that Hitpair itself has switched follow it at once.</summary>
        internal static void RefreshAllOn(Component collider)
        {
            if (Driver.Current == null) return;
            collider.gameObject.GetComponents(Found);
            foreach (var proxy in Found) proxy.Registration?.MarkChanged();
            Found.Clear();
        }

        internal override bool CheckAvailable()
        {
            if (FindReader() == null)
            {
                if (!_mirrored) return false;
                return Complain("A proxy needs a collider on its own object, other than a WheelCollider.");
            }
            _reader.FindBody();
            _reader.Read();
            _reader.HasChanged = false;
            bool isEdgeOn = _reader.Local.Family == ColliderFamily.Flat && HitpairTriggers.Plane == TriggerPlane.XZ;
            return isEdgeOn ? Complain("It lies in XY, but HitpairTriggers.Plane is XZ.")
                : _reader.IsEnabled && (_reader.Local.Shape != Shape.Geometry || CheckGeometry());
        }

        /// <summary>Whether its collider has changed since it was last checked. This runs in every step.</summary>
        internal bool HasChanged()
        {
            // A read of Local, such as a gizmo's, may have dropped the reader while the world still has the body.
            if (_mirrored is null) return Registration.IsPresent || Mirrored;
            if (!_mirrored) return true;
            if (_reader == null) return Registration.IsPresent;
            _reader.Read();
            return _reader.HasChanged;
        }

        /// <summary>Looks for a new body, whose settings <see cref="HasChanged"/> then reads too.</summary>
        internal void FindBody()
        {
            if (_mirrored) _reader?.FindBody();
        }

        private ColliderReader FindReader()
        {
            var collider = Mirrored;
            if (ReferenceEquals(collider, _mirrored)) return _reader;
            (_mirrored, _complained) = (collider, false);
            return _reader = collider && collider.gameObject == gameObject ? ColliderReader.For(collider) : null;
        }

        private bool Complain(string cause)
        {
            if (!_complained)
            {
                Debug.LogError(
                    $"Hitpair cannot mirror the {_mirrored.GetType().Name} of \"{_mirrored.name}\". {cause}", this);
            }
            _complained = true;
            return false;
        }
    }
}
