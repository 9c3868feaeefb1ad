using UnityEngine;

namespace Hitpair
{
    /// <summary>In place of a <c>MeshCollider</c> that is a trigger. Unlike that, it need not be convex.</summary>
    [AddComponentMenu("Hitpair/Mesh Trigger")]
    public sealed class HitpairMeshTrigger : HitpairShape
    {
        [SerializeField, Tooltip("It needs Read/Write in its import settings.")]
        private Mesh m_Mesh;
        [SerializeField, Tooltip("The solid convex hull of the mesh. Otherwise it is only the surface, which has no " +
            "inside and never meets another such surface.")]
        private bool m_Convex = true;

        /// <summary>It must be readable. All shapes with one mesh share one copy of it.</summary>
        public Mesh sharedMesh { get => m_Mesh; set => Set(ref m_Mesh, value); }

        /// <summary>Makes it the solid hull of the mesh. Otherwise it is only the surface.</summary>
        public bool convex { get => m_Convex; set => Set(ref m_Convex, value); }

        internal override LocalShape Local => LocalShape.Geometry(default);

        internal override GeometrySource Geometry => GeometrySources.Of(m_Mesh, m_Convex);

        internal override void ReadSettings(ref ShapeSettings settings)
        {
            base.ReadSettings(ref settings);
            settings.IsFormWatched = true;
        }

        internal override bool HasFormChanged()
        {
            var known = Registration.Form.Geometry;
            // After a change, the known geometry may be that of an earlier mesh, which has been destroyed since.
            return known != null
                && (Registration.IsChanged || !m_Mesh || known.Id.Value != Registration.GeometryId.Value);
        }

        private void Reset()
        {
            if (TryGetComponent(out MeshFilter filter)) sharedMesh = filter.sharedMesh;
        }
    }
}
