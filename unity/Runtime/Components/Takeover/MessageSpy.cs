#if UNITY_EDITOR
using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// A hidden script that reports Unity's trigger messages to the editor's compare mode. It has no state, so the one
    /// on a cloned object works as the original does. It is here because Unity attaches no script of an editor
    /// assembly.
    /// </summary>
    [AddComponentMenu("")]
    internal sealed class MessageSpy : MonoBehaviour
    {
        /// <summary>With the object that heard it, and the other collider.</summary>
        public static event Action<GameObject, EventKind, Component> Heard3D;
#if HITPAIR_PHYSICS_2D
        public static event Action<GameObject, EventKind, Component> Heard2D;
#endif

        public static event Action<GameObject> Deactivated;

        private void Awake() => hideFlags = HideFlags.HideInInspector | HideFlags.DontSaveInEditor;

        private void OnDisable()
        {
            if (!gameObject.activeInHierarchy) Deactivated?.Invoke(gameObject);
        }

        private void OnTriggerEnter(Collider other) => Heard3D?.Invoke(gameObject, EventKind.Enter, other);

        private void OnTriggerStay(Collider other) => Heard3D?.Invoke(gameObject, EventKind.Stay, other);

        private void OnTriggerExit(Collider other) => Heard3D?.Invoke(gameObject, EventKind.Exit, other);
#if HITPAIR_PHYSICS_2D

        private void OnTriggerEnter2D(Collider2D other) => Heard2D?.Invoke(gameObject, EventKind.Enter, other);

        private void OnTriggerStay2D(Collider2D other) => Heard2D?.Invoke(gameObject, EventKind.Stay, other);

        private void OnTriggerExit2D(Collider2D other) => Heard2D?.Invoke(gameObject, EventKind.Exit, other);
#endif
    }
}
#endif
