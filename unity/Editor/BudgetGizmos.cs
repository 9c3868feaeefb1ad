using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>Draws the sphere of a prop, the path of a focus, and all that a budget has on.</summary>
    internal static class BudgetGizmos
    {
        private static readonly Color On = new Color(0.4f, 0.9f, 0.4f), Off = new Color(0.6f, 0.6f, 0.6f);
        private static readonly Color Pinned = new Color(1, 0.8f, 0.2f);
        private static readonly Color Served = new Color(0.3f, 0.8f, 1), Short = new Color(1, 0.25f, 0.2f);

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairBudgetProp prop, GizmoType type) => DrawProp(prop);

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairBudgetFocus focus, GizmoType type) => DrawPath(focus, Served);

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairColliderBudget budget, GizmoType type)
        {
            if (budget.Run == null) return;
            foreach (var prop in budget.Run.Budget.Active) DrawProp(budget.Run[prop.Id]);
            foreach (var focus in BudgetScene.Foci) DrawPath(focus, budget.report.Missing > 0 ? Short : Served);
        }

        private static void DrawProp(HitpairBudgetProp prop)
        {
            var (center, radius) = prop.Sphere;
            Gizmos.color = !prop.isOn ? Off : prop.pinned ? Pinned : On;
            Gizmos.DrawWireSphere(center, radius);
        }

        private static void DrawPath(HitpairBudgetFocus focus, Color color)
        {
            var from = focus.transform.position;
            var to = from + focus.velocity * focus.lookAhead;
            Gizmos.color = color;
            Gizmos.DrawWireSphere(from, focus.radius);
            Gizmos.DrawLine(from, to);
            Gizmos.DrawWireSphere(to, focus.radius);
        }
    }
}
