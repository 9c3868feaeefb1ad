using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>The props and foci that are enabled, and the budget that has taken charge of them.</summary>
    internal static class BudgetScene
    {
        public static readonly PropList Props = new PropList(PropList.Kind.Enabled);
        public static readonly List<HitpairBudgetFocus> Foci = new List<HitpairBudgetFocus>();

        static BudgetScene() => PlaySession.Beginning += BeginSession;

        public static BudgetRun Run { get; set; }

        private static void BeginSession()
        {
            Run?.Dispose();
            Props.Clear();
            Foci.Clear();
        }
    }
}
