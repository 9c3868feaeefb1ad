using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>A script before the move to Hitpair.</summary>
    [AddComponentMenu("")]
    public sealed class UnityBall : MonoBehaviour
    {
        private void OnTriggerStay(Collider other) => LatticeSample.Calls++;
    }
}
