using UnityEngine;

namespace Hitpair
{
    /// <summary>Counts the messages that Unity sends to a trigger of the start-up check.</summary>
    [AddComponentMenu("")]
    internal sealed class CheckListener : MonoBehaviour
    {
        public int Enters { get; private set; }

        public int Exits { get; private set; }

        private void OnTriggerEnter() => Enters++;

        private void OnTriggerExit() => Exits++;

        private void OnTriggerEnter2D() => Enters++;

        private void OnTriggerExit2D() => Exits++;
    }
}
