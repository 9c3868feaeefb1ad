using System;
using NUnit.Framework;

namespace Hitpair.Tests
{
    public static class TerrainTests
    {
        private static readonly Float3[] Row = { new Float3(0.5f, 3, 0.5f), new Float3(1.5f, 3, 0.5f) };

        /// <summary>Two cells along x at a height of 2, as tile 7. The second is a hole.</summary>
        private static HitpairTerrain Ledge()
        {
            var terrain = new HitpairTerrain();
            float[,] heights = { { 2, 2, 2 }, { 2, 2, 2 } };
            terrain.SetTile(7, new SampleGrid(heights) { SpacingX = 1, SpacingZ = 1 });
            terrain.SetHoles(7, new[,] { { true, false } });
            return terrain;
        }

        [Test]
        public static void Samples_casts_and_contacts_see_the_ground_its_holes_and_an_origin_shift()
        {
            using var terrain = Ledge();
            var (heights, normals, hits) = (new float[2], new Float3[2], new Hit[2]);
            terrain.Sample(Row, heights, normals);
            Assert.AreEqual((2f, float.NegativeInfinity, 1f, 0f), (heights[0], heights[1], normals[0].Y, normals[1].Y));
            var down = Queries.Rays(Row, Column.Repeat(new Float3(0, -1, 0)));
            Assert.AreEqual(1, terrain.Cast(down, hits));
            Assert.AreEqual((0, 7ul, 1f), (hits[0].Query, hits[0].UserData, hits[0].Distance));

            terrain.SetHoles(7, null);
            terrain.ShiftOrigin(new Float3(0, -5, 0));
            Assert.AreEqual(7f, terrain.Sample(1.5f, 0.5f).Height);
            Assert.AreEqual(2, terrain.Contacts(new Queries(new Bodies(Row, 0.25f)), hits));
            Assert.AreEqual((-4.25f, 7f, 1f), (hits[1].Distance, hits[1].Point.Y, hits[1].Normal.Y));
        }

        [Test]
        public static void Bad_arguments_are_named()
        {
            using var terrain = Ledge();
            StringAssert.Contains("surface has 1 x 2 cells, but the tile has 2 x 1",
                Assert.Throws<HitpairException>(() => terrain.SetHoles(7, new bool[2, 1])).Message);
            StringAssert.Contains("key is 8", Assert.Throws<HitpairException>(() => terrain.SetHoles(8, null)).Message);
            StringAssert.Contains("heights has 1 values",
                Assert.Throws<ArgumentException>(() => terrain.Sample(Row, new float[1])).Message);
        }

        [Test]
        public static void A_frame_of_questions_makes_no_garbage()
        {
            using var terrain = Ledge();
            var (heights, hits) = (new float[2], new Hit[2]);
            Garbage.AssertNoneWhenWarm(() =>
            {
                terrain.Sample(Row, heights);
                terrain.Cast(Queries.Rays(Row, Column.Repeat(new Float3(0, -1, 0)), 5f), hits);
                terrain.Contacts(new Queries(new Bodies(Row, 2f)), hits);
            });
        }
    }
}
