using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>The props and foci that are enabled, and the budget that has taken charge of them.</summary>
    internal static class BudgetScene
    {
        public static readonly PropList Props = new PropList(PropList.Kind.Enabled);
        public static readonly List<HitpairBudgetFocus> Foci = new List<HitpairBudgetFocus>();

        public static BudgetRun Run { get; set; }

        /// <summary>With domain reload off, statics keep their values from the last session.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void BeginSession()
        {
            Run?.Dispose();
            Props.Clear();
            Foci.Clear();
        }
    }
}
