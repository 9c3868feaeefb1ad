using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>An object that trigger messages are sent to: that of a collider, or of a body.</summary>
    internal sealed class Receiver
    {
        private static readonly List<MonoBehaviour> Found = new List<MonoBehaviour>();
        private static readonly List<Handler> Bound = new List<Handler>();

        public readonly GameObject Object;
        public readonly Takeover Takeover;
        /// <summary>The colliders on it that the takeover has seen.</summary>
        public readonly List<TrackedCollider> Colliders = new List<TrackedCollider>(1);
        /// <summary>Each is replaced on a change, so a handler may cause one during a call.</summary>
        public Handler[] Enter = Array.Empty<Handler>(), Stay = Array.Empty<Handler>(), Exit = Array.Empty<Handler>();
        /// <summary>The round of messages in which its scripts were last looked up.</summary>
        public long SearchedInRound = -1;

        private MonoBehaviour[] _scripts = Array.Empty<MonoBehaviour>();
        private ObjectWatcher _watcher;

        public Receiver(Takeover takeover, GameObject target) => (Takeover, Object) = (takeover, target);

        public bool IsActive => Object && Object.activeInHierarchy;

        /// <summary>
        /// Unity does not announce a new script, so this runs in each step in which a message is due.
        /// </summary>
        public void FindScripts(long round)
        {
            SearchedInRound = round;
            if (!Object) return;
            var (found, known) = (Found, _scripts);
            Object.GetComponents(found);
            // A new script is always the last, so the list is as before if its length and its last entry are.
            int last = known.Length - 1;
            bool same = found.Count == known.Length && (last < 0 || ReferenceEquals(found[last], known[last]));
            if (same) return;
            _scripts = found.ToArray();
            (Enter, Stay, Exit) = (Bind(EventKind.Enter), Bind(EventKind.Stay), Bind(EventKind.Exit));
        }

        /// <summary>Makes sure that the takeover hears at once when the object is deactivated or destroyed.</summary>
        public void Watch()
        {
            if (!_watcher)
            {
                // A copy of a watched object has a watcher already.
                if (!Object.TryGetComponent(out _watcher)) _watcher = Object.AddComponent<ObjectWatcher>();
                _watcher.Tell(this);
            }
            // A game may disable every script on an object, as when a character dies.
            _watcher.enabled = true;
        }

        private Handler[] Bind(EventKind kind)
        {
            Bound.Clear();
            foreach (var script in _scripts)
            {
                // A script whose class is missing is null.
                if (script && Takeover.Engine.Bind(script, kind) is Handler handler) Bound.Add(handler);
            }
            return Bound.ToArray();
        }
    }
}
