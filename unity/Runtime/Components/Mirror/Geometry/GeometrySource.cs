using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The native geometry of one of Unity's objects. It is built when it is first needed, and again after an edit.
    /// </summary>
    internal abstract class GeometrySource : IDisposable
    {
        private static long _sharedLook;

        private HitpairGeometry _geometry;
        private long _readIn;
        private bool _isBuilt;

        /// <summary>
        /// Why it has no geometry, as of the last reading of <see cref="Id"/>. Null if it is just empty.
        /// </summary>
        public string Problem { get; private set; }

        /// <summary>The default if there is none.</summary>
        public GeometryId Id
        {
            get
            {
                bool isRead = _sharedLook != 0 && _readIn == _sharedLook && IsShared;
                _readIn = _sharedLook;
                if ((!isRead && NoteEdits()) || !_isBuilt) Rebuild();
                return _geometry?.Id ?? default;
            }
        }

        /// <summary>The box around it in its own space, without its <see cref="Radius"/>.</summary>
        public abstract Bounds Bounds { get; }

        /// <summary>How far it reaches beyond its points, whatever its scale.</summary>
        public virtual float Radius => 0;

        /// <summary>Whether it is a surface with no inside, as only level geometry is.</summary>
        public virtual bool IsSurface => false;

        /// <summary>Whether many shapes may have it.</summary>
        protected virtual bool IsShared => false;

        /// <summary>Until a call with 0, each shared source looks for edits only once.</summary>
        public static void ShareReadings(long look) => _sharedLook = look;

        /// <summary>The next use builds it again.</summary>
        public void Dispose()
        {
            _geometry?.Dispose();
            (_geometry, _isBuilt) = (null, false);
        }

        /// <summary>Whether its object has changed since the last call.</summary>
        protected abstract bool NoteEdits();

        /// <summary>Null if it is empty, or if there is a problem.</summary>
        /// <param name="skew">What to bake into it, if anything.</param>
        /// <param name="problem">Gets the problem.</param>
        protected internal abstract HitpairGeometry Build(Skew? skew, ref string problem);

        private void Rebuild()
        {
            Dispose();
            string problem = null;
            try
            {
                _geometry = Build(null, ref problem);
            }
            catch (HitpairException error) when (error.Status == HitpairStatus.InvalidArgument)
            {
                problem = error.Message;
            }
            (Problem, _isBuilt) = (problem, true);
        }
    }
}
