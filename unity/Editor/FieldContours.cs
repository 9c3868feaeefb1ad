using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>The lines along which a field has three distances, as the two ends of each segment, at y = 0.</summary>
    internal sealed class FieldContours
    {
        /// <summary>A larger field is traced more coarsely, since each segment is a call in every repaint.</summary>
        private const int MaxSide = 257;

        public readonly List<Vector3> Shore = new List<Vector3>(), Calm = new List<Vector3>();
        public readonly List<Vector3> Open = new List<Vector3>();

        private (HitpairSdf Field, ulong Revision, float X, float Z, float Calm, float Open) _traced;
        private Vector3[] _points;
        private float[] _distances;
        private int _width, _height;

        /// <summary>It does nothing while the field and the distances stay the same.</summary>
        public void Trace(HitpairSdf field, float calm, float open)
        {
            var info = field.Info;
            var wanted = (field, info.Revision, info.OriginX, info.OriginZ, calm, open);
            if (_traced == wanted) return;
            (_traced, _width, _height) = (wanted, Math.Min(info.Width, MaxSide), Math.Min(info.Height, MaxSide));
            int count = _width * _height;
            float stepX = info.SpacingX * (info.Width - 1) / Math.Max(_width - 1, 1);
            float stepZ = info.SpacingZ * (info.Height - 1) / Math.Max(_height - 1, 1);
            Growth.Ensure(ref _points, count);
            for (int i = 0; i < count; i++)
            {
                _points[i] = new Vector3(info.OriginX + i % _width * stepX, 0, info.OriginZ + i / _width * stepZ);
            }
            field.Sample(Column.Of(_points).Take(count), Column.Of(Growth.Ensure(ref _distances, count)).Take(count));
            Trace(Shore, 0);
            Trace(Calm, calm);
            Trace(Open, open);
        }

        /// <summary>Going round a cell crosses the level an even number of times, so the crossings pair up.</summary>
        private void Trace(List<Vector3> ends, float level)
        {
            ends.Clear();
            for (int i = 0; i < _width * (_height - 1); i++)
            {
                if (i % _width == _width - 1) continue;
                Cross(i, i + 1);
                Cross(i + 1, i + 1 + _width);
                Cross(i + 1 + _width, i + _width);
                Cross(i + _width, i);
            }

            void Cross(int from, int to)
            {
                float near = _distances[from] - level, far = _distances[to] - level;
                if ((near < 0) == (far < 0)) return;
                ends.Add(_points[from] + (_points[to] - _points[from]) * (near / (near - far)));
            }
        }
    }
}
