using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;

namespace Hitpair
{
    /// <summary>One script's method for one trigger message.</summary>
    internal sealed class Handler
    {
        public MonoBehaviour Script;
        public Action<Collider> In3D;
#if HITPAIR_PHYSICS_2D
        public Action<Collider2D> In2D;
#endif
    }

    /// <summary>
    /// Finds <c>OnTrigger</c> methods as Unity does: of any access, inherited too, with or without the parameter, and
    /// perhaps a coroutine. It reflects once for each class, and the delegates that it makes need no JIT.
    /// </summary>
    internal sealed class HandlerBinder<TCollider> where TCollider : Component
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        /// <summary>By <see cref="EventKind"/>.</summary>
        private readonly Dictionary<Type, MethodInfo[]> _methods = new Dictionary<Type, MethodInfo[]>();
        private readonly string[] _names;

        public HandlerBinder(string suffix) =>
            _names = new[] { "OnTriggerEnter" + suffix, "OnTriggerStay" + suffix, "OnTriggerExit" + suffix };

        /// <summary>Null if the script has no method for that message.</summary>
        public Action<TCollider> Bind(MonoBehaviour script, EventKind kind)
        {
            var type = script.GetType();
            if (!_methods.TryGetValue(type, out var methods)) _methods[type] = methods = FindAll(type);
            return methods[(int)kind] is MethodInfo method ? Bind(script, method) : null;
        }

        private static Action<TCollider> Bind(MonoBehaviour script, MethodInfo method)
        {
            bool takesCollider = method.GetParameters().Length == 1;
            T Closed<T>() where T : Delegate => (T)Delegate.CreateDelegate(typeof(T), script, method);
            if (method.ReturnType == typeof(void))
            {
                if (takesCollider) return Closed<Action<TCollider>>();
                var plain = Closed<Action>();
                return _ => plain();
            }
            // No delegate type fits every value that a method may return, and Unity ignores those.
            if (method.ReturnType.IsValueType)
            {
                return other => method.Invoke(script, takesCollider ? new object[] { other } : null);
            }
            var withCollider = takesCollider ? Closed<Func<TCollider, object>>() : null;
            var without = takesCollider ? null : Closed<Func<object>>();
            return other =>
            {
                if ((takesCollider ? withCollider(other) : without()) is IEnumerator routine)
                {
                    script.StartCoroutine(routine);
                }
            };
        }

        /// <summary>The most derived class wins, and within a class, the method that takes the collider.</summary>
        private static MethodInfo Find(Type type, string name)
        {
            for (; type != null && type != typeof(MonoBehaviour); type = type.BaseType)
            {
                MethodInfo plain = null;
                foreach (var method in type.GetMethods(Declared))
                {
                    if (method.Name != name || method.IsGenericMethod) continue;
                    var parameters = method.GetParameters();
                    if (parameters.Length == 1 && parameters[0].ParameterType == typeof(TCollider)) return method;
                    if (parameters.Length == 0) plain = method;
                }
                if (plain != null) return plain;
            }
            return null;
        }

        private MethodInfo[] FindAll(Type type) => Array.ConvertAll(_names, name => Find(type, name));
    }
}
