using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType { Generic, Integer, ObjectReference, ExposedReference, ManagedReference }

    /// <summary>As in Unity, a change waits here until it is applied, and Update drops it.</summary>
    public sealed class SerializedObject : IDisposable
    {
        internal readonly Dictionary<FieldInfo, object> Pending = new Dictionary<FieldInfo, object>();
        internal readonly List<object> ManagedReferences = new List<object>();
        private readonly Object _target;
        private bool _disposed;

        public SerializedObject(Object obj) => _target = obj ? obj : throw new ArgumentException("Object is null");

        public Object targetObject => _disposed ? throw new ObjectDisposedException(nameof(SerializedObject)) : _target;
        public bool hasModifiedProperties => Pending.Count > 0;

        public void Dispose() => _disposed = true;

        public void Update()
        {
            targetObject.Call();
            Pending.Clear();
        }

        public SerializedProperty GetIterator() => new SerializedProperty(this, new SavedValue(targetObject));

        public SerializedProperty FindProperty(string propertyPath) => new SavedValue(targetObject).Children
            .Where(it => it.Name == propertyPath).Select(it => new SerializedProperty(this, it)).FirstOrDefault();

        public void CopyFromSerializedProperty(SerializedProperty prop) => Set(prop.At.Field, prop.Value);

        public bool ApplyModifiedProperties()
        {
            if (!hasModifiedProperties) return false;
            Undo.RecordObject(targetObject, "Modified Property");
            SavedFields.Write(targetObject, Pending, it => it);
            Pending.Clear();
            return true;
        }

        internal void Set(FieldInfo field, object value)
        {
            bool same = StructuralComparisons.StructuralEqualityComparer.Equals(field.GetValue(targetObject), value);
            if (same) Pending.Remove(field);
            else Pending[field] = value;
        }
    }

    public sealed class SerializedProperty
    {
        internal readonly SerializedObject Owner;
        internal SavedValue At;

        internal SerializedProperty(SerializedObject owner, SavedValue at) => (Owner, At) = (owner, at);

        public string name => At.Name;
        public string propertyPath => At.Path;
        public SerializedPropertyType propertyType => At.Kind;
        public bool isArray => At.Value is IList;
        public Object objectReferenceValue => (Object)Value;

        /// <summary>It can be set only for an array of integers.</summary>
        public int arraySize
        {
            get => ((IList)Value).Count;
            set
            {
                int[] items = (int[])Value;
                Array.Resize(ref items, value);
                Owner.Set(At.Field, items);
            }
        }

        public long managedReferenceId
        {
            get
            {
                if (At.Kind != SerializedPropertyType.ManagedReference) throw new InvalidOperationException();
                if (!Owner.ManagedReferences.Contains(At.Value)) Owner.ManagedReferences.Add(At.Value);
                return Owner.ManagedReferences.IndexOf(At.Value);
            }
        }

        internal object Value => At.Field != null && Owner.Pending.TryGetValue(At.Field, out object it) ? it : At.Value;

        public SerializedProperty GetArrayElementAtIndex(int index) =>
            new SerializedProperty(Owner, At.Children[0].Element(index, (IList)Value));

        /// <summary>As in Unity, it follows a cycle of managed references for as long as it is told to enter.</summary>
        public bool Next(bool enterChildren)
        {
            Owner.targetObject.Call();
            if (enterChildren && At.Children.Count > 0)
            {
                At = At.Children[0];
                return true;
            }
            while (At.Parent != null && At.Index + 1 == At.Parent.Children.Count) At = At.Parent;
            At = At.Parent?.Children[At.Index + 1];
            return At != null;
        }

        public bool NextVisible(bool enterChildren)
        {
            for (bool enter = enterChildren; Next(enter); enter = false)
            {
                if (At.Field != null && !At.Field.IsDefined(typeof(HideInInspector))) return true;
            }
            return false;
        }
    }

    /// <summary>A node in the tree of an object's saved data, with the names that Unity gives them.</summary>
    internal sealed class SavedValue
    {
        public readonly SavedValue Parent;
        public readonly string Name;
        public readonly int Index;
        public readonly object Value;
        public readonly FieldInfo Field;
        private readonly Type _type;
        private readonly bool _byReference;
        private List<SavedValue> _children;

        public SavedValue(Object root) => Value = root;

        private SavedValue(SavedValue parent, int index, string name, object value, Type type, FieldInfo field = null)
        {
            (Parent, Index, Name, Value, _type, Field) = (parent, index, name, value, type, field);
            _byReference = field?.IsDefined(typeof(SerializeReference)) ?? parent.Value is IList && parent._byReference;
        }

        public string Path => Parent.Parent == null ? Name : $"{Parent.Path}.{Name}";

        public SerializedPropertyType Kind =>
            Value is IList ? SerializedPropertyType.Generic
            : _byReference ? SerializedPropertyType.ManagedReference
            : typeof(Object).IsAssignableFrom(_type) ? SerializedPropertyType.ObjectReference
            : SavedFields.HasFields(Value) ? SerializedPropertyType.Generic
            : SerializedPropertyType.Integer;

        public List<SavedValue> Children => _children ??= FindChildren();

        public SavedValue Element(int index, IList items) => new SavedValue(
            this, index, $"data[{index}]", items[index], _type.GetElementType() ?? _type.GetGenericArguments()[0]);

        private List<SavedValue> FindChildren()
        {
            var children = new List<SavedValue>();
            void Add(string name, object value, Type type, FieldInfo field = null) =>
                children.Add(new SavedValue(this, children.Count, name, value, type, field));

            if (Value is IList list)
            {
                if (Name == "Array") children.AddRange(Enumerable.Range(0, list.Count).Select(i => Element(i, list)));
                else Add("Array", list, _type);
            }
            else if (Parent == null || SavedFields.HasFields(Value))
            {
                if (Value is Object root) Add("m_CorrespondingSourceObject", root.Prefab?.Source, typeof(Object));
                foreach (var it in SavedFields.Of(Value.GetType())) Add(it.Name, it.GetValue(Value), it.FieldType, it);
            }
            return children;
        }
    }
}
