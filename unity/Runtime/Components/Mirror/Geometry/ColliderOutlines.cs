#if HITPAIR_PHYSICS_2D
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>Reads the outlines of the Collider2Ds that are not circles, capsules or boxes.</summary>
    internal static class ColliderOutlines
    {
        private static readonly List<Vector2> Path = new List<Vector2>();
#if UNITY_2022_2_OR_NEWER
        private static readonly PhysicsShapeGroup2D Group = new PhysicsShapeGroup2D();
#endif

        /// <summary>Whether the collider's offset is still to be added to its outlines.</summary>
        public static bool LeavesOutOffset(Collider2D collider) =>
            collider is PolygonCollider2D || collider is EdgeCollider2D;

        /// <summary>In the collider's own space. They are read again only if physics has new shapes for it.</summary>
        public static OutlineSource Read(Collider2D collider)
        {
            var (outlines, hash) = (GeometrySources.Of(collider), collider.GetShapeHash());
            if (outlines.Stamp == hash) return outlines;
            switch (collider)
            {
                case PolygonCollider2D polygon:
                    for (int i = 0, count = polygon.pathCount; i < count; i++)
                    {
                        if (polygon.GetPath(i, Path) >= 3) outlines.Write(Path);
                    }
                    outlines.Finish(hash, FillRule.EvenOdd, 0);
                    break;
                case EdgeCollider2D edge:
                    edge.GetPoints(Path);
                    outlines.Write(Path);
                    outlines.Finish(hash, FillRule.None, edge.edgeRadius);
                    break;
                default:
                    ReadShapes(collider, outlines, hash);
                    break;
            }
            return outlines;
        }

#if UNITY_2022_2_OR_NEWER
        /// <summary>Takes the shapes that physics has made, as for a composite or a tilemap.</summary>
        private static void ReadShapes(Collider2D collider, OutlineSource outlines, uint hash)
        {
            int count = collider.GetShapes(Group);
            var toLocal = FromBodySpace(collider, Group.localToWorldMatrix);
            var (first, areAlike) = (count > 0 ? Group.GetShape(0) : default, true);
            bool isHollow = first.shapeType == PhysicsShapeType2D.Edges;
            for (int i = 0; i < count; i++)
            {
                var shape = Group.GetShape(i);
                areAlike &= shape.radius == first.radius && (shape.shapeType == PhysicsShapeType2D.Edges) == isHollow;
                Group.GetShapeVertices(i, Path);
                WritePath(outlines, toLocal);
            }
            string problem = areAlike ? null : "Its shapes differ in radius, or only some of them are edges.";
            outlines.Finish(hash, isHollow ? FillRule.None : FillRule.NonZero, first.radius, problem: problem);
        }
#else
        /// <summary>These versions give only the triangles of its area, so a hollow collider is filled.</summary>
        private static void ReadShapes(Collider2D collider, OutlineSource outlines, uint hash)
        {
            var mesh = collider.CreateMesh(false, false);
            if (mesh)
            {
                var (points, indices) = (mesh.vertices, mesh.triangles);
                var toLocal = FromBodySpace(collider, Matrix4x4.identity);
                Object.DestroyImmediate(mesh);
                for (int first = 0; first < indices.Length; first += 3)
                {
                    Path.Clear();
                    for (int i = first; i < first + 3; i++) Path.Add(points[indices[i]]);
                    WritePath(outlines, toLocal);
                }
            }
            outlines.Finish(hash, FillRule.NonZero, 0);
        }
#endif

        /// <summary>A body's space is that of its transform, with no scale and no tilt.</summary>
        private static Matrix4x4 FromBodySpace(Collider2D collider, Matrix4x4 withoutBody)
        {
            var (body, toWorld) = (collider.attachedRigidbody, withoutBody);
            if (body)
            {
                var rotation = body.transform.rotation;
                var heading = Quaternion.Normalize(new Quaternion(0, 0, rotation.z, rotation.w));
                toWorld = Matrix4x4.TRS(body.transform.position, heading, Vector3.one);
            }
            return collider.transform.worldToLocalMatrix * toWorld;
        }

        private static void WritePath(OutlineSource outlines, Matrix4x4 toLocal)
        {
            for (int i = 0; i < Path.Count; i++) Path[i] = toLocal.MultiplyPoint3x4(Path[i]);
            outlines.Write(Path);
        }
    }
}
#endif
