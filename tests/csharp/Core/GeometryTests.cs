using System;
using NUnit.Framework;

namespace Hitpair.Tests
{
    public static class SharedGeometryTests
    {
        private static readonly float[] Floor = { -9, 0, -9, 0, 0, 9, 9, 0, -9 };

        [Test]
        public static void A_body_keeps_its_geometry_and_blocks_the_line_of_sight()
        {
            using var world = new HitpairWorld();
            var mesh = HitpairGeometry.FromTriangles(Floor, new[] { 0, 1, 2 });
            var level = new Bodies { Positions = new float[3], Shapes = Shape.Geometry, Geometries = mesh };
            world.Add(level, new BodyId[1]);
            mesh.Dispose();
            var stale = Assert.Throws<HitpairException>(() => world.Add(level, new BodyId[1]));
            Assert.AreEqual(HitpairStatus.InvalidHandle, stale.Status);

            var (eye, clear) = (Queries.Points(Column.Repeat(new Float3(0, 1, 0))), new bool[2]);
            world.LineOfSight(eye, new float[] { 1, -1, 0, 1, 2, 0 }, clear);
            CollectionAssert.AreEqual(new[] { false, true }, clear);
            Assert.Throws<ArgumentException>(() => world.LineOfSight(eye, new float[9], clear));
        }

        [Test]
        public static void Each_kind_is_found_at_its_scale()
        {
            using var finder = new HitpairFinder();
            using var hull = HitpairGeometry.FromPoints(Floor);
            using var ground = HitpairGeometry.FromHeights(new SampleGrid(new float[2, 3]), new[,] { { false, true } });
            using var chain =
                HitpairGeometry.FromOutlines(new float[] { 0, 0, 2, 0 }, new[] { 2 }, FillRule.None, 0.1f);
            var shapes = new Bodies
            {
                Positions = new float[9],
                Shapes = Shape.Geometry,
                Geometries = new[] { hull.Id, ground.Id, chain.Id },
                Scales = Column.Repeat(new Float3(-10, 1, 1)),
            };
            int Found(float x) => finder.FindBetween(shapes, new Bodies(new[] { x, 0, 0 }, 0.5f)).Count;
            Assert.AreEqual((1, 2, 3, 0), (Found(15), Found(-5), Found(-15), Found(-99)));
        }

        [Test]
        public static void Bad_input_names_its_cause()
        {
            var index = Assert.Throws<HitpairException>(() => HitpairGeometry.FromTriangles(Floor, new[] { 0, 1, 3 }));
            Assert.IsTrue(index.Message.Contains("indices["), index.Message);
            Assert.Throws<ArgumentException>(() => HitpairGeometry.FromTriangles(Floor, new[] { 0, 1 }));
            Assert.Throws<ArgumentNullException>(() => HitpairGeometry.FromPoints(default));
            Assert.Throws<ArgumentException>(() =>
                HitpairGeometry.FromHeights(new SampleGrid(new float[2, 3]), new bool[2, 1]));
        }
    }
}
