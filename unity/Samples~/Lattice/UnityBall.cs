using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>A script before the move to Hitpair. The takeover runs it as it is.</summary>
    [AddComponentMenu("")]
    public sealed class UnityBall : MonoBehaviour
    {
        private void OnTriggerStay(Collider other) => LatticeSample.Calls++;
    }
}
