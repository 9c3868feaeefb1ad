using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cube = 3 }

    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        internal readonly Transform Transform;
        internal int Layer;
        internal string Tag = "Untagged";
        internal bool ActiveSelf = true, ActiveInHierarchy = true, IsStatic;

        /// <summary>Mono makes a new string whenever a type is asked for its name.</summary>
        private static readonly Dictionary<Type, string> TypeNames = new Dictionary<Type, string>();

        public GameObject() : this("New Game Object") { }

        public GameObject(string name) : this(name, true) => Headless.EngineCalls++;

        internal GameObject(string name, bool active)
        {
            Name = name;
            ActiveSelf = ActiveInHierarchy = active;
            Transform = Attach(new Transform());
            Headless.Scene.Add(this);
        }

        public GameObject gameObject => this;
        public string tag { get => Live(Tag); set => Tag = Live(value); }
        public bool isStatic { get => Live(IsStatic); set => IsStatic = Live(value); }
        public bool activeSelf => Live(ActiveSelf);
        public bool activeInHierarchy => Live(ActiveInHierarchy);
        public Transform transform { get { Call(); return Transform; } }

        public int layer
        {
            get => Live(Layer);
            set
            {
                if ((uint)Live(value) < 32) Layer = value;
                else Headless.Errors.Add("A game object's layer needs to be in the range [0...31].");
            }
        }

        internal GameObject Parent => Transform.Parent?.Object;

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject($"{type}");
            made.Attach(new MeshFilter());
            made.Attach(new MeshRenderer());
            if (type == PrimitiveType.Sphere) made.Attach(new SphereCollider());
            else if (type == PrimitiveType.Capsule) made.Attach(new CapsuleCollider { Height = 2 });
            else made.Attach(new BoxCollider());
            return made;
        }

        public void SetActive(bool value)
        {
            ActiveSelf = Live(value);
            UpdateActive();
        }

        public bool CompareTag(string tag) => Live(Tag) == tag;

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType) =>
            Attach((Component)Activator.CreateInstance(Live(componentType), true));

        public T GetComponent<T>()
        {
            TryGetComponent(out T component);
            return component;
        }

        /// <param name="type">The name of its class or of a base class, without the namespace.</param>
        public Component GetComponent(string type)
        {
            foreach (var component in Live(Components))
            {
                for (var kind = component.GetType(); kind != typeof(Object); kind = kind.BaseType)
                {
                    if (!TypeNames.TryGetValue(kind, out string known)) TypeNames[kind] = known = kind.Name;
                    if (known == type) return component;
                }
            }
            return null;
        }

        public int GetComponentCount() => Live(Components.Count);

        public bool TryGetComponent<T>(out T component)
        {
            Call();
            return TryFind(out component);
        }

        public T[] GetComponents<T>() => Live(Components).OfType<T>().ToArray();

        public void GetComponents<T>(List<T> results)
        {
            Call();
            results.Clear();
            Collect(results);
        }

        public T GetComponentInParent<T>() => GetComponentInParent<T>(false);

        public T GetComponentInParent<T>(bool includeInactive)
        {
            Call();
            for (var at = this; at is object; at = at.Parent)
            {
                if ((includeInactive || at.ActiveInHierarchy) && at.TryFind(out T found)) return found;
            }
            return default;
        }

        public void GetComponentsInParent<T>(bool includeInactive, List<T> results)
        {
            Call();
            results.Clear();
            for (var at = this; at is object; at = at.Parent)
            {
                if (includeInactive || at.ActiveInHierarchy) at.Collect(results);
            }
        }

        public T GetComponentInChildren<T>() => GetComponentInChildren<T>(false);

        public T GetComponentInChildren<T>(bool includeInactive) =>
            GetComponentsInChildren<T>(includeInactive).FirstOrDefault();

        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);

        public T[] GetComponentsInChildren<T>(bool includeInactive) => Below<T>(Live(includeInactive)).ToArray();

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> results)
        {
            Call();
            results.Clear();
            CollectBelow(includeInactive, results);
        }

        internal T Attach<T>(T component) where T : Component
        {
            component.Object = this;
            Components.Add(component);
            component.UpdateRunning();
            return component;
        }

        internal bool TryFind<T>(out T component)
        {
            var sought = TypeTest<T>.Instance;
            for (int i = 0; i < Components.Count; i++)
            {
                if (!sought.Matches(Components[i])) continue;
                component = (T)(object)Components[i];
                return true;
            }
            component = default;
            return false;
        }

        /// <summary>The components of this object and of all below it.</summary>
        internal List<T> Below<T>(bool includeInactive)
        {
            var results = new List<T>();
            CollectBelow(includeInactive, results);
            return results;
        }

        internal void CollectBelow<T>(bool includeInactive, List<T> results)
        {
            if (!includeInactive && !ActiveInHierarchy) return;
            Collect(results);
            foreach (var child in Transform.Children) child.Object.CollectBelow(includeInactive, results);
        }

        /// <summary>Every object below has its new state before any script hears of it.</summary>
        internal void UpdateActive()
        {
            if (ActiveInHierarchy == ShouldBeActive()) return;
            var changed = Lists<Component>.Rent();
            SpreadActive(changed);
            foreach (var component in changed)
            {
                if (!(component is MonoBehaviour)) component.UpdateRunning();
            }
            foreach (var component in changed)
            {
                if (component is MonoBehaviour && !component.Destroyed) component.UpdateRunning();
            }
            Lists<Component>.Return(changed);
        }

        internal override IEnumerable<Object> Parts() =>
            Components.Concat(Transform.Children.SelectMany(child => child.Object.Parts())).Append(this);

        internal override void Disable() => UpdateActive();

        internal override void Detach()
        {
            base.Detach();
            Transform.Parent?.Children.Remove(Transform);
            Headless.Scene.Remove(this);
        }

        private bool ShouldBeActive() => ActiveSelf && !Dying && !Destroyed && (Parent?.ActiveInHierarchy ?? true);

        private void SpreadActive(List<Component> changed)
        {
            if (ActiveInHierarchy == ShouldBeActive()) return;
            ActiveInHierarchy = !ActiveInHierarchy;
            foreach (var component in Components) changed.Add(component);
            foreach (var child in Transform.Children) child.Object.SpreadActive(changed);
        }

        private void Collect<T>(List<T> results)
        {
            var sought = TypeTest<T>.Instance;
            for (int i = 0; i < Components.Count; i++)
            {
                if (sought.Matches(Components[i])) results.Add((T)(object)Components[i]);
            }
        }
    }
}
