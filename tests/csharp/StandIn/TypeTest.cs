using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace UnityEngine
{
    /// <summary>Remembers which classes of component are of a type, since <c>is T</c> is slow on Mono.</summary>
    internal sealed class TypeTest
    {
        private static readonly List<Type> Classes = new List<Type>();

        private readonly Type _sought;
        /// <summary>For each of the classes that were known when it was last needed.</summary>
        private bool[] _matches = Array.Empty<bool>();

        public TypeTest(Type sought) => _sought = sought;

        public static int IndexOf(Type type)
        {
            for (int i = 0; i < Classes.Count; i++)
            {
                if (ReferenceEquals(Classes[i], type)) return i;
            }
            Classes.Add(type);
            return Classes.Count - 1;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Matches(Component component)
        {
            if (component.TypeIndex >= _matches.Length) Learn();
            return _matches[component.TypeIndex];
        }

        private void Learn()
        {
            _matches = new bool[Classes.Count];
            for (int i = 0; i < _matches.Length; i++) _matches[i] = _sought.IsAssignableFrom(Classes[i]);
        }
    }

    internal static class TypeTest<T>
    {
        public static readonly TypeTest Instance = new TypeTest(typeof(T));
    }
}
