using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>A member that goes through <see cref="gameObject"/> does so in Unity too, and is two calls.</summary>
    public partial class Component : Object
    {
        internal readonly int TypeIndex;
        [NonSerialized] internal GameObject Object;
        /// <summary>Always true for the kinds that have no <c>enabled</c>.</summary>
        internal bool Enabled = true;

        public Component() => TypeIndex = TypeTest.IndexOf(GetType());

        public GameObject gameObject { get { Call(); return Object; } }
        public Transform transform { get { Call(); return Object.Transform; } }
        public string tag { get => gameObject.tag; set => gameObject.tag = value; }

        internal override string Name { get => Object.Name; set => Object.Name = value; }

        internal bool IsOn => Enabled && Object.ActiveInHierarchy && !Dying && !Destroyed;

        public T GetComponent<T>()
        {
            Call();
            Object.TryFind(out T component);
            return component;
        }

        public void GetComponents<T>(List<T> results)
        {
            if (Destroyed) ThrowMissing();
            Object.GetComponents(results);
        }

        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public bool CompareTag(string tag) => gameObject.CompareTag(tag);
        public T GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);
        public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.GetComponentsInChildren<T>(includeInactive);

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) =>
            gameObject.GetComponentsInChildren(includeInactive, result);

        public T[] GetComponentsInParent<T>(bool includeInactive)
        {
            var results = new List<T>();
            GetComponentsInParent(includeInactive, results);
            return results.ToArray();
        }

        public void GetComponentsInParent<T>(bool includeInactive, List<T> results) =>
            gameObject.GetComponentsInParent(includeInactive, results);

        /// <summary>Starts or stops its work, after a change to <see cref="IsOn"/> or to play mode.</summary>
        internal virtual void UpdateRunning() { }

        internal void SetEnabled(bool value)
        {
            Enabled = value;
            UpdateRunning();
        }

        internal override void Disable() => UpdateRunning();

        internal override void Detach()
        {
            base.Detach();
            Object.Components.Remove(this);
        }
    }

    public partial class Behaviour : Component
    {
        /// <summary>It is between OnEnable and OnDisable.</summary>
        [NonSerialized] internal bool Running;

        public bool enabled { get => Live(Enabled); set => SetEnabled(Live(value)); }

        /// <summary>As in Unity, it is still false in Awake.</summary>
        public bool isActiveAndEnabled => Live(IsOn && (Running || !Application.Playing));

        internal override void UpdateRunning()
        {
            if (Running == (Application.Playing && IsOn)) return;
            Running = !Running;
            OnRunningChanged();
        }

        private protected virtual void OnRunningChanged() => Headless.Send(this, Running ? "OnEnable" : "OnDisable");
    }

    public partial class MonoBehaviour : Behaviour
    {
        [NonSerialized] internal bool IsAwake, HasStarted;
        [NonSerialized] private bool _ended;

        /// <summary>Awake needs an active object, but not an enabled script.</summary>
        internal override void UpdateRunning()
        {
            if (!Application.Playing) IsAwake = HasStarted = _ended = false;
            if (!Application.Playing || !Object.ActiveInHierarchy) EndCoroutines();
            else if (!IsAwake && !_ended)
            {
                IsAwake = true;
                Headless.Send(this, "Awake");
            }
            if (!_ended && !Destroyed) base.UpdateRunning();
        }

        /// <summary>Sends OnDestroy, if Awake was sent.</summary>
        internal void End()
        {
            if (_ended) return;
            if (Running) SetEnabled(false);
            _ended = true;
            EndCoroutines();
            if (IsAwake) Headless.Send(this, "OnDestroy");
        }

        private protected override void OnRunningChanged()
        {
            if (Running) ScriptLoop.Add(this);
            base.OnRunningChanged();
        }
    }
}
