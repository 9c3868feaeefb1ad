using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// In play mode, draws the ground around a selected object as Hitpair has it: a net, with its holes.
    /// </summary>
    internal static class GroundGizmos
    {
        private const int Side = 41;
        private const float Spacing = 1;

        private static readonly Color Net = new Color(0.4f, 0.9f, 0.4f), Normal = new Color(1, 0.8f, 0.2f);
        private static readonly Vector3[] Points = new Vector3[Side * Side], Normals = new Vector3[Side * Side];
        private static readonly float[] Heights = new float[Side * Side];

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(HitpairGround ground, GizmoType type)
        {
            if (!Application.isPlaying || !ground.isActiveAndEnabled) return;
            var corner = ground.transform.position - new Vector3(1, 0, 1) * (Side / 2 * Spacing);
            for (int i = 0; i < Points.Length; i++) Points[i] = corner + new Vector3(i % Side, 0, i / Side) * Spacing;
            ground.terrain.Sample(Points, Heights, Normals);
            for (int i = 0; i < Points.Length; i++)
            {
                if (float.IsInfinity(Points[i].y = Heights[i])) continue;
                Gizmos.color = Net;
                if (i % Side > 0 && !float.IsInfinity(Heights[i - 1])) Gizmos.DrawLine(Points[i - 1], Points[i]);
                if (i >= Side && !float.IsInfinity(Heights[i - Side])) Gizmos.DrawLine(Points[i - Side], Points[i]);
                Gizmos.color = Normal;
                if (i % Side % 4 == 0 && i / Side % 4 == 0) Gizmos.DrawLine(Points[i], Points[i] + Normals[i]);
            }
        }
    }
}
