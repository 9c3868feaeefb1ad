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

        /// <summary>A geometry that is missing leaves a body that overlaps nothing.</summary>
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
}
