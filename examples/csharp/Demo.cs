using System;
using System.Diagnostics;
using System.Linq;

namespace Hitpair.Examples
{
    /// <summary>What `cargo xtask demo` runs. With --quick it checks the results over a few frames only.</summary>
    internal static class Demo
    {
        private static bool _quick;

        private static void Main(string[] arguments)
        {
            _quick = arguments.Contains("--quick");
            string runtime = Type.GetType("Mono.Runtime") != null ? "Mono" : ".NET";
            string times = _quick ? "of one cold frame, and mean nothing" : "means";
            Console.WriteLine($"Hitpair {HitpairLibrary.Version} on {runtime}. Times are {times}.");
            Lattice();
            Crowd();
            Shore();
        }

        private static void Lattice()
        {
            var positions =
                Enumerable.Range(0, 21 * 21 * 21).Select(i => new Vector3(i / 441, i / 21 % 21, i % 21)).ToArray();
            var radii = positions.Select(_ => 0.5f).ToArray();
            var hits = new int[positions.Length];
            using var finder = new HitpairFinder();
            var allPairs = new AllPairs(positions.Length);
            int found = 0, expected = 0;

            // A step of an eighth adds no rounding, so neighbours go on touching exactly.
            void Move()
            {
                for (int i = 0; i < positions.Length; i++) positions[i].X += 0.125f;
            }

            Console.WriteLine($"\nLattice: {positions.Length:N0} spheres of radius 0.5 that move as one");
            double plain = Time(7, () => expected = allPairs.Find(positions, radii, hits), Move);
            double tuned = Time(7, () => expected = allPairs.FindTuned(positions, radii, hits), Move);
            double hitpair = Time(500, () => found = Find(finder, positions, radii, hits), Move);
            Console.WriteLine($"  All-pairs C# loop  {plain,9:F3} ms  {expected:N0} pairs");
            Console.WriteLine($"  The same, tuned    {tuned,9:F3} ms");
            Console.Write($"  Hitpair            {hitpair,9:F3} ms  {found:N0} pairs, ");
            Console.WriteLine($"{plain / hitpair:F0}x and {tuned / hitpair:F0}x faster");
            Require(found == 26_460 && expected == found, "the lattice has 26,460 touching pairs");
        }

        private static void Crowd()
        {
            const float Side = 47.1f;
            var random = new Random(1);
            Vector3 Draw(float low, float high)
            {
                float Next() => low + (high - low) * (float)random.NextDouble();
                return new Vector3(Next(), Next(), Next());
            }
            var positions = Enumerable.Range(0, 100_000).Select(_ => Draw(0, Side)).ToArray();
            var velocities = positions.Select(_ => Draw(-0.11f, 0.11f)).ToArray();
            var radii = positions.Select(_ => 0.5f).ToArray();
            var hits = new int[positions.Length];
            using var finder = new HitpairFinder();
            int found = 0;
            void Move()
            {
                for (int i = 0; i < positions.Length; i++)
                {
                    var (p, v) = (positions[i], velocities[i]);
                    positions[i] =
                        new Vector3((p.X + v.X + Side) % Side, (p.Y + v.Y + Side) % Side, (p.Z + v.Z + Side) % Side);
                }
            }

            Console.WriteLine($"\nCrowd: {positions.Length:N0} moving spheres");
            double hitpair = Time(100, () => found = Find(finder, positions, radii, hits), Move);
            Console.WriteLine($"  Hitpair            {hitpair,9:F3} ms  {found:N0} pairs");
            if (_quick) return;
            Console.WriteLine("  (One frame of the C# loop takes about half a minute.)");
            int expected = 0;
            double plain = Time(1, () => expected = new AllPairs(positions.Length).FindTuned(positions, radii, hits));
            Console.WriteLine($"  All pairs, tuned   {plain,9:F0} ms  {expected:N0} pairs, in the last frame only");
            Require(found == expected, "both find the same pairs");
        }

        private static void Shore()
        {
            // A round island of radius 40 at the origin, in a field of 256 x 256 samples.
            var field = Enumerable.Range(0, 256 * 256).Select(i => Length(i % 256 - 128, i / 256 - 128) - 40).ToArray();
            using var sdf =
                HitpairSdf.FromDistances(new SampleGrid(field, 256, 256) { OriginX = -128, OriginZ = -128 });
            var boats =
                Enumerable.Range(0, 10_000).Select(i => new Vector3(30 + i % 100 * 0.9f, 0, 40 - i / 100)).ToArray();
            var (distances, normals) = (new float[boats.Length], new Vector3[boats.Length]);

            Console.WriteLine($"\nShore: distance and normal for {boats.Length:N0} boats");
            Console.WriteLine($"  Hitpair            {Time(200, () => sdf.Sample(boats, distances, normals)),9:F3} ms");
            Console.Write($"  The boat at (30, 40) is {distances[0]:F2} out; ");
            Console.WriteLine($"the sea is towards ({normals[0].X:F2}, {normals[0].Z:F2})");
            Require(Math.Abs(distances[0] - 10) < 0.01, "that boat is 10 from the shore");
        }

        /// <summary>A whole frame: the search, and a loop over its pairs.</summary>
        private static int Find(HitpairFinder finder, Vector3[] positions, float[] radii, int[] hits)
        {
            var pairs = finder.Find(positions, radii);
            foreach (Pair pair in pairs)
            {
                hits[pair.A]++;
                hits[pair.B]++;
            }
            return pairs.Count;
        }

        private static float Length(float x, float z) => (float)Math.Sqrt(x * x + z * z);

        private static double Time(int frames, Action frame, Action before = null)
        {
            var times = new double[_quick ? 1 : frames];
            for (int i = 0; i < times.Length; i++)
            {
                before?.Invoke();
                var watch = Stopwatch.StartNew();
                frame();
                times[i] = watch.Elapsed.TotalMilliseconds;
            }
            // The first frame also compiles the code.
            return times.Skip(times.Length > 1 ? 1 : 0).Average();
        }

        private static void Require(bool holds, string claim)
        {
            if (!holds) throw new InvalidOperationException($"It should hold that {claim}.");
        }
    }
}
