namespace Manual.TriggersPage
{
    using Hitpair;
    using UnityEngine;

    public abstract class Health : MonoBehaviour
    {
        public abstract void Burn(float seconds);
    }

    // Sample: class Lava
}
