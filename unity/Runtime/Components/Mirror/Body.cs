using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>A whole body, as the library takes it.</summary>
    internal struct BodyRecord
    {
        private const int UserDataOffset = 8, PlacedOffset = 16;
        private const int ShapeOffset = 60, LayersOffset = 64, MaskOffset = 68, FlagsOffset = 72, GeometryOffset = 80;

        public long Owner;
        public long UserData;
        public PlacedShape Placed;
        public Shape Shape;
        public int Layers;
        public int Mask;
        public BodyFlags Flags;
        public int Unused;
        public GeometryId Geometry;

        public static Bodies Columns(BodyRecord[] records, int count)
        {
            var bodies = PlainColumns(records, count);
            bool hasGeometry = false;
            for (int i = 0; i < count; i++) hasGeometry |= records[i].Shape == Shape.Geometry;
            if (hasGeometry)
            {
                (bodies.Geometries, bodies.Scales) = (Column.Field(records, GeometryOffset), bodies.HalfExtents);
            }
            return bodies;
        }

        /// <summary>A geometry that has gone since it was last checked leaves a body that overlaps nothing.</summary>
        public void SetShape(Shape shape, GeometryId geometry)
        {
            (Shape, Geometry) = (shape, geometry);
            if (shape == Shape.Geometry && geometry.Value == 0) (Shape, Placed.Radius) = (Shape.Sphere, float.NaN);
        }

        private static Bodies PlainColumns(BodyRecord[] records, int count) => new Bodies
        {
            Count = count,
            Positions = Column.Field(records, PlacedOffset),
            Radii = Column.Field(records, PlacedOffset + PlacedShape.RadiusOffset),
            HalfExtents = Column.Field(records, PlacedOffset + PlacedShape.HalfExtentsOffset),
            Rotations = Column.Field(records, PlacedOffset + PlacedShape.RotationOffset),
            Shapes = Column.Field(records, ShapeOffset),
            Layers = Column.Field(records, LayersOffset),
            Masks = Column.Field(records, MaskOffset),
            Flags = Column.Field(records, FlagsOffset),
            Owners = Column.Field(records, 0),
            UserData = Column.Field(records, UserDataOffset),
        };
    }

    /// <summary>
    /// One body of the world, in the slot that it has as its user data. A shape gets a new one each time that it joins.
    /// The old one stays in its slot until its Exits have been delivered.
    /// </summary>
    /// <typeparam name="T">What listeners are shown for a shape.</typeparam>
    internal struct Body<T> where T : class
    {
        public T Shape;
        /// <summary>Who hears of its overlaps: those on the shape, and those on its owner if it has one.</summary>
        public ListenerSet<T> OwnListeners, OwnersListeners;
        /// <summary>False once its shape has left.</summary>
        public bool IsPresent;
        /// <summary>All that its listeners have ever wanted. It saves a look at them for the other events.</summary>
        public Interest Interest;
        public bool OncePerOwner;
        /// <summary>Its owner's number or, without one, a negative number of its own.</summary>
        public int Party;
    }

    /// <summary>The rest of what is known of a body. Events do not need it, so it is kept out of their way.</summary>
    internal struct BodyOrigin<T> where T : class
    {
        public BodySource<T> Source;
        public BodyId Id;
        /// <summary>How many steps had begun when it was added.</summary>
        public long AddedAfter;
        /// <summary>Where it is among the slots of its owner's listeners.</summary>
        public int PlaceInOwner;
        /// <summary>How many of its overlaps in the world had their Enter dropped on both sides.</summary>
        public int UnheardEnters;
    }

    /// <summary>A shape as a <see cref="BodyRegistry{T}"/> knows it. It lasts while the shape is off and on.</summary>
    internal abstract class BodySource<T> where T : class
    {
        public T Shape;

        // What its next body gets. These change only while it is not present.
        public ListenerSet<T> OwnListeners, OwnersListeners;
        /// <summary>Above 0 if it has an owner.</summary>
        public int Owner;
        public bool OncePerOwner;

        /// <summary>Its body, which is the default before the first flush and after it leaves.</summary>
        public BodyId Id;
        /// <summary>The body that it had in the last step, if it has left since.</summary>
        public BodyId FormerId;
        internal int Slot, FormerSlot;
        internal bool IsPresent, IsDirty;
        /// <summary>It has no path yet, so a move is not swept.</summary>
        internal bool IsNew;
        /// <summary>Those that it never pairs with, whatever bodies the two have. It may be null.</summary>
        internal HashSet<BodySource<T>> Ignored;

        /// <summary>The body whose overlaps are the shape's as of the last step, or the default.</summary>
        public BodyId SteppedId => FormerId != default ? FormerId : Id;

        internal int SteppedSlot => FormerId != default ? FormerSlot : Slot;

        /// <summary>Says what the body is now.</summary>
        protected internal abstract void Describe(ref BodyRecord record);

        /// <summary>The world now has the body as it was described.</summary>
        /// <param name="startsPath">It was added or teleported.</param>
        protected internal abstract void OnApplied(bool startsPath);
    }
}
