namespace Manual.BudgetPage
{
    using Hitpair;
    using UnityEngine;

    public abstract class Context
    {
        public void Frame(
            Vector3[] centers, float[] radii, ulong[] indices, BodyId[] ids, Vector3[] players, Vector3[] velocities,
            Collider[] colliders)
        {
            // Sample: new HitpairBudget
        }
    }
}
