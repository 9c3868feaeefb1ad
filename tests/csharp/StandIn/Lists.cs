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

    /// <summary>Components in no order, which join and leave in constant time. Each can be in one such list.</summary>
    internal sealed class ComponentList<T> where T : Component
    {
        public readonly List<T> Items = new List<T>();

        /// <returns>Whether that changed anything.</returns>
        public bool Set(T component, bool listed)
        {
            if (listed == component.ListIndex >= 0) return false;
            if (listed)
            {
                component.ListIndex = Items.Count;
                Items.Add(component);
                return true;
            }
            var last = Items[Items.Count - 1];
            Items[last.ListIndex = component.ListIndex] = last;
            Items.RemoveAt(Items.Count - 1);
            component.ListIndex = -1;
            return true;
        }
    }
}
