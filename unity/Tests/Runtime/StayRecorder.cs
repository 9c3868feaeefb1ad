using UnityEngine;

namespace Hitpair.Tests
{
    [AddComponentMenu("")]
    public sealed class StayRecorder : Recorder, IHitpairStay
    {
        public System.Action WhenStayed { get; set; }

        public void OnHitpairStay(HitpairOverlap other)
        {
            Note($"Stay {other.name}");
            WhenStayed?.Invoke();
        }
    }
}
