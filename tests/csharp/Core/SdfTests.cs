using System;
using NUnit.Framework;

namespace Hitpair.Tests
{
    public static class SdfTests
    {
        // A straight shore at x = 11, with the sea towards +x.
        private static HitpairSdf Shore() => HitpairSdf.FromDistances(
            new SampleGrid(new float[] { -1, 1, 3, -1, 1, 3 }, 3, 2) { OriginX = 10, SpacingX = 2, SpacingZ = 5 });

        [Test]
        public static void A_batch_and_a_single_sample_give_distance_normal_and_outside()
        {
            using var sdf = Shore();
            var positions = new[] { new Float3(10.5f, 99, 1), new Float3(15, 0, 1) };
            var (distances, normals, outside) = (new float[2], new Float3[2], new byte[2]);
            Garbage.AssertNoneWhenWarm(() => sdf.Sample(positions, distances, normals, outside));
            CollectionAssert.AreEqual(new[] { -0.5f, 2f }, distances);
            Assert.AreEqual(new Float3(1, 0, 0), normals[0]);
            CollectionAssert.AreEqual(new byte[] { 0, 1 }, outside);
            var sample = sdf.Sample(13, 5);
            Assert.AreEqual((2f, new Float3(1, 0, 0), false), (sample.Distance, sample.Normal, sample.Outside));
        }

        [Test]
        public static void A_rectangular_array_is_indexed_z_then_x()
        {
            using var sdf = HitpairSdf.FromDistances(new SampleGrid(new float[,] { { 0, 1, 2 }, { 10, 11, 12 } }));
            Assert.AreEqual(12f, sdf.Sample(2, 1).Distance);
        }

        [Test]
        public static void Arrays_that_do_not_fit_are_refused()
        {
            using var sdf = Shore();
            Assert.Throws<ArgumentException>(() => sdf.Sample(new Float3[3], new float[2]));
            Assert.Throws<ArgumentException>(() => sdf.Sample(new Float3[3], Column.Repeat(0f)));
            Assert.Throws<ArgumentException>(() => sdf.Sample(new Float3[3], new float[3], new Float3[2]));
            Assert.Throws<ArgumentException>(() => HitpairSdf.FromDistances(new SampleGrid(new float[5], 3, 2)));
            var error = Assert.Throws<HitpairException>(
                () => HitpairSdf.FromDistances(new SampleGrid(new[] { 0, float.NaN }, 2, 1)));
            StringAssert.Contains("column 1, row 0", error.Message);
        }
    }
}
