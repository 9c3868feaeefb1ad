using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>A transform as physics last read it.</summary>
    internal struct PhysicsPose
    {
        public Matrix4x4 Matrix;
        public Quaternion Rotation;
        public Vector3 Scale;

        public readonly Vector3 Size => new Vector3(Math.Abs(Scale.x), Math.Abs(Scale.y), Math.Abs(Scale.z));

        public void Read(Transform transform)
        {
            Matrix = transform.ToWorld;
            Rotation = transform.WorldRotation;
            Scale = transform.LossyScale;
        }

        /// <summary>Where it ends up if it is fixed to something that moves. Its scale and skew stay.</summary>
        public readonly PhysicsPose Carried(in Placement from, in Placement to)
        {
            if (from.Is(to)) return this;
            var (moved, placed) = (this, new Placement(Matrix.Column(3), Rotation).Carried(from, to));
            if (!Placement.Same(from.Rotation, to.Rotation))
            {
                Matrix4x4.Compose(default, to.Rotation * from.Rotation.Conjugate, Vector3.one, out var turn);
                (moved.Matrix, moved.Rotation) = (turn * Matrix, placed.Rotation);
            }
            var at = placed.Position;
            (moved.Matrix.m03, moved.Matrix.m13, moved.Matrix.m23) = (at.x, at.y, at.z);
            return moved;
        }

        /// <summary>A local point, projected on the XY plane.</summary>
        public readonly Double3 Flat(float x, float y) =>
            new Double3(Matrix.m00 * x + Matrix.m01 * y + Matrix.m03, Matrix.m10 * x + Matrix.m11 * y + Matrix.m13, 0);
    }

    /// <summary>What a collider fills, in world space, as convex pieces. They are reused, to make no garbage.</summary>
    internal sealed class Geometry
    {
        /// <summary>It is triangles in 3D or edges in 2D, with no inside. Two such never touch.</summary>
        public bool IsHollow;
        public int Count;

        private readonly List<Convex> _pieces = new List<Convex>(1);
        private Aabb _bounds;
        private bool _knowsBounds;
        /// <summary>A terrain has too many triangles to keep, so it lists only those that are asked for.</summary>
        private TerrainData _terrain;
        private Vector3 _terrainOrigin;

        public ref Aabb Bounds
        {
            get
            {
                if (!_knowsBounds) Measure();
                return ref _bounds;
            }
        }

        public Convex this[int index] => _pieces[index];

        public static bool Overlap(Geometry a, Geometry b)
        {
            if (a.IsHollow && b.IsHollow) return false;
            a.Focus(b.Bounds);
            for (int i = 0; i < a.Count; i++)
            {
                if (b.Overlaps(a[i])) return true;
            }
            return false;
        }

        public bool Overlaps(Convex other)
        {
            if (!Bounds.Overlaps(other.Bounds)) return false;
            Focus(other.Bounds);
            for (int i = 0; i < Count; i++)
            {
                if (Gjk.Overlap(_pieces[i], other)) return true;
            }
            return false;
        }

        public void Clear() => (Count, IsHollow, _knowsBounds, _terrain) = (0, false, false, null);

        /// <summary>Begins a piece, to which the caller adds points.</summary>
        public Convex Add(double radius = 0)
        {
            if (Count == _pieces.Count) _pieces.Add(new Convex());
            return _pieces[Count++].Reset(radius);
        }

        /// <param name="axis">A unit vector.</param>
        /// <param name="length">From tip to tip. With less than the diameter, it is a sphere.</param>
        public void AddCapsule(in Double3 center, in Double3 axis, float radius, float length)
        {
            double half = Math.Max(0, length / 2 - radius);
            Add(radius).Add(center + axis * half).Add(center - axis * half);
        }

        public void SetTerrain(TerrainData terrain, Vector3 origin)
        {
            (_terrain, _terrainOrigin, IsHollow, _knowsBounds, _bounds) = (terrain, origin, true, true, Aabb.Empty);
            var (low, high) = terrain.HeightRange();
            _bounds.Add(origin + new Vector3(0, low, 0), 0);
            _bounds.Add(origin + new Vector3(terrain.Size.x, high, terrain.Size.z), 0);
            // With one cell at hand, a query that holds the whole terrain needs no other.
            Focus(new Aabb { Min = origin, Max = origin });
        }

        /// <summary>Makes sure that the pieces include all those that reach into a box.</summary>
        public void Focus(in Aabb box)
        {
            if (_terrain is null) return;
            Count = 0;
            _terrain.AddTriangles(this, _terrainOrigin, box);
        }

        private void Measure()
        {
            _bounds = Aabb.Empty;
            for (int i = 0; i < Count; i++)
            {
                _bounds.Add(_pieces[i].Bounds.Min, 0);
                _bounds.Add(_pieces[i].Bounds.Max, 0);
            }
            _knowsBounds = true;
        }
    }
}
