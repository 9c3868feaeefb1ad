using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Has handlers of the same names as the private ones of its base class.</summary>
    [AddComponentMenu("")]
    public sealed class HidingHandler : ParameterlessHandler
    {
        public int OwnEnters { get; private set; }

        private void OnTriggerEnter() => OwnEnters++;

        private void OnTriggerEnter2D() => OwnEnters++;
    }
}
