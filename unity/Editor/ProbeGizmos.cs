using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Draws a selected probe's body and ranges. In play mode it adds the last look's casts in the colours of their
    /// tiers, and the way over the obstacle.
    /// </summary>
    internal static class ProbeGizmos
    {
        private static readonly Color[] Tiers =
        {
            new Color(0.3f, 0.8f, 1), new Color(1, 0.8f, 0.2f), new Color(1, 0.45f, 0.1f),
        };
        private static readonly Color Passable = new Color(0.3f, 1, 0.3f), Blocked = new Color(1, 0.2f, 0.2f);

        private static ProbeCast[] _casts;
        private static ProbeHit[] _hits;

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairTraversalProbe probe, GizmoType type)
        {
            var (feet, result) = (probe.transform.TransformPoint(probe.feet), probe.result);
            Gizmos.color = result.Verdict == Verdict.Blocked ? Blocked : Passable;
            Gizmos.DrawWireSphere(feet + Vector3.up * probe.radius, probe.radius);
            Gizmos.DrawWireSphere(feet + Vector3.up * (probe.height - probe.radius), probe.radius);
            if (result.Verdict != Verdict.Clear) DrawObstacle(result, probe.radius);
            if (result.Casts > 0) DrawCasts(probe.Probe, result.Casts);
            else DrawRanges(probe, feet);
        }

        private static void DrawRanges(HitpairTraversalProbe probe, Vector3 feet)
        {
            float[] ranges = { probe.farRange, probe.middleRange, probe.nearRange, 0 };
            var forward = probe.transform.forward;
            for (int tier = 0; tier < Tiers.Length; tier++)
            {
                Gizmos.color = Tiers[tier];
                Gizmos.DrawLine(feet + forward * ranges[tier + 1], feet + forward * ranges[tier]);
            }
        }

        private static void DrawObstacle(in Traversal result, float radius)
        {
            var (ledge, landing) = (result.Ledge.ToVector3(), result.Landing.ToVector3());
            Gizmos.DrawLine(ledge, ledge + result.WallNormal.ToVector3() * radius);
            Gizmos.DrawLine(ledge, ledge + Vector3.up * result.Headroom);
            if (result.Verdict == Verdict.Blocked) return;
            var farEdge = ledge - result.WallNormal.ToVector3() * (result.Verdict == Verdict.Vault ? result.Depth : 0);
            Gizmos.DrawLine(ledge, farEdge);
            Gizmos.DrawLine(farEdge, landing);
            Gizmos.DrawWireCube(landing, new Vector3(2 * radius, 0, 2 * radius));
        }

        private static void DrawCasts(HitpairProbe probe, int count)
        {
            probe.Trace(Growth.Ensure(ref _casts, count), Growth.Ensure(ref _hits, count));
            for (int i = 0; i < count; i++)
            {
                var (cast, hit) = (_casts[i], _hits[i]);
                var from = cast.Origin.ToVector3();
                var to = from + cast.Direction.ToVector3() * (hit.Found ? hit.Distance : cast.MaxDistance);
                Gizmos.color = Tiers[(int)cast.Tier];
                Gizmos.DrawLine(from, to);
                // The near tier has too many spheres to see anything through.
                if (cast.Radius > 0 && cast.Tier != ProbeTier.Near) Gizmos.DrawWireSphere(to, cast.Radius);
            }
        }
    }
}
