using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// What is kept for each of Unity's objects, until it is destroyed. Unity does not say when that is. A value that
    /// is disposable is disposed when it goes.
    /// </summary>
    internal sealed class ObjectTable<TValue> where TValue : class
    {
        /// <summary>
        /// Each new entry has this many old ones checked, so the dead never outnumber the living for long.
        /// </summary>
        private const int CheckedPerEntry = 3;

        private readonly Dictionary<Object, TValue> _values = new Dictionary<Object, TValue>();
        private readonly Queue<Object> _unchecked = new Queue<Object>();

        public int Count => _values.Count;

        public TValue Find(Object key) => _values.TryGetValue(key, out var value) ? value : null;

        public TValue Add(Object key, TValue value)
        {
            for (int i = 0; i < CheckedPerEntry && _unchecked.Count > 0; i++)
            {
                var old = _unchecked.Dequeue();
                if (old) _unchecked.Enqueue(old);
                else Remove(old);
            }
            _unchecked.Enqueue(key);
            return _values[key] = value;
        }

        public void Clear()
        {
            while (_unchecked.Count > 0) Remove(_unchecked.Dequeue());
        }

        private void Remove(Object key)
        {
            (Find(key) as System.IDisposable)?.Dispose();
            _values.Remove(key);
        }
    }
}
