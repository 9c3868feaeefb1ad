using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>The outlines of a 2D shape. Writing the same ones again builds nothing.</summary>
    internal sealed class OutlineSource : GeometrySource
    {
        public readonly List<Vector2> Points = new List<Vector2>();
        public readonly List<int> Lengths = new List<int>();

        private int _pointsWritten, _outlinesWritten;
        private float _radius;
        private bool _isEdited;
        private string _problem;

        /// <summary>Whatever its writer uses to tell that it has changed. Null until it is first written.</summary>
        public uint? Stamp { get; private set; }

        public FillRule FillRule { get; private set; }

        public override float Radius => _radius;

        public override bool IsSurface => FillRule == FillRule.None;

        public override Bounds Bounds
        {
            get
            {
                Vector3 min = Points.Count > 0 ? Points[0] : default, max = min;
                foreach (var point in Points) (min, max) = (Vector3.Min(min, point), Vector3.Max(max, point));
                return new Bounds((min + max) * 0.5f, max - min);
            }
        }

        /// <summary>Writes the next outline. <see cref="Finish"/> follows the last.</summary>
        public void Write(IReadOnlyList<Vector2> points)
        {
            if (points.Count == 0) return;
            for (int i = 0; i < points.Count; i++) Write(Points, _pointsWritten++, points[i]);
            Write(Lengths, _outlinesWritten++, points.Count);
        }

        public void Finish(uint stamp, FillRule fill, float radius, string problem = null)
        {
            _isEdited |= _pointsWritten != Points.Count || _outlinesWritten != Lengths.Count
                || (fill, radius, problem) != (FillRule, _radius, _problem);
            Points.RemoveRange(_pointsWritten, Points.Count - _pointsWritten);
            Lengths.RemoveRange(_outlinesWritten, Lengths.Count - _outlinesWritten);
            (Stamp, FillRule, _radius, _problem) = (stamp, fill, radius, problem);
            _pointsWritten = _outlinesWritten = 0;
        }

        protected override bool NoteEdits()
        {
            bool wasEdited = _isEdited;
            _isEdited = false;
            return wasEdited;
        }

        protected internal override HitpairGeometry Build(Skew? skew, ref string problem)
        {
            problem = _problem;
            if (problem != null || Points.Count == 0) return null;
            var points = Points.ToArray();
            for (int i = 0; skew is Skew it && i < points.Length; i++)
            {
                points[i] = it.Apply(points[i].x, points[i].y, 0).ToVector3();
            }
            return HitpairGeometry.FromOutlines(points, Lengths.ToArray(), FillRule, _radius);
        }

        private void Write<T>(List<T> list, int place, T value) where T : unmanaged
        {
            if (place < list.Count && Bits.Same(list[place], value)) return;
            _isEdited = true;
            if (place < list.Count) list[place] = value;
            else list.Add(value);
        }
    }
}
