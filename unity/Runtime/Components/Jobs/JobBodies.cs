using System;
using Hitpair.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;

namespace Hitpair
{
    /// <summary>
    /// <see cref="Bodies"/> for use inside a job: it holds no managed object. Make it in <c>Execute</c> from the job's
    /// own arrays, which must be of one length, and pass it on at once.
    /// </summary>
    public unsafe struct JobBodies
    {
        internal NativeBodies Native;
        /// <summary>An array was of the wrong length or element size, which the call that takes this reports.</summary>
        internal bool Mismatched;

        /// <summary>A batch with no columns yet.</summary>
        public JobBodies(int count) : this()
        {
            Native.struct_size = (uint)sizeof(NativeBodies);
            Native.count = (uint)count;
            Mismatched = count < 0;
        }

        /// <summary>Points, or a change of positions.</summary>
        public static JobBodies At<T>(NativeArray<T> positions) where T : unmanaged
        {
            var bodies = new JobBodies(positions.Length);
            bodies.Native.positions = bodies.Bind(positions, 12);
            return bodies;
        }

        public static JobBodies Spheres<T>(NativeArray<T> positions, NativeArray<float> radii) where T : unmanaged =>
            At(positions).WithRadii(radii);

        public readonly JobBodies WithRadii(NativeArray<float> radii)
        {
            var bodies = this;
            bodies.Native.radii = bodies.Bind(radii, 4);
            return bodies;
        }

        public readonly JobBodies WithLayers(NativeArray<uint> layers)
        {
            var bodies = this;
            bodies.Native.layers = bodies.Bind(layers, 4);
            return bodies;
        }

        public readonly JobBodies WithMasks(NativeArray<uint> masks)
        {
            var bodies = this;
            bodies.Native.masks = bodies.Bind(masks, 4);
            return bodies;
        }

        public readonly JobBodies WithFlags(NativeArray<BodyFlags> flags)
        {
            var bodies = this;
            bodies.Native.flags = bodies.Bind(flags, 4);
            return bodies;
        }

        public readonly JobBodies WithShapes<T>(NativeArray<Shape> shapes, NativeArray<T> halfExtents)
            where T : unmanaged
        {
            var bodies = this;
            bodies.Native.shapes = bodies.Bind(shapes, 4);
            bodies.Native.half_extents = bodies.Bind(halfExtents, 12);
            return bodies;
        }

        /// <summary>For bodies whose shape is <see cref="Shape.Geometry"/>.</summary>
        public readonly JobBodies WithGeometries<T>(NativeArray<GeometryId> geometries, NativeArray<T> scales)
            where T : unmanaged
        {
            var bodies = this;
            bodies.Native.geometries = bodies.Bind(geometries, 8);
            bodies.Native.scales = bodies.Bind(scales, 12);
            return bodies;
        }

        public readonly JobBodies WithRotations<T>(NativeArray<T> rotations) where T : unmanaged
        {
            var bodies = this;
            bodies.Native.rotations = bodies.Bind(rotations, 16);
            return bodies;
        }

        public readonly JobBodies WithOwners(NativeArray<ulong> owners)
        {
            var bodies = this;
            bodies.Native.owners = bodies.Bind(owners, 8);
            return bodies;
        }

        public readonly JobBodies WithUserData(NativeArray<ulong> userData)
        {
            var bodies = this;
            bodies.Native.user_data = bodies.Bind(userData, 8);
            return bodies;
        }

        /// <summary>A vector may be padded to 16 bytes. Anything larger is not a vector of floats.</summary>
        internal NativeColumn Bind<T>(NativeArray<T> array, int size) where T : unmanaged
        {
            Mismatched |= array.Length != Native.count || sizeof(T) < size || sizeof(T) > 16;
            return new NativeColumn { data = array.GetUnsafeReadOnlyPtr(), stride = (UIntPtr)(uint)sizeof(T) };
        }

        /// <summary>Whether the batch is mismatched in itself, or has not one body for each of the items.</summary>
        internal readonly bool Differs<T>(NativeArray<T> items) where T : unmanaged =>
            Mismatched || items.Length != Native.count;

        internal HitpairStatus Cast<T>(
            ulong handle, QueryKind kind, NativeArray<T> directions, float maxDistance, CastStart start,
            NativeArray<Hit> hits, out int total) where T : unmanaged
        {
            var queries = new NativeQueries { directions = Bind(directions, 12), flags = RawQuery.Flags(start) };
            return Ask(handle, kind, queries, maxDistance, 0, hits, out total);
        }

        /// <summary>Makes one query for each of these bodies.</summary>
        internal readonly HitpairStatus Ask(
            ulong handle, QueryKind kind, NativeQueries queries, float maxDistance, int k, NativeArray<Hit> hits,
            out int total)
        {
            total = 0;
            if (Mismatched) return HitpairStatus.MismatchedArrays;
            var shapes = Native;
            queries.struct_size = (uint)sizeof(NativeQueries);
            queries.shapes = &shapes;
            queries.max_distances = new NativeColumn { data = &maxDistance, stride = (UIntPtr)(void*)-1 };
            return (HitpairStatus)RawQuery.Ask(
                handle, kind, &queries, k, (Hit*)hits.GetUnsafePtr(), hits.Length, out total);
        }
    }
}
