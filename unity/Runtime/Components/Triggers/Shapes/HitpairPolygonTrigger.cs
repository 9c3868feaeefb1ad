using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// In place of a <c>PolygonCollider2D</c> or an <c>EdgeCollider2D</c> that is a trigger. It lies in its own XY
    /// plane.
    /// </summary>
    [AddComponentMenu("Hitpair/Polygon Trigger")]
    public sealed class HitpairPolygonTrigger : HitpairShape
    {
        [SerializeField] private Vector2 m_Offset;
        [SerializeField, Tooltip("They may be concave. One within another is a hole.")]
        private List<Path> m_Paths = new List<Path>
        {
            new Path { Points = new[] { new Vector2(-0.5f, -0.5f), new Vector2(0.5f, -0.5f), new Vector2(0, 0.5f) } },
        };
        [SerializeField, Tooltip("Without it, each path is an open chain of edges.")]
        private bool m_Filled = true;
        [SerializeField, Min(0), Tooltip("How far it reaches beyond its paths, whatever its scale.")]
        private float m_EdgeRadius;

        public Vector2 offset { get => m_Offset; set => Set(ref m_Offset, value); }

        /// <summary>Without it, each path is an open chain of edges.</summary>
        public bool filled { get => m_Filled; set => Set(ref m_Filled, value); }

        /// <summary>How far it reaches beyond its paths, whatever its scale.</summary>
        public float edgeRadius { get => m_EdgeRadius; set => Set(ref m_EdgeRadius, value); }

        /// <summary>A path within another is a hole. New ones are empty.</summary>
        public int pathCount
        {
            get => m_Paths.Count;
            set
            {
                Arguments.NotNegative(value, nameof(pathCount));
                var empty = Enumerable.Repeat(new Path { Points = Array.Empty<Vector2>() }, value);
                Set(ref m_Paths, m_Paths.Concat(empty).Take(value).ToList());
            }
        }

        internal override LocalShape Local =>
            LocalShape.Geometry(new Float3(m_Offset.x, m_Offset.y, 0), ColliderFamily.Flat);

        internal override GeometrySource Geometry
        {
            get
            {
                var outlines = GeometrySources.Of(this);
                if (outlines.Stamp == Edits) return outlines;
                foreach (var path in m_Paths) outlines.Write(path.Points ?? Array.Empty<Vector2>());
                outlines.Finish(Edits, m_Filled ? FillRule.EvenOdd : FillRule.None, m_EdgeRadius);
                return outlines;
            }
        }

        /// <summary>A copy of a path's points.</summary>
        public Vector2[] GetPath(int index) => (Vector2[])m_Paths[index].Points.Clone();

        public void SetPath(int index, IEnumerable<Vector2> points)
        {
            m_Paths[index] =
                new Path { Points = (points ?? throw new ArgumentNullException(nameof(points))).ToArray() };
            NoteEdit();
        }

        [Serializable]
        private struct Path
        {
            public Vector2[] Points;
        }
    }
}
