namespace Manual.TerrainPage
{
    using Hitpair;
    using UnityEngine;

    public abstract class Context : MonoBehaviour
    {
        public abstract void Aim(Vector3 point);

        public void Questions(
            HitpairGround ground, Vector3 eye, Vector3 forward, Vector3[] positions, float[] heights,
            Vector3[] normals, Vector3[] origins, Vector3[] directions, Hit[] hits)
        {
            // Sample: ground.SphereCast
        }

        public void Crowd(
            HitpairFinder finder, HitpairTerrain terrain, Vector3[] positions, Vector3[] velocities, float radius,
            float seconds, Hit[] hits)
        {
            // Sample: finder.Contact
        }
    }
}
