using UnityEngine;

namespace Hitpair
{
    /// <summary>One shape's own copy of a mesh or of outlines, with its transform's skew baked in.</summary>
    internal sealed class SkewedSource : GeometrySource
    {
        private Skew _skew;
        private ulong _builtFrom;
        private bool _isEdited;

        public GeometrySource Original { get; private set; }

        public Skew Skew => _skew;

        public override float Radius => Original.Radius;

        public override bool IsSurface => Original.IsSurface;

        public override Bounds Bounds
        {
            get
            {
                var box = Original.Bounds;
                Vector3 Reach(in Float3 axis, float half) => Vector3.Max(axis.ToVector3(), -axis.ToVector3()) * half;
                var extents =
                    Reach(_skew.X, box.extents.x) + Reach(_skew.Y, box.extents.y) + Reach(_skew.Z, box.extents.z);
                return new Bounds(_skew.Apply(box.center.x, box.center.y, box.center.z).ToVector3(), 2 * extents);
            }
        }

        /// <summary>A skew that is nearly the baked one builds nothing, and is replaced by that.</summary>
        public void Follow(GeometrySource original, ref Skew skew)
        {
            if (original != Original || skew.DiffersFrom(_skew)) (Original, _skew, _isEdited) = (original, skew, true);
            skew = _skew;
        }

        protected override bool NoteEdits()
        {
            ulong original = Original.Id.Value;
            bool wasEdited = _isEdited || original != _builtFrom;
            (_isEdited, _builtFrom) = (false, original);
            return wasEdited;
        }

        protected internal override HitpairGeometry Build(Skew? skew, ref string problem) =>
            Original.Build(_skew, ref problem);
    }
}
