using System.Collections;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Its Enter handlers are coroutines.</summary>
    [AddComponentMenu("")]
    public sealed class CoroutineHandler : MonoBehaviour
    {
        public int Started { get; private set; }

        public int Finished { get; private set; }

        private IEnumerator OnTriggerEnter(Collider other) => Run();

#if HITPAIR_PHYSICS_2D
        private IEnumerator OnTriggerEnter2D(Collider2D other) => Run();
#endif

        private IEnumerator Run()
        {
            Started++;
            yield return new WaitForFixedUpdate();
            Finished++;
        }
    }
}
