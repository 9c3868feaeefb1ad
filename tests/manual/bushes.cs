namespace Manual.BushesPage
{
    using Hitpair;
    using UnityEngine;

    public abstract class Context
    {
        public void Batches(
            ulong chunkId, Vector3[] bushPositions, int count, Vector3[] positions, Vector3[] velocities)
        {
            // Sample: new HitpairBushMap
        }
    }
}
