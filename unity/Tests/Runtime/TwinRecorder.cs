using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Notes what Unity's triggers and Hitpair's tell one object that has both.</summary>
    [AddComponentMenu("")]
    public sealed class TwinRecorder : MonoBehaviour, IHitpairEnter, IHitpairStay, IHitpairExit
    {
        public ICollection<string> FromUnity { get; } = new List<string>();

        public ICollection<string> FromHitpair { get; } = new List<string>();

        public void OnHitpairEnter(HitpairOverlap other) => FromHitpair.Add($"{name}: Enter {other.name}");

        public void OnHitpairStay(HitpairOverlap other) => FromHitpair.Add($"{name}: Stay {other.name}");

        public void OnHitpairExit(HitpairOverlap other) => FromHitpair.Add($"{name}: Exit {other.name}");

        private void OnTriggerEnter(Collider other) => FromUnity.Add($"{name}: Enter {other.name}");

        private void OnTriggerStay(Collider other) => FromUnity.Add($"{name}: Stay {other.name}");

        private void OnTriggerExit(Collider other) => FromUnity.Add($"{name}: Exit {other.name}");
    }
}
