using UnityEngine;

namespace Hitpair.Tests
{
    [AddComponentMenu("")]
    public sealed class StayRecorder : Recorder, IHitpairStay
    {
        public void OnHitpairStay(HitpairOverlap other) => Note($"Stay {other.name}");
    }
}
