using static Hitpair.Floats;

namespace Hitpair
{
    /// <summary>The family of Unity's colliders whose rules for scaling and turning a shape follows.</summary>
    internal enum ColliderFamily
    {
        Solid,
        /// <summary>It stays upright. Only its centre turns with its transform.</summary>
        CharacterController,
        /// <summary>A Collider2D, which ignores its z scale.</summary>
        Flat,
        /// <summary>It takes only a position from its transform.</summary>
        Terrain,
    }

    /// <summary>A shape as Unity's colliders describe it, and Unity's rules for placing one in the world.</summary>
    /// <remarks>Burst may compile <see cref="Place"/>, so that uses nothing managed, and no tuples.</remarks>
    internal struct LocalShape
    {
        public Shape Shape;
        public ColliderFamily Family;
        public Float3 Center;
        public Float3 Size;
        /// <summary>For a box, a border that is added in x and y after scaling, as a 2D box's edge radius is.</summary>
        public float Radius;
        /// <summary>A capsule's length with its caps, and its axis: 0 for x, 1 for y, 2 for z.</summary>
        public float Height;
        public int Direction;
        /// <summary>Its path turns, so that even a sphere needs a rotation.</summary>
        public bool Turns;

        public static LocalShape Sphere(Float3 center, float radius) =>
            new LocalShape { Shape = Shape.Sphere, Center = center, Radius = radius };

        public static LocalShape Capsule(Float3 center, float radius, float height, int direction) =>
            new LocalShape
            {
                Shape = Shape.Capsule,
                Center = center,
                Radius = radius,
                Height = height,
                Direction = direction,
            };

        public static LocalShape Box(Float3 center, Float3 size) =>
            new LocalShape { Shape = Shape.Box, Center = center, Size = size };

        public static LocalShape Geometry(Float3 center, ColliderFamily family = ColliderFamily.Solid) =>
            new LocalShape { Shape = Shape.Geometry, Center = center, Family = family };

        /// <summary>It sets only what the shape uses, which for most spheres is the position and the radius.</summary>
        public readonly void Place(in Placement at, in Rotation rotation, TriggerPlane plane, ref PlacedShape placed)
        {
            placed.Position.X = at.Position.X;
            placed.Position.Y = at.Position.Y;
            placed.Position.Z = at.Position.Z;
            if (Center.X != 0 || Center.Y != 0 || Center.Z != 0) at.TransformPoint(Center, out placed.Position);
            if (plane == TriggerPlane.XY) placed.Position.Z = 0;
            if (plane == TriggerPlane.XZ) placed.Position.Y = 0;
            if (Shape == Shape.Geometry)
            {
                PlaceGeometry(at, rotation, plane, ref placed);
                return;
            }
            at.GetScale(rotation, out float x, out float y, out float z);
            if (x < 0) x = -x;
            if (y < 0) y = -y;
            if (z < 0) z = -z;
            // A sprite's z scale is often left at 1, and must not make it larger than it looks.
            if (Shape != Shape.Box && (plane == TriggerPlane.XY || Family == ColliderFamily.Flat)) z = 0;
            if (Shape != Shape.Sphere)
            {
                PlaceTurned(new Float3(x, y, z), rotation, plane, ref placed);
                return;
            }
            if (y > x) x = y;
            if (z > x) x = z;
            placed.Radius = Radius < 0 ? -Radius * x : Radius * x;
            if (!Turns) return;
            placed.Rotation = rotation;
            if (plane != TriggerPlane.None) Flattening.Box(plane, ref placed);
        }

        private readonly void PlaceGeometry(
            in Placement at, in Rotation rotation, TriggerPlane plane, ref PlacedShape placed)
        {
            if (Family == ColliderFamily.Terrain)
            {
                placed.Rotation = new Rotation(0, 0, 0, 1);
                placed.HalfExtents = Flattening.Point(plane, new Float3(1, 1, 1));
                return;
            }
            placed.Rotation = rotation;
            if (plane != TriggerPlane.None) Flattening.Geometry(plane, at, Family == ColliderFamily.Flat, ref placed);
            else at.GetScale(rotation, out placed.HalfExtents.X, out placed.HalfExtents.Y, out placed.HalfExtents.Z);
        }

        private readonly void PlaceTurned(
            Float3 scale, in Rotation rotation, TriggerPlane plane, ref PlacedShape placed)
        {
            placed.Rotation = Family == ColliderFamily.CharacterController ? new Rotation(0, 0, 0, 1) : rotation;
            placed.HalfExtents.X = placed.HalfExtents.Z = placed.Radius = 0;
            if (Shape == Shape.Box) PlaceBox(scale, plane, ref placed);
            else PlaceCapsule(scale, plane, ref placed);
        }

        private readonly void PlaceBox(in Float3 scale, TriggerPlane plane, ref PlacedShape placed)
        {
            placed.HalfExtents.X = 0.5f * Abs(Size.X) * scale.X + Radius;
            placed.HalfExtents.Y = 0.5f * Abs(Size.Y) * scale.Y + Radius;
            placed.HalfExtents.Z = 0.5f * Abs(Size.Z) * scale.Z;
            if (plane != TriggerPlane.None) Flattening.Box(plane, ref placed);
        }

        private readonly void PlaceCapsule(in Float3 scale, TriggerPlane plane, ref PlacedShape placed)
        {
            float along = Direction == 0 ? scale.X : Direction == 1 ? scale.Y : scale.Z;
            float across = Max(Direction == 0 ? scale.Y : scale.X, Direction == 2 ? scale.Y : scale.Z);
            placed.Radius = Abs(Radius) * across;
            placed.HalfExtents.Y = Max(0, 0.5f * Abs(Height) * along - placed.Radius);
            // The library's capsule lies along y. The others are a quarter turn away, which needs no normalising there.
            var q = placed.Rotation;
            if (plane != TriggerPlane.None) Flattening.Capsule(plane, q.Axis(Direction), ref placed);
            else if (Direction == 0) placed.Rotation = new Rotation(q.X + q.Y, q.Y - q.X, q.Z + q.W, q.W - q.Z);
            else if (Direction == 2) placed.Rotation = new Rotation(q.X + q.W, q.Y + q.Z, q.Z - q.Y, q.W - q.X);
        }
    }
}
