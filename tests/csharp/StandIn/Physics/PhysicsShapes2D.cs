using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
    }

    public class PhysicsShapeGroup2D
    {
        internal readonly List<(PhysicsShape2D Shape, Vector2[] Vertices)> Shapes =
            new List<(PhysicsShape2D, Vector2[])>();

        public Matrix4x4 localToWorldMatrix { get; set; } = Matrix4x4.identity;

        public PhysicsShape2D GetShape(int shapeIndex) => Shapes[shapeIndex].Shape;

        public void GetShapeVertices(int shapeIndex, List<Vector2> vertices)
        {
            vertices.Clear();
            vertices.AddRange(Shapes[shapeIndex].Vertices);
        }
    }

    public partial class Collider2D
    {
        /// <summary>
        /// A collider that is out of physics has no shapes. One without a body has them in world space.
        /// </summary>
        public uint GetShapeHash()
        {
            Call();
            if (Shape.Simulation == null || !Shape.IsPresent) return 0;
            int placement = FindBody() is null ? Object.Transform.Version : 0;
            return (uint)((Shape.Edits * 8191 + Sources) * 8191 + placement) * 2 + 1;
        }

        /// <summary>They are in the space of its body.</summary>
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            Live(physicsShapeGroup).Shapes.Clear();
            var toWorld = Matrix4x4.identity;
            if (FindBody()?.Object.Transform is Transform body)
            {
                Matrix4x4.Compose(body.Position, body.WorldRotation, Vector3.one, out toWorld);
            }
            physicsShapeGroup.localToWorldMatrix = toWorld;
            if (GetShapeHash() == 0) return 0;
            var (geometry, pose, toBody) = (new Geometry(), new PhysicsPose(), toWorld.inverse);
            pose.Read(Object.Transform);
            Build(geometry, pose);
            for (int i = 0; i < geometry.Count; i++)
            {
                var piece = geometry[i];
                var type = geometry.IsHollow ? PhysicsShapeType2D.Edges
                    : (PhysicsShapeType2D)System.Math.Min(piece.Count - 1, 2);
                var points = piece.Points.Take(piece.Count).Select(it => (Vector2)toBody.MultiplyPoint((Vector3)it));
                var shape = new PhysicsShape2D { shapeType = type, radius = (float)piece.Radius };
                physicsShapeGroup.Shapes.Add((shape, Anticlockwise(points.ToArray())));
            }
            return geometry.Count;
        }

        private static Vector2[] Anticlockwise(Vector2[] corners)
        {
            if (corners.Length < 3) return corners;
            var middle = corners.Aggregate((a, b) => a + b) / corners.Length;
            return corners.OrderBy(it => System.Math.Atan2(it.y - middle.y, it.x - middle.x)).ToArray();
        }
    }
}
