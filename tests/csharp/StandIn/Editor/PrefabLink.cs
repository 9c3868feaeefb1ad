using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEngine
{
    public partial class Object
    {
        /// <summary>Null unless it is a copy of something in a prefab.</summary>
        [NonSerialized] internal PrefabLink Prefab;
        /// <summary>For a part of a prefab's loaded contents, the part of the asset that it is saved to.</summary>
        [NonSerialized] internal Object SavedAs;

        /// <summary>The refusals of DestroyImmediate.</summary>
        private bool MayBeDestroyed()
        {
            if (EditorUtility.IsPersistent(this))
            {
                Headless.Errors.Add("Destroying assets is not permitted to avoid data loss.");
                return false;
            }
            if (this is GameObject && Prefab?.Source is GameObject source && source.Parent is object)
            {
                throw new InvalidOperationException("Destroying a GameObject inside a Prefab instance is not allowed.");
            }
            if (!(this is Component component)) return true;
            var others = component.Object.Components.Where(it => !ReferenceEquals(it, this)).ToList();
            var required = others.SelectMany(it => it.GetType().GetCustomAttributes<RequireComponent>(true))
                .Select(it => it.m_Type0);
            if (!required.Any(type => type.IsInstanceOfType(this) && !others.Any(type.IsInstanceOfType))) return true;
            Headless.Errors.Add($"Can't remove {GetType().Name} because a script depends on it.");
            return false;
        }
    }

    public sealed partial class GameObject
    {
        /// <summary>The prefab asset that it is part of, or null.</summary>
        [NonSerialized] internal string AssetPath;
    }
}

namespace UnityEditor
{
    /// <summary>
    /// What ties a copy to its source in a prefab. As in Unity, a copy is made anew from its source and its recorded
    /// overrides whenever a prefab is saved, so a change that was not recorded is lost.
    /// </summary>
    internal sealed class PrefabLink
    {
        public readonly Object Source;
        public readonly Dictionary<FieldInfo, object> Overrides = new Dictionary<FieldInfo, object>();
        /// <summary>The source's components that an object has had. One that it no longer has was removed.</summary>
        private readonly HashSet<Component> _inherited = new HashSet<Component>();

        public PrefabLink(Object source) => Source = source;

        public static bool IsInstanceRoot(GameObject it) =>
            it.Prefab?.Source is GameObject source && source.Parent is null;

        /// <summary>An object outside every scene. As in a prefab asset, it is never active in the hierarchy.</summary>
        public static GameObject NewHiddenObject(string name, string assetPath)
        {
            var made = new GameObject(name, false) { AssetPath = assetPath };
            Headless.Scene.Remove(made);
            return made;
        }

        /// <summary>Brings every instance at or below this object up to date with its prefab.</summary>
        public static void MergeBelow(GameObject top)
        {
            foreach (var root in top.Parts().OfType<GameObject>().Where(IsInstanceRoot).ToList())
            {
                var copies = new Dictionary<Object, Object>();
                MergeStructure(root, copies);
                foreach (var copy in copies.Values)
                {
                    // An instance's own place is always an override.
                    if (copy == root.Transform) continue;
                    SavedFields.Write(copy, SavedFields.Read(copy.Prefab.Source), it => Lookup(copies, it));
                    SavedFields.Write(copy, copy.Prefab.Overrides, it => it);
                }
                if (Headless.Scene.Contains(root)) Activate(root);
            }
        }

        public static Object Lookup(Dictionary<Object, Object> map, Object it) =>
            map.TryGetValue(it, out var mapped) ? mapped : it;

        public PrefabLink Copy(Func<Object, Object> remap)
        {
            var copy = new PrefabLink(Source);
            foreach (var pair in Overrides) copy.Overrides[pair.Key] = SavedFields.Copy(pair.Value, remap);
            copy._inherited.UnionWith(_inherited);
            return copy;
        }

        public void Record(Object copy)
        {
            var inherited = SavedFields.Read(Source);
            foreach (var pair in SavedFields.Read(copy))
            {
                var own = SavedFields.Leaves(pair.Value).Select(it => (it as Object)?.Prefab?.Source ?? it);
                bool same = own.SequenceEqual(SavedFields.Leaves(inherited[pair.Key]));
                if (!same || Overrides.ContainsKey(pair.Key)) Overrides[pair.Key] = pair.Value;
            }
        }

        private static void Activate(GameObject top)
        {
            foreach (var it in top.Below<Transform>(true)) it.Object.UpdateActive();
            foreach (var it in top.Below<Component>(true)) it.UpdateRunning();
        }

        private static void MergeStructure(GameObject copy, Dictionary<Object, Object> copies)
        {
            var source = (GameObject)copy.Prefab.Source;
            copies[source] = copy;
            copy.Transform.Prefab ??= new PrefabLink(source.Transform);
            foreach (var stale in copy.Components.Where(it => it.Prefab != null && !it.Prefab.Source).ToList())
            {
                stale.DestroyNow();
            }
            foreach (var component in source.Components.Skip(1).Where(copy.Prefab._inherited.Add))
            {
                copy.AddComponent(component.GetType()).Prefab = new PrefabLink(component);
            }
            // Inherited components come before added ones.
            var ordered = copy.Components.OrderBy(it => it.Prefab == null).ToList();
            copy.Components.Clear();
            copy.Components.AddRange(ordered);
            foreach (var it in ordered.Where(it => it.Prefab != null)) copies[it.Prefab.Source] = it;

            foreach (var child in source.Transform.Children.Select(it => it.Object))
            {
                var own = copy.Transform.Children.Find(it => it.Object.Prefab?.Source == child)?.Object;
                if (own is null)
                {
                    own = Headless.Scene.Contains(copy)
                        ? new GameObject(child.Name, false) : NewHiddenObject(child.Name, copy.AssetPath);
                    own.Prefab = new PrefabLink(child);
                    own.Transform.Reparent(copy.Transform, false);
                }
                MergeStructure(own, copies);
            }
        }
    }
}
