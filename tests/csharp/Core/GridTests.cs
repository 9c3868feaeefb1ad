using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    public static class GridTests
    {
        private static readonly float[] Expected = { 1, 2, 3, 4, 5, 6 };

        [Test]
        public static void Every_element_type_is_read_in_its_own_format_flat_or_rectangular()
        {
            Holds(new SampleGrid(new ushort[] { 40001, 40002, 40003, 40004, 40005, 40006 }, 3, 2) { Offset = -40000 });
            Holds(new SampleGrid(new short[,] { { -2, -4, -6 }, { -8, -10, -12 } }) { Scale = -0.5f });
            Holds(new SampleGrid(new byte[,] { { 4, 5, 6 }, { 1, 2, 3 } }) { Flipped = true });
            var withVoid = new SampleGrid(new short[,] { { 2, -32768, 4 } });
            using var filled = HitpairSdf.FromDistances(withVoid);
            Assert.AreEqual(3f, filled.Sample(1, 0).Distance);
            Holds(new SampleGrid(Column.Of(new float[] { 1, 2, 3, 4, 5, 6, 7 }).Take(6), 3, 2));
        }

        [Test]
        public static unsafe void Bytes_and_pointers_are_read_in_the_format_and_with_the_strides_that_are_given()
        {
            byte[] file = { 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6 };
            Holds(new SampleGrid(file, 3, 2, GridFormat.I16) { BigEndian = true });
            Holds(new SampleGrid(file, 3, 2, GridFormat.U16) { Scale = 1 / 256f });
            Holds(new SampleGrid(new byte[] { 1, 2, 3, 9, 4, 5, 6, 9 }, 3, 2) { RowStride = 4 });
            var vectors = Expected.Select(value => new Vector3(value, 9, 9)).ToArray();
            Holds(new SampleGrid(vectors, 3, 2, GridFormat.F32) { SampleStride = 12 });
            fixed (byte* first = file)
            {
                Holds(new SampleGrid(Column.FromPointer((IntPtr)first, 6), 3, 2, GridFormat.U16) { BigEndian = true });
            }
        }

        [Test]
        public static void A_grid_that_would_be_read_past_its_end_or_as_the_wrong_type_is_refused()
        {
            string Refusal(Func<SampleGrid> grid) => Assert.Throws<ArgumentException>(() => Holds(grid())).Message;
            StringAssert.Contains("has 11 bytes, but 3 x 2 samples of U16 take 12",
                Refusal(() => new SampleGrid(new byte[11], 3, 2, GridFormat.U16)));
            StringAssert.Contains("take 6", Refusal(() => new SampleGrid(new byte[12], 3, 2)));
            StringAssert.Contains("take 8", Refusal(() => new SampleGrid(new byte[7], 3, 2) { RowStride = 5 }));
            Assert.AreEqual("RowStride", Assert.Throws<ArgumentOutOfRangeException>(
                () => Holds(new SampleGrid(new byte[7], 3, 2) { RowStride = -3 })).ParamName);
            StringAssert.Contains("6 bytes", Refusal(() => new SampleGrid(new byte[6], int.MaxValue, int.MaxValue)));
            StringAssert.Contains("Double", Refusal(() => new SampleGrid(new double[6], 3, 2)));
            StringAssert.Contains("two dimensions", Refusal(() => new SampleGrid(new float[6])));
            StringAssert.Contains("tightly packed", Refusal(() => new SampleGrid(1f, 3, 2)));
            Assert.AreEqual("samples", Assert.Throws<ArgumentNullException>(() => Holds(default)).ParamName);
        }

        private static void Holds(in SampleGrid grid)
        {
            using var sdf = HitpairSdf.FromDistances(grid);
            CollectionAssert.AreEqual(Expected, Enumerable.Range(0, 6).Select(i => sdf.Sample(i % 3, i / 3).Distance));
        }
    }
}
