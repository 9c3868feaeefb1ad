using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>Draws the bushes of a selected tile, and the way that a selected dodger is sent.</summary>
    internal static class BushGizmos
    {
        private static readonly Color Bush = new Color(0.3f, 0.8f, 0.3f), Dodging = new Color(1, 0.8f, 0.2f);

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairBushTile tile, GizmoType type)
        {
            Gizmos.color = Bush;
            foreach (var bush in tile.Gather()) Gizmos.DrawWireSphere(new Vector3(bush.x, bush.y, bush.z), bush.w);
        }

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairDodger dodger, GizmoType type)
        {
            var (feet, dodge) = (dodger.transform.position, dodger.dodge);
            Gizmos.color = dodge.Side == DodgeSide.None ? Bush : Dodging;
            Gizmos.DrawWireSphere(feet, dodger.radius);
            if (dodge.Side == DodgeSide.None || float.IsInfinity(dodge.Time)) return;
            var right = Vector3.Cross(Vector3.up, dodger.velocity ?? dodger.transform.forward).normalized;
            Gizmos.DrawLine(feet, dodge.Bush.ToVector3());
            Gizmos.DrawLine(feet, feet + right * ((int)dodge.Side * dodge.Offset));
        }
    }
}
