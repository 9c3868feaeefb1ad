using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>One audience for each object that owns shapes. Unity does not say when one is destroyed.</summary>
    internal sealed class Owners
    {
        /// <summary>
        /// Each new owner has this many old ones checked, so the dead never outnumber the living for long.
        /// </summary>
        private const int CheckedPerOwner = 3;

        private readonly Dictionary<GameObject, ObjectAudience> _audiences =
            new Dictionary<GameObject, ObjectAudience>();
        private readonly Queue<GameObject> _unchecked = new Queue<GameObject>();
        private readonly Driver _driver;
        private long _lastNumber;

        public Owners(Driver driver) => _driver = driver;

        public int Count => _audiences.Count;

        public ObjectAudience AudienceOf(GameObject owner)
        {
            if (_audiences.TryGetValue(owner, out var audience)) return audience;
            for (int i = 0; i < CheckedPerOwner && _unchecked.Count > 0; i++)
            {
                var old = _unchecked.Dequeue();
                if (old) _unchecked.Enqueue(old);
                else _audiences.Remove(old);
            }
            _unchecked.Enqueue(owner);
            return _audiences[owner] = new ObjectAudience(_driver, owner, null) { Number = ++_lastNumber };
        }
    }
}
