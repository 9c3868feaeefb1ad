using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public partial class Object
    {
        internal bool Destroyed;
        private Dictionary<string, Action> _messages;

        internal Dictionary<string, Action> Messages => _messages ??= new Dictionary<string, Action>();

        public virtual string name { get; set; }

        // As in Unity, a destroyed object equals null.
        public static implicit operator bool(Object it) => it is object && !it.Destroyed;
        public static bool operator ==(Object a, Object b) =>
            ReferenceEquals(a, b) || (a is null && !b) || (b is null && !a);
        public static bool operator !=(Object a, Object b) => !(a == b);

        public override bool Equals(object obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();
        public override string ToString() => Destroyed ? "null" : $"{name} ({GetType().Name})";

        /// <summary>Its own scripts are disabled at once. It and its children go at the end of the frame.</summary>
        public static void Destroy(Object it)
        {
            if (!it) return;
            var own = it is GameObject target ? target.Components : it.Parts();
            foreach (var script in own.OfType<Behaviour>().ToList()) script.enabled = false;
            Headless.Doomed.Add(it);
        }

        public static void DestroyImmediate(Object it)
        {
            if (!it) return;
            var parts = it.Parts().ToList();
            foreach (var script in parts.OfType<Behaviour>()) script.enabled = false;
            foreach (var script in parts.OfType<MonoBehaviour>()) Headless.Send(script, "OnDestroy");
            foreach (var part in parts) part.Detach();
            foreach (var part in parts) part.Destroyed = true;
        }

        internal virtual IEnumerable<Object> Parts() => new[] { this };

        internal virtual void Detach() => Headless.Doomed.Remove(this);

        private protected T Live<T>(T value) =>
            Destroyed ? throw new InvalidOperationException("MissingReferenceException") : value;
    }

    public enum PrimitiveType { Sphere, Capsule, Cube }

    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        private readonly Transform _transform;
        private bool _active = true;
        private string _name;

        public GameObject(string name = "GameObject")
        {
            _name = name;
            _transform = AddComponent<Transform>();
            Headless.Scene.Add(this);
        }

        public override string name { get => Live(_name); set => _name = value; }
        public string tag { get; set; } = "Untagged";
        public int layer { get; set; }
        public bool isStatic { get; set; }
        public Transform transform => Live(_transform);
        public bool activeInHierarchy =>
            Live(_active) && (!_transform.parent || _transform.parent.gameObject.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject($"{type}");
            made.AddComponent<MeshFilter>();
            made.AddComponent<MeshRenderer>();
            if (type == PrimitiveType.Sphere) made.AddComponent<SphereCollider>();
            else if (type == PrimitiveType.Capsule) made.AddComponent<CapsuleCollider>().height = 2;
            else made.AddComponent<BoxCollider>();
            return made;
        }

        public void SetActive(bool value)
        {
            _active = value;
            foreach (var script in GetComponentsInChildren<Behaviour>(true)) script.UpdateRunning();
        }

        public bool CompareTag(string other) => Live(tag) == other;

        public T AddComponent<T>() where T : Component
        {
            var component = (T)Activator.CreateInstance(typeof(T), true);
            component.Object = Live(this);
            Components.Add(component);
            (component as Behaviour)?.UpdateRunning();
            return component;
        }

        public bool TryGetComponent<T>(out T component)
        {
            component = GetComponent<T>();
            return component is object;
        }

        public T GetComponent<T>()
        {
            foreach (var component in Live(Components))
            {
                if (component is T found) return found;
            }
            return default;
        }

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            foreach (var component in Live(Components))
            {
                if (component is T found) results.Add(found);
            }
        }

        public T GetComponentInParent<T>() =>
            TryGetComponent(out T own) || !_transform.parent
                ? own : _transform.parent.gameObject.GetComponentInParent<T>();

        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>(false).FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            Parts().OfType<Component>().Where(it => includeInactive || it.gameObject.activeInHierarchy).OfType<T>()
                .ToArray();

        internal override IEnumerable<Object> Parts() =>
            Components.Concat(_transform.Children.SelectMany(child => child.gameObject.Parts())).Append(this);

        internal override void Detach()
        {
            base.Detach();
            _transform.parent?.Children.Remove(_transform);
            Headless.Scene.Remove(this);
        }
    }

    public partial class Component : Object
    {
        internal GameObject Object;

        public GameObject gameObject => Live(Object);
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        internal override void Detach()
        {
            base.Detach();
            Object.Components.Remove(this);
        }
    }

    public partial class Behaviour : Component
    {
        internal bool Running;
        private bool _enabled = true;

        public bool enabled
        {
            get => Live(_enabled);
            set
            {
                _enabled = value;
                UpdateRunning();
            }
        }

        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;

        internal void UpdateRunning()
        {
            if (Running == (Application.isPlaying && _enabled && gameObject.activeInHierarchy)) return;
            Running = !Running;
            Headless.Send(this, Running ? "OnEnable" : "OnDisable");
        }
    }

    public class MonoBehaviour : Behaviour { }

    public sealed partial class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        // Kept up to date, since Unity's native code reads these far faster than Mono could compute them.
        internal Matrix4x4 ToWorld = Matrix4x4.identity;
        internal Quaternion WorldRotation = Quaternion.identity;
        private (Vector3 Position, Quaternion Rotation, Vector3 Scale) _local =
            (default, Quaternion.identity, Vector3.one);

        public Transform parent { get; private set; }
        public Matrix4x4 localToWorldMatrix => Live(ToWorld);
        public Vector3 localPosition { get => _local.Position; set => Change(out _local.Position, value); }
        public Quaternion localRotation { get => _local.Rotation; set => Change(out _local.Rotation, value); }
        public Vector3 localScale { get => _local.Scale; set => Change(out _local.Scale, value); }
        public Vector3 position
        {
            get => Live(ToWorld).Column(3);
            set => localPosition = parent ? parent.ToLocal(value) : value;
        }
        public Quaternion rotation
        {
            get => Live(WorldRotation);
            set => localRotation = parent ? parent.rotation.Inverse * value : value;
        }

        public Vector3 forward => rotation * Vector3.forward;

        public void SetPositionAndRotation(Vector3 at, Quaternion turn) => (position, rotation) = (at, turn);

        public void SetParent(Transform newParent, bool worldPositionStays = true)
        {
            var (at, turn) = (position, rotation);
            parent?.Children.Remove(this);
            (parent = newParent)?.Children.Add(this);
            Recompute();
            if (worldPositionStays) (position, rotation) = (at, turn);
            foreach (var script in gameObject.GetComponentsInChildren<MonoBehaviour>(false))
            {
                Headless.Send(script, "OnTransformParentChanged");
            }
        }

        private Vector3 ToLocal(Vector3 world)
        {
            var unscaled = localRotation.Inverse * ((parent ? parent.ToLocal(world) : world) - localPosition);
            return new Vector3(unscaled.x / localScale.x, unscaled.y / localScale.y, unscaled.z / localScale.z);
        }

        private void Change<T>(out T field, T value)
        {
            field = value;
            Recompute();
        }

        private void Recompute()
        {
            (ToWorld, WorldRotation) = (Matrix4x4.TRS(localPosition, localRotation, localScale), localRotation);
            if (parent) (ToWorld, WorldRotation) = (parent.ToWorld * ToWorld, parent.WorldRotation * WorldRotation);
            foreach (var child in Children) child.Recompute();
        }
    }
}
