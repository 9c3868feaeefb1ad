using System;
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
        [NonSerialized] private Receiver _in3D, _in2D;

        public void Tell(Receiver receiver)
        {
            hideFlags = HideFlags.HideInInspector | HideFlags.DontSaveInEditor;
            if (receiver.Takeover.Engine.Is2D) _in2D = receiver;
            else _in3D = receiver;
        }

        private void OnDisable()
        {
            if (!gameObject.activeInHierarchy) OnDestroy();
        }

        private void OnDestroy()
        {
            _in3D?.Takeover.Withdraw(_in3D);
            _in2D?.Takeover.Withdraw(_in2D);
        }
    }
}
