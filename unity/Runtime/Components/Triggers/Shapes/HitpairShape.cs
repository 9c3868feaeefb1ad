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
        /// <summary>It is swept along the arc between its two poses, as a swung blade needs.</summary>
        Turning = 3,
    }

    /// <summary>What Hitpair's triggers and proxies have in common. They need no Rigidbody and no manager.</summary>
    public abstract class HitpairShape : MonoBehaviour
    {
        [NonSerialized] internal Handlers<HitpairOverlap> EnterHandlers, StayHandlers, ExitHandlers;
        [NonSerialized] internal Registration Registration;
        // What an overlap shows after this is destroyed.
        [NonSerialized] internal GameObject KnownObject, KnownOwner;
        [NonSerialized] internal Transform KnownTransform;
        [NonSerialized] internal int KnownLayer;
        [NonSerialized] internal string KnownTag;

        [SerializeField, Tooltip("Static shapes cost nothing while they rest. Swept ones cannot pass through others. " +
            "Turning ones are swept along an arc.")]
        private ShapeMotion m_Motion;
        [SerializeField, Tooltip("Layers that it does not meet, whatever the layer collision matrix says.")]
        private LayerMask m_ExcludeLayers;
        [SerializeField, Tooltip("A parent whose shapes never pair, and whose scripts hear of their overlaps. " +
            "If empty, it is the object of the nearest Rigidbody.")]
        private GameObject m_Owner;
        [SerializeField,
            Tooltip("Listeners hear one Enter and one Exit for each other owner, not for each of its shapes.")]
        private bool m_OncePerOwner;
        [SerializeField, Min(0.001f), Tooltip("When a Separation pushes two shapes apart, the heavier moves less.")]
        private float m_Weight = 1;
        [SerializeField, Tooltip("A Separation pushes others out of it, but never moves it.")]
        private bool m_Immovable;

        /// <summary>It rises whenever a field may have changed.</summary>
        [NonSerialized] private protected uint Edits;
        [NonSerialized] private string _geometryProblem;

        private protected HitpairShape()
        {
        }

        public event Action<HitpairOverlap> Entered
        {
            add => Subscribe(ref EnterHandlers, value, true);
            remove => Subscribe(ref EnterHandlers, value, false);
        }

        public event Action<HitpairOverlap> Stayed
        {
            add => Subscribe(ref StayHandlers, value, true);
            remove => Subscribe(ref StayHandlers, value, false);
        }

        public event Action<HitpairOverlap> Exited
        {
            add => Subscribe(ref ExitHandlers, value, true);
            remove => Subscribe(ref ExitHandlers, value, false);
        }

        public ShapeMotion motion
        {
            get => m_Motion;
            set
            {
                Arguments.CheckMember((int)value, (int)ShapeMotion.Turning, typeof(ShapeMotion), nameof(motion));
                Set(ref m_Motion, value);
            }
        }

        public LayerMask excludeLayers { get => m_ExcludeLayers; set => Set(ref m_ExcludeLayers, value); }

        /// <summary>
        /// This object or a parent, whose shapes never pair and whose scripts hear of their overlaps. If it is null,
        /// the owner is the object of <see cref="attachedRigidbody"/>.
        /// </summary>
        public GameObject owner { get => m_Owner; set => Set(ref m_Owner, value); }

        /// <summary>Makes its listeners hear one Enter and one Exit for each other owner, not for each shape.</summary>
        public bool oncePerOwner { get => m_OncePerOwner; set => Set(ref m_OncePerOwner, value); }

        /// <summary>When a <see cref="HitpairSeparation"/> pushes two shapes apart, the heavier moves less.</summary>
        public float weight
        {
            get => m_Weight;
            set => Set(ref m_Weight, value > 0
                ? value
                : throw new ArgumentOutOfRangeException(nameof(weight), value, "It must be above 0."));
        }

        /// <summary>A <see cref="HitpairSeparation"/> pushes others out of it, but never moves it.</summary>
        public bool immovable { get => m_Immovable; set => Set(ref m_Immovable, value); }

        /// <summary>The nearest Rigidbody on this object or a parent, unless a CharacterController is nearer.</summary>
        public Rigidbody attachedRigidbody => (Rigidbody)Owners.FindBody(gameObject, bySettings: false);

        /// <summary>The number of shapes that it overlapped in the last step.</summary>
        public int overlapCount => Registration == null ? 0
            : Registration.Driver.IsDisposed ? Registration.FinalOverlaps?.Count ?? 0
            : Registration.Driver.Dispatcher.CountOverlaps(Registration);

        /// <summary>A box around it, where its transform is now.</summary>
        public Bounds bounds => ShapeMeasures.Bounds(this);

        internal bool IsSwept => m_Motion >= ShapeMotion.Swept;

        /// <summary>Null unless it is a geometry and has one.</summary>
        internal virtual GeometrySource Geometry => null;

        internal virtual bool IsPassive => false;

        internal virtual int ExcludedLayers => m_ExcludeLayers;

        internal abstract LocalShape Local { get; }

        /// <summary>Its nearest point, where its transform is now. A point inside it comes back as it is.</summary>
        public Vector3 ClosestPoint(Vector3 position) => ShapeMeasures.ClosestPoint(this, position);

        /// <summary>Replaces the contents of a list with the shapes that it overlapped in the last step.</summary>
        public void GetOverlaps(ICollection<HitpairShape> results)
        {
            if (results == null) throw new ArgumentNullException(nameof(results));
            results.Clear();
            if (Registration == null) return;
            if (!Registration.Driver.IsDisposed) Registration.Driver.GetOverlaps(Registration, results);
            else Registration.FinalOverlaps?.ForEach(results.Add);
        }

        /// <summary>
        /// Applies at once what Unity does not announce, and Hitpair otherwise notices within a few steps: a new
        /// Rigidbody or listener, or a static shape's move, layer or collider.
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

        /// <summary>Whether it takes part while it is enabled. It logs what is wrong, if that is the cause.</summary>
        internal virtual bool CheckAvailable() => true;

        /// <summary>Whether it has a geometry to use. Each problem is logged once.</summary>
        private protected bool CheckGeometry()
        {
            var geometry = Geometry;
            bool hasOne = geometry != null && geometry.Id.Value != 0;
            if (geometry?.Problem is string problem && problem != _geometryProblem)
            {
                Debug.LogError($"The {GetType().Name} of \"{name}\" has no shape. {problem}", this);
            }
            _geometryProblem = geometry?.Problem;
            return hasOne;
        }

        /// <summary>Whether a separation may push it. A scene or a clip may have given it any weight.</summary>
        internal bool CheckMovable()
        {
            if (m_Immovable || m_Weight > 0) return !m_Immovable;
            Debug.LogError($"\"{name}\" is not pushed, since its weight is {m_Weight}. It must be above 0.", this);
            return false;
        }

        internal PlacedShape Place(TriggerPlane plane) => Local.Place(transform, plane);

        private protected void Set<T>(ref T field, T value)
        {
            field = value;
            NoteEdit();
        }

        private protected void NoteEdit()
        {
            Edits++;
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

        private protected void OnDestroy() => (KnownLayer, KnownTag) = (gameObject.layer, gameObject.tag);

        private protected void OnTransformParentChanged() => Registration?.MarkChanged();

        private protected void OnDidApplyAnimationProperties() => NoteEdit();

        private protected void OnValidate() => NoteEdit();

        private void Subscribe(ref Handlers<HitpairOverlap> handlers, Action<HitpairOverlap> handler, bool adds)
        {
            if (adds) handlers.Add(handler);
            else handlers.Remove(handler);
            Registration?.OnHandlersChanged();
        }
    }
}
