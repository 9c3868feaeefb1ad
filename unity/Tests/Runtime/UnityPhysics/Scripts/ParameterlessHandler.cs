using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Counts its Enters in private handlers that take no collider.</summary>
    [AddComponentMenu("")]
    public class ParameterlessHandler : MonoBehaviour
    {
        public int Enters { get; private set; }

        private void OnTriggerEnter() => Enters++;

        private void OnTriggerEnter2D() => Enters++;
    }
}
