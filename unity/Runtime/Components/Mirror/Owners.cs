using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// One set of listeners for each object that owns shapes. Unity does not say when one is destroyed.
    /// </summary>
    internal sealed class Owners
    {
        /// <summary>
        /// Each new owner has this many old ones checked, so the dead never outnumber the living for long.
        /// </summary>
        private const int CheckedPerOwner = 3;

        private readonly Dictionary<GameObject, ObjectListeners> _listeners =
            new Dictionary<GameObject, ObjectListeners>();
        private readonly Queue<GameObject> _unchecked = new Queue<GameObject>();
        private readonly Driver _driver;

        public Owners(Driver driver) => _driver = driver;

        public int Count => _listeners.Count;

        /// <summary>
        /// The nearest body on an object or a parent, or null. A CharacterController is a body of its own, so the
        /// search ends at one, whatever that rides on.
        /// </summary>
        /// <param name="start">The object.</param>
        /// <param name="bySettings">Also takes the other kinds of body that the settings make owners.</param>
        public static Component FindBody(GameObject start, bool bySettings)
        {
            Component body = Nearest<Rigidbody>.Above(start);
#if HITPAIR_PHYSICS_2D
            if (bySettings && HitpairTriggers.UsePhysics2D) body = Nearer(Nearest<Rigidbody2D>.Above(start), body);
#endif
            if (bySettings && HitpairTriggers.UseArticulationBodies)
            {
                body = Nearer(body, Nearest<ArticulationBody>.Above(start));
            }
            if (body is null || ReferenceEquals(body.gameObject, start)) return body;
            return ReferenceEquals(Nearer(body, Nearest<CharacterController>.Above(start)), body) ? body : null;
        }

        public ObjectListeners ListenersOf(GameObject owner)
        {
            if (_listeners.TryGetValue(owner, out var found)) return found;
            for (int i = 0; i < CheckedPerOwner && _unchecked.Count > 0; i++)
            {
                var old = _unchecked.Dequeue();
                if (old) _unchecked.Enqueue(old);
                else _listeners.Remove(old);
            }
            _unchecked.Enqueue(owner);
            return _listeners[owner] = new ObjectListeners(_driver, owner, null);
        }

        /// <summary>Of two components above one object, the lower, or the first if they are on the same.</summary>
        private static Component Nearer(Component first, Component second) =>
            second is null || (first is object && first.transform.IsChildOf(second.transform)) ? first : second;
    }

    internal static class Nearest<T> where T : Component
    {
        private static readonly List<T> Found = new List<T>();

        /// <summary>
        /// The nearest on an object or a parent, active or not, or null. It is one call into the engine at any depth,
        /// and unlike <c>GetComponentInParent</c> in the editor, it makes no garbage when it finds nothing.
        /// </summary>
        public static T Above(GameObject start)
        {
            start.GetComponentsInParent(true, Found);
            var nearest = Found.Count > 0 ? Found[0] : null;
            Found.Clear();
            return nearest;
        }
    }
}
