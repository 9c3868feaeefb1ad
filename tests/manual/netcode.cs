namespace Manual.NetcodePage
{
    using Hitpair;
    using UnityEngine;

    public interface IGame
    {
        void Save(int slot);
        void Load(int slot);
        void Move(HitpairWorld world, int frame);
        void Hit(ulong a, ulong b);
    }

    public sealed class Context
    {
        private IGame game { get; set; }

        // Sample: void Advance

        // Sample: bool Shoot
    }
}
