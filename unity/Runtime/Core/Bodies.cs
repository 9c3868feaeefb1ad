using System;
using System.Runtime.CompilerServices;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>How a body behaves.</summary>
    [Flags]
    public enum BodyFlags : uint
    {
        None = 0,
        /// <summary>Never pairs with another static body. In a world it costs nothing while it rests.</summary>
        Static = NativeMethods.HITPAIR_BODY_STATIC,
        /// <summary>In a world, also enters whatever it passed through since the last step.</summary>
        Swept = NativeMethods.HITPAIR_BODY_SWEPT,
        /// <summary>Never pairs with another passive body, like a collider that is not a trigger.</summary>
        Passive = NativeMethods.HITPAIR_BODY_PASSIVE,
        /// <summary>
        /// With <see cref="Swept"/>, its path also turns, the shorter way round, as a swung blade's does.
        /// </summary>
        Turning = NativeMethods.HITPAIR_BODY_TURNING,
        /// <summary>
        /// Only senses: in <see cref="HitpairWorld.Move"/> it neither stops nor is stopped, and neither pushes nor is
        /// pushed. Any other body is solid there. Nothing else looks at this flag.
        /// </summary>
        Sensor = NativeMethods.HITPAIR_BODY_SENSOR,
    }

    /// <summary>The kind of a body's shape.</summary>
    public enum Shape : uint
    {
        /// <summary>Uses the radius.</summary>
        Sphere = NativeMethods.HITPAIR_SHAPE_SPHERE,
        /// <summary>Uses the radius, the rotation, and the y of the half extents as half its segment.</summary>
        Capsule = NativeMethods.HITPAIR_SHAPE_CAPSULE,
        /// <summary>Uses the half extents and the rotation.</summary>
        Box = NativeMethods.HITPAIR_SHAPE_BOX,
        /// <summary>Uses a <see cref="HitpairGeometry"/>, the scale and the rotation.</summary>
        Geometry = NativeMethods.HITPAIR_SHAPE_GEOMETRY,
    }

    /// <summary>
    /// A batch of bodies, as columns. A whole body needs a position and the sizes that its shape uses.
    /// </summary>
    public struct Bodies
    {
        /// <summary>Uses only this many items of each column. Without it, all must have the same length.</summary>
        public int? Count;
        /// <summary>Centres.</summary>
        public Column Positions;
        /// <summary>Radii of spheres and capsules.</summary>
        public Column Radii;
        /// <summary>The 32 bits that each body is on. Without it: 1.</summary>
        public Column Layers;
        /// <summary>The 32 bits that each body meets. Without it: all.</summary>
        public Column Masks;
        /// <summary><see cref="BodyFlags"/>. Without it: none.</summary>
        public Column Flags;
        /// <summary><see cref="Shape"/> values. Without it: spheres.</summary>
        public Column Shapes;
        /// <summary>Half sizes of boxes. For a capsule, y is half its segment, along its local y.</summary>
        public Column HalfExtents;
        /// <summary>Quaternions as x, y, z, w, of any length but zero. Without it: no rotation.</summary>
        public Column Rotations;
        /// <summary>In place of rotations, for a 2D game: degrees from x towards y, as a Rigidbody2D has.</summary>
        public Column Angles;
        /// <summary>64-bit numbers. Bodies with the same owner never pair. 0, and the default, is no owner.</summary>
        public Column Owners;
        /// <summary>64-bit numbers that a world hands back with events and hits. Without it: 0.</summary>
        public Column UserData;
        /// <summary><see cref="GeometryId"/> values, or on the main thread one <see cref="HitpairGeometry"/>.</summary>
        public Column Geometries;
        /// <summary>Scales of geometries along their own axes, which may be negative or 0. Without it: 1.</summary>
        public Column Scales;

        /// <summary>One sphere for each position.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Bodies(Column positions, Column radii) : this()
        {
            Positions = positions;
            Radii = radii;
        }

        /// <summary>Binds the columns to the batch that <paramref name="pins"/> has begun.</summary>
        internal readonly unsafe void Bind(ref Pins pins, NativeBodies* native)
        {
            native->struct_size = (uint)sizeof(NativeBodies);
            pins.Bind(Positions, Need.Float3, nameof(Positions), &native->positions);
            pins.Bind(Radii, Need.Float, nameof(Radii), &native->radii);
            pins.Bind(Layers, Need.Int32, nameof(Layers), &native->layers);
            pins.Bind(Masks, Need.Int32, nameof(Masks), &native->masks);
            pins.Bind(Flags, Need.BodyFlags, nameof(Flags), &native->flags);
            pins.Bind(Shapes, Need.Shape, nameof(Shapes), &native->shapes);
            pins.Bind(HalfExtents, Need.Float3, nameof(HalfExtents), &native->half_extents);
            pins.Bind(Rotations, Need.Float4, nameof(Rotations), &native->rotations);
            pins.BindAngles(Angles, nameof(Angles), &native->rotations);
            pins.Bind(Owners, Need.Int64, nameof(Owners), &native->owners);
            pins.Bind(UserData, Need.Int64, nameof(UserData), &native->user_data);
            pins.Bind(Geometries, Need.Int64, nameof(Geometries), &native->geometries);
            pins.Bind(Scales, Need.Float3, nameof(Scales), &native->scales);
            native->count = pins.Items;
        }

        /// <summary>Binds the columns as a batch of their own, in which every body needs a position.</summary>
        internal readonly unsafe void BindWhole(ref Pins pins, NativeBodies* native)
        {
            pins.Require(Positions, nameof(Positions));
            pins.Begin(Count);
            Bind(ref pins, native);
        }
    }
}
