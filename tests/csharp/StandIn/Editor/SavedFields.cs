using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEngine
{
    public sealed class SerializeReference : Attribute { }
}

namespace UnityEditor
{
    /// <summary>Which fields Unity saves, and how their values are copied and compared.</summary>
    internal static class SavedFields
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private static readonly Dictionary<Type, FieldInfo[]> Known = new Dictionary<Type, FieldInfo[]>
        {
            [typeof(GameObject)] = Named(typeof(GameObject), "Layer", "Tag", "ActiveSelf", "IsStatic"),
            [typeof(Transform)] = Named(typeof(Transform), "LocalPosition", "LocalRotation", "LocalScale"),
        };

        public static FieldInfo[] Of(Type type)
        {
            if (Known.TryGetValue(type, out var fields)) return fields;
            if (type == typeof(Object) || type.BaseType == null) return Array.Empty<FieldInfo>();
            return Known[type] = Of(type.BaseType).Concat(type.GetFields(Declared).Where(IsSaved)).ToArray();
        }

        public static Dictionary<FieldInfo, object> Read(Object it) =>
            Of(it.GetType()).ToDictionary(field => field, field => Copy(field.GetValue(it), target => target));

        public static void Write(Object it, Dictionary<FieldInfo, object> values, Func<Object, Object> remap)
        {
            foreach (var pair in values) pair.Key.SetValue(it, Copy(pair.Value, remap));
            (it as Transform)?.Recompute();
        }

        public static object Copy(object value, Func<Object, Object> remap)
        {
            switch (value)
            {
                case Object target:
                    return remap(target);
                case Array array:
                    var copies = (Array)array.Clone();
                    for (int i = 0; i < array.Length; i++) copies.SetValue(Copy(array.GetValue(i), remap), i);
                    return copies;
                case IList list:
                    var items = (IList)Activator.CreateInstance(list.GetType());
                    foreach (object item in list) items.Add(Copy(item, remap));
                    return items;
                default:
                    if (!HasFields(value)) return value;
                    object copy = Activator.CreateInstance(value.GetType(), true);
                    foreach (var field in Of(value.GetType())) field.SetValue(copy, Copy(field.GetValue(value), remap));
                    return copy;
            }
        }

        /// <summary>The numbers, strings and references in a value, in order.</summary>
        public static IEnumerable<object> Leaves(object value) =>
            value is IList list ? list.Cast<object>().SelectMany(Leaves)
            : HasFields(value) ? Of(value.GetType()).SelectMany(field => Leaves(field.GetValue(value)))
            : new[] { value };

        /// <summary>Whether it is a class or struct whose fields are saved inside its holder.</summary>
        public static bool HasFields(object value) =>
            value != null && !(value is Object) && IsInline(value.GetType());

        private static bool IsInline(Type type) => typeof(UnityEngine.Events.UnityEventBase).IsAssignableFrom(type)
            || (type.IsSerializable && !type.IsEnum && type.Assembly != typeof(int).Assembly);

        /// <summary>A built-in component saves its private state too. A script saves only what it marks.</summary>
        private static bool IsSaved(FieldInfo field) =>
            !field.IsNotSerialized && !field.IsInitOnly && (field.IsPublic || IsBuiltIn(field.DeclaringType)
                || field.IsDefined(typeof(SerializeField)) || field.IsDefined(typeof(SerializeReference)));

        private static bool IsBuiltIn(Type type) =>
            type.Assembly == typeof(Object).Assembly && typeof(Component).IsAssignableFrom(type);

        private static FieldInfo[] Named(Type type, params string[] names) =>
            Array.ConvertAll(names, name => type.GetField(name, Declared));
    }
}
