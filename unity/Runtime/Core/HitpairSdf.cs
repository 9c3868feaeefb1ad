using Hitpair.Native;

namespace Hitpair
{
    /// <summary>A field at one position.</summary>
    public readonly struct SdfSample
    {
        /// <summary>The distance to the shore, negative on land.</summary>
        public readonly float Distance;
        /// <summary>The unit gradient, which points out to sea, or zero where there is none. Its y is 0.</summary>
        public readonly Float3 Normal;
        /// <summary>Whether the position is beyond the grid. The distance is then a lower bound.</summary>
        public readonly bool Outside;

        internal SdfSample(float distance, Float3 normal, bool outside) =>
            (Distance, Normal, Outside) = (distance, normal, outside);
    }

    /// <summary>
    /// The distance to a shore over the XZ plane, in world units and negative on land. Any number of threads may
    /// sample it at once.
    /// </summary>
    public sealed unsafe class HitpairSdf : HitpairObject
    {
        private HitpairSdf(ulong handle) : base(handle)
        {
        }

        /// <summary>Copies distances that are already known.</summary>
        public static HitpairSdf FromDistances(in SampleGrid distances)
        {
            HitpairLibrary.EnsureLoaded();
            var pins = new Pins();
            try
            {
                var grid = distances.Bind(ref pins);
                ulong handle;
                HitpairLibrary.Check(NativeMethods.hitpair_sdf_from_distances(&grid, &handle));
                return new HitpairSdf(handle);
            }
            finally
            {
                pins.Dispose();
            }
        }

        /// <summary>Samples one position. A batch costs much less for each.</summary>
        public SdfSample Sample(float x, float z)
        {
            Float3 position = new Float3(x, 0, z), normal;
            var column = new NativeColumn { data = &position };
            float distance;
            byte outside;
            Check(NativeMethods.hitpair_sdf_sample(Handle, &column, 1, &distance, (float*)&normal, &outside));
            return new SdfSample(distance, normal, outside != 0);
        }

        /// <summary>Samples a batch into arrays of the same length.</summary>
        /// <param name="positions">An array of <c>Vector3</c> or the like. Their y is ignored.</param>
        /// <param name="distances">A <c>float[]</c> for the distances.</param>
        /// <param name="normals">If given, an array of <c>Vector3</c> or the like for the normals.</param>
        /// <param name="outside">If given, a <c>byte[]</c> that gets 1 for a position beyond the grid, else 0.</param>
        public void Sample(Column positions, Column distances, Column normals = default, Column outside = default)
        {
            var pins = new Pins();
            try
            {
                var at = pins.Bind(positions, Need.Float3, nameof(positions));
                var toDistances = (float*)pins.BindPacked(distances, Need.Float, nameof(distances));
                var toNormals = (float*)pins.BindPacked(normals, Need.Float3, nameof(normals));
                var toOutside = (byte*)pins.BindPacked(outside, Need.Byte, nameof(outside));
                Check(NativeMethods.hitpair_sdf_sample(Handle, &at, pins.Items, toDistances, toNormals, toOutside));
            }
            finally
            {
                pins.Dispose();
            }
        }

        private protected override int Destroy(ulong handle) => NativeMethods.hitpair_sdf_destroy(handle);
    }
}
