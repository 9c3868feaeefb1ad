namespace Hitpair
{
    /// <summary>The Stays of one body that one set of listeners has yet to hear in this step.</summary>
    internal sealed unsafe class StayRun<T> where T : class
    {
        public readonly BodyRegistry<T> Registry;
        public int Slot;
        /// <summary>
        /// The slots of the other bodies. Whoever delivers a Stay first moves <see cref="Next"/> past it.
        /// </summary>
        public ulong* Next, End;

        public StayRun(BodyRegistry<T> registry) => Registry = registry;
    }
}
