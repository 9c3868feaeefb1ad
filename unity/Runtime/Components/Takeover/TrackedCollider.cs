using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// One of the game's colliders, as the takeover last read it. One whose shape can be read is that shape in the
    /// world. Any other is its bounds there, and Unity is asked about each pair that those find.
    /// </summary>
    internal abstract class TrackedCollider : BodySource<TrackedCollider>
    {
        public readonly Component Collider;
        public readonly Receiver Receiver;
        public readonly Transform Transform;

        /// <summary>Null while the world has its bounds in place of its shape.</summary>
        public ColliderReader Reader;
        public TrackedBody Body;
        public bool IsTrigger, IsUsedByEffector;
        /// <summary>Whether an overlap in the world is one of the collider itself.</summary>
        public bool IsExact;
        /// <summary>It is only edges, and Box2D never pairs two shapes that have no area.</summary>
        public bool IsHollow;
        public int Layer;
        /// <summary>The layer overrides, with those of its body.</summary>
        public int IncludedLayers, ExcludedLayers, Priority;
        /// <summary>The layers whose messages its scripts hear.</summary>
        public int CallbackLayers = ~0;
        public long FoundInStep = -1;
        /// <summary>Whether it is in the list of the colliders that have a body in the world.</summary>
        public bool IsListed;

        private readonly ColliderReader _reader;
        private TransformTable.Entry _mover;
        private Bounds _bounds;
        private BodyRecord _described;

        protected TrackedCollider(Component collider, Receiver receiver)
        {
            (Collider, Receiver, Transform) = (collider, receiver, collider.transform);
            (Shape, _reader, _mover) = (this, ColliderReader.For(collider), new TransformTable.Entry(Transform));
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
            _reader?.ReadShape();
            var usable = _reader?.Local.Shape != Hitpair.Shape.Geometry || HasExactGeometry() ? _reader : null;
            changed |= usable != Reader;
            Reader = usable;
            IsExact = Reader != null && (Reader.Local.Shape != Hitpair.Shape.Box || Reader.Local.Radius == 0);
            if (Reader != null)
            {
                changed |= Reader.HasChanged;
                Reader.HasChanged = false;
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

        /// <summary>Gives its bounds room for rounding, and for physics' own skin.</summary>
        public Bounds Widen(Bounds bounds)
        {
            const float Skin = 0.05f, Rounding = 1e-5f;
            var size =
                bounds.size + Vector3.one * (2 * Skin + Rounding * (bounds.center.magnitude + bounds.size.magnitude));
            // A script may have set its body's position since physics measured it.
            var offset = Body?.Offset ?? default;
            return new Bounds(bounds.center, size + 2 * Vector3.Max(offset, -offset));
        }

        protected internal override void Describe(ref BodyRecord record)
        {
            (_described.Layers, _described.Flags) = (1 << Layer, Flags);
            _described.SetShape(Reader?.Local.Shape ?? Hitpair.Shape.Box, Reader?.GeometryId ?? default);
            if (Reader != null)
            {
                _described.Placed = Place();
            }
            else
            {
                var bounds = Widen(_bounds);
                _described.Placed.Position = Flattening.Point(Takeover.Colliders.Plane, bounds.center.ToFloat3());
                _described.Placed.HalfExtents = (bounds.size / 2).ToFloat3();
                _described.Placed.Rotation = new Rotation(0, 0, 0, 1);
            }
            record = _described;
        }

        protected internal override void OnApplied(bool startsPath)
        {
            if (Reader != null) Takeover.Colliders.Movers.Set(ref _mover, Transform, Id, Reader.Local);
            else LeaveMovers();
        }

        private bool HasExactGeometry()
        {
            if (_reader.GeometryId.Value == 0 || !_reader.Geometry.IsExact) return false;
            if (!(_reader.Geometry is OutlineSource outlines)) return true;
            IsHollow = outlines.FillRule == FillRule.None;
            // A stretched parent or a tilt skews a 2D collider, which a rotation and a scale cannot do.
            var matrix = Transform.localToWorldMatrix;
            Vector2 right = matrix.MultiplyVector(Vector3.right), up = matrix.MultiplyVector(Vector3.up);
            return Mathf.Abs(right.x * up.x + right.y * up.y) <= 1e-5f * right.magnitude * up.magnitude;
        }
    }
}
