using System.Runtime.CompilerServices;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The last known state of one of Unity's colliders. Unity announces no change to one, so it is read again and
    /// again. Each kind has a class of its own, which makes only the calls into the engine that it needs.
    /// </summary>
    internal abstract class ColliderReader
    {
        public readonly Component Collider;

        public LocalShape Local;
        /// <summary>For a geometry, its source and its id. They are null and the default while it has none.</summary>
        public GeometrySource Geometry;
        public GeometryId GeometryId;
        public bool IsEnabled;
        /// <summary>The Exclude Layers of the collider and of its body.</summary>
        public int ExcludedLayers;
        /// <summary>Set by any reading that finds a difference, until its user clears it.</summary>
        public bool HasChanged;

        protected ColliderReader(Component collider, Shape shape, ColliderFamily family) =>
            (Collider, Local.Shape, Local.Family) = (collider, shape, family);

        /// <summary>Null for a kind that Hitpair has no shape for.</summary>
        public static ColliderReader For(Component collider) => collider switch
        {
            Collider solid => ColliderReader3D.For(solid),
#if HITPAIR_PHYSICS_2D
            Collider2D flat => ColliderReader2D.For(flat),
#endif
            _ => null,
        };

        /// <summary>Reads whether it is enabled and, if so, everything else. The collider must still exist.</summary>
        public abstract void Read();

        public abstract void ReadShape();

        /// <summary>Looks up the body that it is attached to, whose layer overrides count too.</summary>
        public abstract void FindBody();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void Note(ref float known, float value)
        {
            if (known == value) return;
            known = value;
            HasChanged = true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void Note(ref int known, int value)
        {
            if (known == value) return;
            known = value;
            HasChanged = true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void Note(ref Float3 known, float x, float y, float z)
        {
            if (known.X == x && known.Y == y && known.Z == z) return;
            known = new Float3(x, y, z);
            HasChanged = true;
        }

        protected void Note(GeometrySource geometry)
        {
            var id = geometry?.Id ?? default;
            HasChanged |= geometry != Geometry || id.Value != GeometryId.Value;
            (Geometry, GeometryId) = (geometry, id);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected bool NoteEnabled(bool isEnabled)
        {
            HasChanged |= IsEnabled != isEnabled;
            return IsEnabled = isEnabled;
        }
    }
}
