using System;
using Hitpair.Native;

namespace Hitpair
{
    // Queries that each get places and a count of their own, so that none takes another's room. The hits of query i
    // start at hits[i * maxHits], and counts[i] is how many it has. A count above maxHits shows that it was cut short.
    public sealed unsafe partial class HitpairWorld
    {
        /// <summary>Finds the bodies that each query's shape overlaps, by id.</summary>
        public void Overlap(in Queries queries, int maxHits, Hit[] hits, int[] counts) =>
            AskEach(QueryKind.Overlap, queries, Arguments.NotNegative(maxHits, nameof(maxHits)), hits, counts);

        /// <summary>Finds the first body in the way of each query's shape. Each has one place.</summary>
        public void Cast(in Queries queries, Hit[] hits, int[] counts) =>
            AskEach(QueryKind.Cast, queries, 1, hits, counts);

        /// <summary>Finds the bodies in the way of each query's shape, by distance.</summary>
        public void CastAll(in Queries queries, int maxHits, Hit[] hits, int[] counts) =>
            AskEach(QueryKind.CastAll, queries, Arguments.NotNegative(maxHits, nameof(maxHits)), hits, counts);

        /// <summary>Finds the k bodies that are nearest to each query's position. Each has k places.</summary>
        public void Nearest(in Queries queries, int k, Hit[] hits, int[] counts) =>
            AskEach(QueryKind.Nearest, queries, Arguments.NotNegative(k, nameof(k)), hits, counts);

        /// <summary>
        /// Lists each query's neighbours by their user data, so give each body its index in your arrays as that. Those
        /// of query i are the indices from <c>offsets[i]</c> up to <c>offsets[i + 1]</c>. Leave walls out by the mask:
        /// it is an error to list a 0 that could stand for several bodies.
        /// </summary>
        /// <param name="queries">One finds the body that it stands for too, unless both have the same owner.</param>
        /// <param name="offsets">It needs one more place than there are queries.</param>
        /// <param name="indices">If it is too short, the last lists are cut.</param>
        /// <param name="k">
        /// How many of the nearest bodies to list. With 0, it lists those that the shape overlaps.
        /// </param>
        /// <returns>The number of neighbours, of which as many are listed as fit.</returns>
        public int Neighbours(in Queries queries, int[] offsets, int[] indices, int k = 0)
        {
            var pins = new Pins { Takes2D = true };
            try
            {
                QueryBlock native;
                queries.Bind(ref pins, &native);
                RequireRoom(offsets, pins.Items + 1L, nameof(offsets));
                RequireRoom(indices, 0, nameof(indices));
                fixed (int* starts = offsets, first = indices)
                {
                    uint most = Arguments.NotNegative(k, nameof(k));
                    Check(RawQuery.Neighbours(
                        Handle, &native.Queries, most, starts, first, indices.Length, out int total));
                    return total;
                }
            }
            finally
            {
                pins.Dispose();
            }
        }

        private static void RequireRoom(Array array, long needed, string name)
        {
            if (array == null) throw new ArgumentNullException(name);
            if (array.Length >= needed) return;
            throw new ArgumentException(
                $"{name} has room for only {array.Length}, but the batch needs {needed}.", name);
        }

        private void AskEach(QueryKind kind, in Queries queries, uint maxHits, Hit[] hits, int[] counts)
        {
            var pins = new Pins { Takes2D = true };
            try
            {
                QueryBlock native;
                queries.Bind(ref pins, &native);
                RequireRoom(hits, (long)pins.Items * maxHits, nameof(hits));
                RequireRoom(counts, pins.Items, nameof(counts));
                fixed (Hit* first = hits)
                fixed (int* numbers = counts)
                {
                    Check(NativeMethods.hitpair_world_ask_each(
                        Handle, (uint)kind, &native.Queries, 0, maxHits, (NativeHit*)first, (uint*)numbers));
                }
            }
            finally
            {
                pins.Dispose();
            }
        }
    }
}
