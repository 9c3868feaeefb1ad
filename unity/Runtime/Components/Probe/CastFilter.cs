using UnityEngine;

namespace Hitpair
{
    /// <summary>What is solid to a probe, in either source.</summary>
    internal readonly struct CastFilter
    {
        public readonly int Layers;
        public readonly bool HitTriggers;

        private readonly Transform _character;

        public CastFilter(int layers, bool hitTriggers, Transform character) =>
            (Layers, HitTriggers, _character) = (layers, hitTriggers, character);

        public bool IsOwn(Component solid) => solid.transform.IsChildOf(_character);
    }
}
