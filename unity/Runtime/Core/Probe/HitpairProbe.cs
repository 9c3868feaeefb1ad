using System;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>
    /// Tells a character whether to step, vault or climb. <see cref="Run"/> casts against Hitpair's world and terrain.
    /// For any other physics, call <see cref="Begin"/>, and <see cref="Answer"/> the casts until there are none.
    /// </summary>
    public sealed unsafe class HitpairProbe : HitpairObject
    {
        private readonly ResultBuffer<ProbeCast> _casts = new ResultBuffer<ProbeCast>(
            (probe, _, casts, room, total) =>
                NativeMethods.hitpair_probe_casts(probe, (NativeProbeCast*)casts, room, total));

        public HitpairProbe(in ProbeOptions options = default) : base(Create(options))
        {
        }

        /// <summary>The result of the last update. It is an error if that is not done.</summary>
        public Traversal Result
        {
            get
            {
                var result = new NativeTraversal { struct_size = (uint)sizeof(NativeTraversal) };
                Check(NativeMethods.hitpair_probe_result(Handle, &result));
                return *(Traversal*)&result;
            }
        }

        /// <summary>Starts an update, in place of any that is under way.</summary>
        /// <param name="feet">The lowest point of the character's capsule.</param>
        /// <param name="direction">It has any length, and its y is ignored.</param>
        /// <returns>The casts of the first round.</returns>
        public Results<ProbeCast> Begin(Float3 feet, Float3 direction)
        {
            Check(NativeMethods.hitpair_probe_begin(Handle, &feet.X, &direction.X));
            return Casts();
        }

        /// <summary>The casts of the round that is waiting.</summary>
        public Results<ProbeCast> Casts() => _casts.Read(this);

        /// <summary>Takes a hit or a miss for each cast that is waiting, from the start of an array.</summary>
        /// <returns>The casts of the next round. There are none once the update is done.</returns>
        public Results<ProbeCast> Answer(ProbeHit[] hits, int count)
        {
            if (hits == null) throw new ArgumentNullException(nameof(hits));
            if ((uint)count > hits.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(count), count, $"hits has {hits.Length} values.");
            }
            fixed (ProbeHit* first = hits)
            {
                Check(NativeMethods.hitpair_probe_answer(Handle, (NativeProbeHit*)first, (uint)count));
            }
            return Casts();
        }

        /// <summary>
        /// Does a whole update against a world and a terrain, either of which may be null. The terrain is solid, and so
        /// are the bodies that are on a layer in the mask and do not have the owner.
        /// </summary>
        public Traversal Run(
            Float3 feet, Float3 direction, HitpairWorld world, HitpairTerrain terrain = null,
            uint mask = uint.MaxValue, ulong owner = 0)
        {
            Check(NativeMethods.hitpair_probe_run(
                Handle, &feet.X, &direction.X, world?.Handle ?? 0, terrain?.Handle ?? 0, mask, owner));
            GC.KeepAlive(world);
            GC.KeepAlive(terrain);
            return Result;
        }

        /// <summary>Copies every cast of this update that has been answered, and its hit, for drawing.</summary>
        /// <returns>The number of casts, of which as many are written as fit in both arrays.</returns>
        public int Trace(ProbeCast[] casts, ProbeHit[] hits)
        {
            if (casts == null) throw new ArgumentNullException(nameof(casts));
            if (hits == null) throw new ArgumentNullException(nameof(hits));
            uint room = (uint)Math.Min(casts.Length, hits.Length), total;
            fixed (void* toCasts = casts, toHits = hits)
            {
                Check(NativeMethods.hitpair_probe_trace(
                    Handle, (NativeProbeCast*)toCasts, (NativeProbeHit*)toHits, room, &total));
            }
            return (int)total;
        }

        /// <summary>Subtracts a point from the result, the trace and the casts that are waiting.</summary>
        public void ShiftOrigin(Float3 newOrigin) =>
            Check(NativeMethods.hitpair_probe_shift_origin(Handle, newOrigin.X, newOrigin.Y, newOrigin.Z));

        private protected override int Destroy(ulong handle) => NativeMethods.hitpair_probe_destroy(handle);

        private static ulong Create(in ProbeOptions options)
        {
            HitpairLibrary.EnsureLoaded();
            var native = options.ToNative();
            ulong handle;
            HitpairLibrary.Check(NativeMethods.hitpair_probe_create(&native, &handle));
            return handle;
        }
    }
}
