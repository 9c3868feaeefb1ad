using System;
using System.Collections.Generic;

namespace Hitpair
{
    [Flags]
    internal enum Interest : byte { None = 0, Enter = 1, Stay = 2, Exit = 4 }

    /// <summary>The listeners that hear an event together: those of one shape, or those of one owner.</summary>
    internal abstract class ListenerSet<T> where T : class
    {
        /// <summary>Above 0, and not that of another set. An owner's is also its number in the world.</summary>
        public readonly int Number;

        /// <summary>What its listeners ask for, as <see cref="Dispatcher{T}.SetWanted"/> was last told.</summary>
        internal Interest Wanted;
        /// <summary>A script may drop its handlers while it is disabled, and still be due an Exit afterwards.</summary>
        internal Interest EverWanted;
        /// <summary>For an owner's set, the step in which it was last searched for an Enter.</summary>
        internal long SearchedInStep = -1;
        /// <summary>The slots of the bodies that it hears of, and that are present.</summary>
        internal readonly List<int> Slots = new List<int>(1);
        /// <summary>Exits that came while it was inactive, or null.</summary>
        internal List<(T Self, T Other, ExitReason Reason)> DeferredExits;

        protected ListenerSet(int number) => Number = number;

        /// <summary>Asked only about a shape that has left, since the listeners of any other are active.</summary>
        protected internal abstract bool IsActive { get; }

        /// <summary>Looks for listeners that were added without a word.</summary>
        protected internal abstract void FindListeners();

        // These two must not throw.
        protected internal abstract void Enter(T self, T other, float time);

        protected internal abstract void Exit(T self, T other, ExitReason reason);

        /// <summary>
        /// Sends a Stay for each overlap of a run whose two bodies are still present. It may let a listener's exception
        /// out, which is quicker than a try block for every call. It is then called again for the rest.
        /// </summary>
        protected internal abstract void Stay(StayRun<T> run);

        protected internal abstract void ReportFromStay(Exception error);
    }
}
