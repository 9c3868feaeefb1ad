using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// Keeps the Exits of inactive listeners until they are active again. Each set holds its own, so those of an object
    /// that is destroyed meanwhile go with it.
    /// </summary>
    internal sealed class DeferredExits<T> where T : class
    {
        /// <summary>Enough for a body in a packed crowd, so that a reused list seldom grows.</summary>
        private const int Room = 16;

        private readonly Stack<List<(T, T, ExitReason)>> _spareLists = new Stack<List<(T, T, ExitReason)>>();
        private readonly List<ListenerSet<T>> _resumed = new List<ListenerSet<T>>();

        /// <summary>For an Exit of a shape that has left, whose listeners may or may not be active.</summary>
        public void TellOrDefer(ListenerSet<T> listeners, T self, T other, ExitReason reason)
        {
            if ((listeners.EverWanted & Interest.Exit) == 0) return;
            if (listeners.IsActive)
            {
                listeners.Exit(self, other, reason);
                return;
            }
            listeners.DeferredExits ??= _spareLists.Count > 0 ? _spareLists.Pop() : new List<(T, T, ExitReason)>(Room);
            listeners.DeferredExits.Add((self, other, reason));
        }

        public void Resume(ListenerSet<T> listeners)
        {
            if (listeners?.DeferredExits != null) _resumed.Add(listeners);
        }

        public void Deliver()
        {
            // A handler may add to the list. Those wait, since the Enters that they precede come in the next step.
            int count = _resumed.Count;
            for (int i = 0; i < count; i++)
            {
                var (listeners, exits, delivered) = (_resumed[i], _resumed[i].DeferredExits, 0);
                if (exits == null) continue;
                while (delivered < exits.Count && listeners.IsActive)
                {
                    var (self, other, reason) = exits[delivered++];
                    listeners.Exit(self, other, reason);
                }
                exits.RemoveRange(0, delivered);
                if (exits.Count > 0) continue;
                _spareLists.Push(exits);
                listeners.DeferredExits = null;
            }
            _resumed.RemoveRange(0, count);
        }
    }
}
