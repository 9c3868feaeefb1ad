// It comes first, so that it has only its own usings.
// Sample: class Coin

namespace Manual.ReadmePage
{
    using Hitpair;
    using UnityEngine;

    public abstract class Context
    {
        public abstract void Hit(int a, int b);

        public void Pairs(Vector3[] positions, float[] radii)
        {
            // Sample: finder.Find(
        }
    }
}
