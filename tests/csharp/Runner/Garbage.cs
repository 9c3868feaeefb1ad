using System;
using NUnit.Framework;

namespace Hitpair.Tests
{
    internal static class Garbage
    {
        // Mono and .NET have this counter, but .NET Standard 2.0 does not name it.
        public static readonly Func<long> Allocated = (Func<long>)Delegate.CreateDelegate(
            typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread"));

        public static void AssertNoneWhenWarm(Action frame)
        {
            Assert.IsTrue(Measure(() => GC.KeepAlive(new object())) > 0, "the counter does not see allocations");
            Measure(frame);
            Assert.AreEqual(0L, Measure(frame));
        }

        private static long Measure(Action frame)
        {
            long before = Allocated();
            for (int i = 0; i < 10; i++) frame();
            return Allocated() - before;
        }
    }
}
