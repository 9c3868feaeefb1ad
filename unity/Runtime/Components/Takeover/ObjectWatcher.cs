using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// A hidden script on each object whose collider has been in a served pair. Without it, an object that goes back to
    /// its pool and out again between two steps would get no new Enter, and 2D's Exit would name a destroyed collider.
    /// </summary>
    [AddComponentMenu("")]
    internal sealed class ObjectWatcher : MonoBehaviour
    {
        /// <summary>One for each takeover that has met the object. A copy of the object starts with none.</summary>
        [NonSerialized] private readonly List<Receiver> _receivers = new List<Receiver>(1);

        public void Tell(Receiver receiver)
        {
            hideFlags = HideFlags.HideInInspector | HideFlags.DontSaveInEditor;
            _receivers.Add(receiver);
        }

        private void OnDisable()
        {
            if (!gameObject.activeInHierarchy) OnDestroy();
        }

        private void OnDestroy()
        {
            for (int i = 0; i < _receivers.Count; i++) _receivers[i].Takeover.Withdraw(_receivers[i]);
        }
    }
}
