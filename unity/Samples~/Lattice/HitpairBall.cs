using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>The same script after the move: one interface more, and one signature changed.</summary>
    [AddComponentMenu("")]
    public sealed class HitpairBall : MonoBehaviour, IHitpairStay
    {
        public void OnHitpairStay(HitpairOverlap other) => LatticeSample.Calls++;
    }
}
