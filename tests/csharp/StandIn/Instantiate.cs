using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public partial class Object
    {
        public static T Instantiate<T>(T original) where T : Object => Instantiate(original, null, false);

        public static T Instantiate<T>(T original, Transform parent) where T : Object =>
            Instantiate(original, parent, false);

        public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays) where T : Object =>
            (T)Cloner.Clone(original, (source, copy) =>
            {
                if (worldPositionStays) copy.Reparent(source.Parent, false);
                copy.Reparent(parent, worldPositionStays);
            });

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object =>
            Instantiate(original, position, rotation, null);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent)
            where T : Object =>
            (T)Cloner.Clone(original, (source, copy) =>
            {
                copy.Reparent(parent, false);
                copy.SetRotation(rotation);
                copy.SetPosition(position.x, position.y, position.z);
            });
    }

    /// <summary>
    /// Copies an object as Unity does: only what is serialized, and with references to anything that was copied
    /// pointing at its copy. Scripts wake once the whole copy is filled in and in place.
    /// </summary>
    internal sealed class Cloner
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        /// <summary>Unity serializes classes that are nested no deeper than this.</summary>
        private const int MaxDepth = 10;

        private static readonly Dictionary<Type, FieldInfo[]> Fields = new Dictionary<Type, FieldInfo[]>();

        private readonly Dictionary<Object, Object> _copies = new Dictionary<Object, Object>();

        /// <param name="place">It is given the original's transform and the copy's.</param>
        public static Object Clone(Object original, Action<Transform, Transform> place)
        {
            if (!original) throw new ArgumentException("The Object you want to instantiate is null.");
            Headless.EngineCalls++;
            var cloner = new Cloner();
            var source = original as GameObject ?? (original as Component)?.Object;
            var root = source is null ? cloner.Create(original) : cloner.CreateHierarchy(source);
            foreach (var pair in cloner._copies.Where(it => !(it.Key is GameObject || it.Key is Transform)))
            {
                cloner.CopyFields(pair.Key, pair.Value, 0);
            }
            root.Name = $"{original.Name}(Clone)";
            if (root is GameObject copy)
            {
                place(source.Transform, copy.Transform);
                copy.ActiveSelf = source.ActiveSelf;
                copy.UpdateActive();
            }
            return cloner._copies[original];
        }

        private static bool IsEngineType(Type type) => type.Assembly == typeof(Object).Assembly;

        /// <summary>The engine's own objects keep every field that is not marked.</summary>
        private static FieldInfo[] SerializedFields(Type type)
        {
            if (type == null) return Array.Empty<FieldInfo>();
            if (Fields.TryGetValue(type, out var fields)) return fields;
            bool keepsAll = IsEngineType(type) && typeof(Object).IsAssignableFrom(type);
            return Fields[type] = type.GetFields(Declared)
                .Where(it => !it.IsNotSerialized && !it.IsInitOnly)
                .Where(it => keepsAll || ((it.IsPublic || it.IsDefined(typeof(SerializeField)))
                    && IsSerializable(ElementType(it.FieldType) ?? it.FieldType)))
                .Concat(SerializedFields(type.BaseType)).ToArray();
        }

        private static Type ElementType(Type type) =>
            type.IsArray && type.GetArrayRank() == 1 ? type.GetElementType()
            : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0]
            : null;

        private static bool IsSerializable(Type type) =>
            IsCopiedWhole(type) || typeof(Object).IsAssignableFrom(type)
            || (type.IsSerializable && !type.IsAbstract && !type.IsArray && !typeof(Delegate).IsAssignableFrom(type)
                && type.Namespace?.Split('.')[0] != "System");

        private static bool IsCopiedWhole(Type type) =>
            type.IsPrimitive || type.IsEnum || type == typeof(string) || (type.IsValueType && IsEngineType(type));

        private Object Create(Object original) =>
            _copies[original] = (Object)Activator.CreateInstance(original.GetType(), true);

        /// <summary>The copy is inactive at its root, and its components have their default values.</summary>
        private GameObject CreateHierarchy(GameObject source)
        {
            var copy = new GameObject(source.Name, false) { Layer = source.Layer, Tag = source.Tag };
            var (from, to) = (source.Transform, copy.Transform);
            (_copies[source], _copies[from], copy.IsStatic) = (copy, to, source.IsStatic);
            (to.LocalPosition, to.LocalRotation) = (from.LocalPosition, from.LocalRotation);
            to.SetLocalScale(from.LocalScale);
            foreach (var component in source.Components.Where(it => !(it is Transform)))
            {
                copy.Attach((Component)Create(component));
            }
            foreach (var child in from.Children)
            {
                var inner = CreateHierarchy(child.Object);
                inner.Transform.Reparent(to, false);
                inner.ActiveSelf = child.Object.ActiveSelf;
            }
            return copy;
        }

        private void CopyFields(object from, object to, int depth)
        {
            foreach (var field in SerializedFields(from.GetType()))
            {
                field.SetValue(to, Copy(field.GetValue(from), depth));
            }
        }

        private object Copy(object value, int depth)
        {
            if (value is Object reference) return _copies.TryGetValue(reference, out var copy) ? copy : reference;
            if (value == null || IsCopiedWhole(value.GetType())) return value;
            if (value is Array array)
            {
                array = (Array)array.Clone();
                if (IsCopiedWhole(array.GetType().GetElementType())) return array;
                for (int i = 0; i < array.Length; i++) array.SetValue(Copy(array.GetValue(i), depth), i);
                return array;
            }
            if (depth == MaxDepth) return null;
            var type = value.GetType();
            object made = type.IsValueType || type.GetConstructor(Declared, null, Type.EmptyTypes, null) != null
                ? Activator.CreateInstance(type, true)
                : System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type);
            if (!(value is IList list)) CopyFields(value, made, depth + 1);
            else foreach (object item in list) ((IList)made).Add(Copy(item, depth));
            return made;
        }
    }
}
