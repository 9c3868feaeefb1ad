using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace UnityEngine
{
    public class MissingReferenceException : SystemException
    {
        public MissingReferenceException(string message) : base(message) { }
    }

    /// <summary>
    /// A member that is native code in Unity goes through <see cref="Call"/> or <see cref="Live"/>, which count it and
    /// refuse a destroyed object. The stand-in itself uses the internal fields, so that it adds nothing to the count.
    /// </summary>
    public partial class Object
    {
        private static int _lastId;

        /// <summary>It rises in the order of creation.</summary>
        [NonSerialized] internal readonly int Id = ++_lastId;
        [NonSerialized] internal bool Destroyed;
        /// <summary>It is in the middle of being destroyed.</summary>
        [NonSerialized] internal bool Dying;
        private string _name = "";

        public string name { get => Live(Name); set => Name = Live(value); }

        internal virtual string Name { get => _name; set => _name = value; }

        // As in Unity, a destroyed object equals null, and finding that out is managed code.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator bool(Object exists) => exists is object && !exists.Destroyed;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool operator ==(Object x, Object y) =>
            y is null ? x is null || x.Destroyed : x is null ? y.Destroyed : ReferenceEquals(x, y);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool operator !=(Object x, Object y) => !(x == y);

        public override bool Equals(object obj) => (obj is null || obj is Object) && this == (Object)obj;
        public override int GetHashCode() => Id;
        public override string ToString() => Headless.Counted(Destroyed ? "null" : $"{Name} ({GetType().Name})");

        /// <summary>It and its children go at the end of the frame, and work as usual until then.</summary>
        public static void Destroy(Object obj)
        {
            if (!Headless.Counted(obj)) return;
            Headless.Doomed.Add(obj);
            if (!Headless.DestroyDisablesAtOnce) return;
            var own = obj is GameObject target ? target.Components : obj.Parts();
            foreach (var script in own.OfType<MonoBehaviour>().ToList()) script.SetEnabled(false);
        }

        public static void DestroyImmediate(Object obj)
        {
            if (!Headless.Counted(obj) || !obj.MayBeDestroyed()) return;
            if (!TriggerMessages.AreUnderWay || !(obj is GameObject || obj is Component)) obj.DestroyNow();
            else Headless.Errors.Add("Destroying immediately is not permitted during physics trigger callbacks.");
        }

        internal void DestroyNow()
        {
            if (Destroyed || Dying) return;
            Dying = true;
            Disable();
            var parts = Parts().ToList();
            foreach (var script in parts.OfType<MonoBehaviour>()) script.End();
            parts.RemoveAll(part => part.Destroyed);
            foreach (var part in parts) part.Detach();
            foreach (var part in parts) part.Destroyed = true;
            Dying = false;
        }

        /// <summary>It, and all that is destroyed with it.</summary>
        internal virtual IEnumerable<Object> Parts() => new[] { this };

        /// <summary>The first stage of being destroyed, in which scripts get OnDisable.</summary>
        internal virtual void Disable() { }

        /// <summary>The last stage of being destroyed.</summary>
        internal virtual void Detach() => Headless.Doomed.Remove(this);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Call()
        {
            if (Destroyed) ThrowMissing();
            Headless.EngineCalls++;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected T Live<T>(T value)
        {
            Call();
            return value;
        }

        internal void ThrowMissing() =>
            throw new MissingReferenceException($"The {GetType().Name} has been destroyed, but is still being used.");
    }
}
