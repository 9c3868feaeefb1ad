using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// One of the game's colliders, as the takeover last read it. A sphere, a capsule or a box is that shape in the
    /// world. Any other kind is its bounds there, and Unity is asked about each pair that those find.
    /// </summary>
    internal abstract class TrackedCollider : BodySource<TrackedCollider>
    {
        public readonly Component Collider;
        public readonly Receiver Receiver;
        public readonly Transform Transform;
        /// <summary>Null for a kind that Hitpair has no shape for.</summary>
        public readonly ColliderReader Reader;

        public TrackedBody Body;
        public bool IsTrigger, IsUsedByEffector;
        /// <summary>Whether an overlap in the world is one of the collider itself.</summary>
        public bool IsExact;
        public int Layer;
        /// <summary>The layer overrides, with those of its body.</summary>
        public int IncludedLayers, ExcludedLayers, Priority;
        /// <summary>The layers whose messages its scripts hear.</summary>
        public int CallbackLayers = ~0;
        public long FoundInStep = -1;
        /// <summary>Whether it is in the list of the colliders that have a body in the world.</summary>
        public bool IsListed;

        private TransformTable.Entry _mover;
        private Bounds _bounds;
        private BodyRecord _described;

        protected TrackedCollider(Component collider, Receiver receiver)
        {
            (Collider, Receiver, Transform) = (collider, receiver, collider.transform);
            (Shape, Reader, _mover) = (this, ColliderReader.For(collider), new TransformTable.Entry(Transform));
        }

        /// <summary>False if it is destroyed or disabled.</summary>
        public abstract bool IsEnabled { get; }

        /// <summary>
        /// False if it is destroyed, disabled or inactive, or if its body has taken it out of physics.
        /// </summary>
        public bool IsOn => IsEnabled && Receiver.IsActive && IsSimulated;

        public bool HasOverrides => (IncludedLayers | ExcludedLayers) != 0;

        /// <summary>A box around it where physics has it.</summary>
        public abstract Bounds Bounds { get; }

        protected abstract bool IsSimulated { get; }

        private Takeover Takeover => Receiver.Takeover;

        private BodyFlags Flags =>
            (IsTrigger ? 0 : BodyFlags.Passive) | (Body == null || Body.IsStatic ? BodyFlags.Static : 0);

        /// <summary>Reads all but its shape and its layer. Returns its body, or null.</summary>
        public abstract Component ReadSettings();

        public abstract void Read(TrackedBody body);

        public virtual int ReadPriority() => 0;

        public abstract bool Ignores(TrackedCollider other);

        /// <summary>Asks Unity whether they overlap. It is needed only if one of them is not exact.</summary>
        public abstract bool Touches(TrackedCollider other);

        /// <summary>Calls a handler with this collider as its argument.</summary>
        public abstract void PassTo(Handler handler);

        /// <summary>Reads its shape, and returns whether the world must be told of it again.</summary>
        public bool ReadShape(int mask)
        {
            bool changed = _described.Mask != mask || _described.Layers != 1 << Layer || _described.Flags != Flags;
            _described.Mask = mask;
            if (Reader != null)
            {
                Reader.ReadShape();
                changed |= Reader.HasChanged;
                Reader.HasChanged = false;
                IsExact = Reader.Local.Shape != Hitpair.Shape.Box || Reader.Local.Radius == 0;
                return changed;
            }
            var before = _bounds;
            _bounds = Bounds;
            return changed || !Bits.Same(before, _bounds) || (Body != null && Body.HasOffset);
        }

        public void LeaveMovers() => Takeover.Colliders.Movers.Remove(_mover);

        /// <summary>Where its shape is in this step, without its body's offset.</summary>
        public Vector3 GatheredPosition() => Takeover.Colliders.Movers.LastPosition(_mover).ToVector3();

        /// <summary>Where a collider with a reader is in physics.</summary>
        public PlacedShape Place()
        {
            var placed = Reader.Local.Place(Transform, Takeover.Colliders.Plane);
            if (Body != null) placed.Position = (placed.Position.ToVector3() + Body.Offset).ToFloat3();
            return placed;
        }

        /// <summary>Its bounds with room for rounding, and for physics' own skin.</summary>
        public Bounds WideBounds()
        {
            const float Skin = 0.05f, Rounding = 1e-5f;
            var bounds = Reader == null ? _bounds : Bounds;
            var size =
                bounds.size + Vector3.one * (2 * Skin + Rounding * (bounds.center.magnitude + bounds.size.magnitude));
            // A script may have set its body's position since physics measured it.
            var offset = Body?.Offset ?? default;
            return new Bounds(bounds.center, size + 2 * Vector3.Max(offset, -offset));
        }

        protected internal override void Describe(ref BodyRecord record)
        {
            (_described.Layers, _described.Flags) = (1 << Layer, Flags);
            _described.Shape = Reader?.Local.Shape ?? Hitpair.Shape.Box;
            if (Reader != null)
            {
                _described.Placed = Place();
            }
            else
            {
                var bounds = WideBounds();
                _described.Placed.Position = Flattening.Point(Takeover.Colliders.Plane, bounds.center.ToFloat3());
                (_described.Placed.HalfExtents, _described.Placed.Rotation.W) = ((bounds.size / 2).ToFloat3(), 1);
            }
            record = _described;
        }

        protected internal override void OnApplied(bool startsPath)
        {
            if (Reader != null) Takeover.Colliders.Movers.Set(ref _mover, Transform, Id, Reader.Local);
        }
    }
}
