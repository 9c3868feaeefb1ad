using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Hitpair.Examples
{
    /// <summary>
    /// Plays the sample for a long time, prints its memory, and checks that every Enter has its Exit.
    /// </summary>
    internal sealed class Soak
    {
        private const int Reports = 10;

        /// <summary>Each listener and the other shape, by their numbers, from its Enter until its Exit.</summary>
        private readonly HashSet<long> _open = new HashSet<long>();
        private readonly Dictionary<HitpairShape, int> _numbers = new Dictionary<HitpairShape, int>();
        private long _enters, _exits, _outOfTurn;

        /// <summary>Returns whether the Enters and Exits matched.</summary>
        public bool Run(int steps)
        {
            foreach (var shape in Resources.FindObjectsOfTypeAll<HitpairShape>())
            {
                _numbers.Add(shape, _numbers.Count);
                shape.Entered += overlap => Count(ref _enters, _open.Add(Key(overlap)));
                shape.Exited += overlap => Count(ref _exits, _open.Remove(Key(overlap)));
            }
            Console.WriteLine("| Steps | Enters | Managed heap, kB | Native heap, kB |\n|--:|--:|--:|--:|");
            for (int step = 1; step <= steps; step++)
            {
                Headless.Frame();
                HitpairTriggers.Step();
                // The stand-in keeps every label that the sample draws.
                Headless.Output.Clear();
                if (step % Math.Max(1, steps / Reports) != 0) continue;
                long managed = GC.GetTotalMemory(forceFullCollection: true);
                Console.WriteLine($"| {step:N0} | {_enters:N0} | {managed / 1000:N0} | {NativeKilobytes()} |");
            }
            // A pooled object hears its Exits once it is active again, and a disabled shape leaves every overlap.
            foreach (var shape in _numbers.Keys) shape.gameObject.SetActive(true);
            foreach (var shape in _numbers.Keys) shape.enabled = false;
            HitpairTriggers.Step();
            Console.WriteLine(
                $"\n{_enters:N0} Enters and {_exits:N0} Exits, of which {_outOfTurn:N0} came out of turn.");
            return _enters > 0 && _open.Count == 0 && _outOfTurn == 0;
        }

        private long Key(HitpairOverlap overlap) => (long)_numbers[overlap.Self] << 32 | (uint)_numbers[overlap.Other];

        private void Count(ref long total, bool isInTurn)
        {
            total++;
            if (!isInTurn) _outOfTurn++;
        }

        /// <summary>All that the process holds from the C library's allocator, which Hitpair's library uses.</summary>
        private static unsafe string NativeKilobytes()
        {
            if (!RuntimeInformation.IsOSPlatform(OSPlatform.Linux)) return "known only on Linux";
            var heap = mallinfo2();
            return $"{(heap.Sizes[Heap.Mapped] + heap.Sizes[Heap.InUse]) / 1000:N0}";
        }

        [DllImport("libc"), DefaultDllImportSearchPaths(DllImportSearchPath.SafeDirectories)]
        private static extern Heap mallinfo2();

        private unsafe struct Heap
        {
            public const int Mapped = 4, InUse = 7;

            public fixed long Sizes[10];
        }
    }
}
