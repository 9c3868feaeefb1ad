using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>Scratch lists for loops that call scripts, since a script may start another such loop.</summary>
    internal static class Lists<T> where T : class
    {
        private static readonly Stack<List<T>> Free = new Stack<List<T>>();

        public static List<T> Rent() => Free.Count > 0 ? Free.Pop() : new List<T>();

        public static void Return(List<T> list)
        {
            list.Clear();
            Free.Push(list);
        }
    }

    /// <summary>Items in no order, which join and leave in constant time.</summary>
    internal sealed class UnorderedList<T> where T : class
    {
        public readonly List<T> Items = new List<T>();

        private readonly Dictionary<T, int> _places = new Dictionary<T, int>();

        /// <returns>Whether that changed anything.</returns>
        public bool Set(T item, bool listed)
        {
            if (listed == _places.TryGetValue(item, out int place)) return false;
            if (listed)
            {
                _places[item] = Items.Count;
                Items.Add(item);
                return true;
            }
            var last = Items[Items.Count - 1];
            Items[_places[last] = place] = last;
            Items.RemoveAt(Items.Count - 1);
            return _places.Remove(item);
        }
    }
}
