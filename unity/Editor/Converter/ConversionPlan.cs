using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair.Editor
{
    /// <summary>
    /// Decides what becomes of each selected collider, and changes nothing. Every collider is traced to its original.
    /// One pass over the open scenes, and over the assets that depend on the originals' prefabs, then finds the copies
    /// that differ from their source and whatever uses an original or a copy.
    /// </summary>
    internal sealed class ConversionPlan
    {
        private readonly Dictionary<Component, Conversion> _byOriginal = new Dictionary<Component, Conversion>();
        private readonly Dictionary<string, string> _whyReadOnly = new Dictionary<string, string>();
        // For each prefab, the prefabs that it has copied a selected collider from.
        private readonly Dictionary<string, HashSet<string>> _sources = new Dictionary<string, HashSet<string>>();
        private readonly ColliderUsers _users;

        public ConversionPlan(IEnumerable<GameObject> selection)
        {
            _users = new ColliderUsers(NoteUser);
            foreach (var component in selection.SelectMany(it => it.GetComponentsInChildren<Component>(true)))
            {
                if (Colliders.IsCollider(component)) Add(component);
            }
            if (Conversions.All(it => it.Obstacle != null)) return;

            var scenes = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded).ToList();
            foreach (var root in scenes.SelectMany(scene => scene.GetRootGameObjects())) Search(root);
            SearchAssets(new HashSet<string>(scenes.Select(scene => scene.path)));
        }

        public List<Conversion> Conversions { get; } = new List<Conversion>();

        /// <summary>The prefabs that hold a selected collider or a copy of one, each after its sources.</summary>
        public List<string> PrefabsInOrder()
        {
            var (order, seen) = (new List<string>(), new HashSet<string>());
            void Visit(string path)
            {
                if (!seen.Add(path)) return;
                if (_sources.TryGetValue(path, out var sources)) sources.ToList().ForEach(Visit);
                order.Add(path);
            }
            foreach (string path in Conversions.Select(it => it.Path).Concat(_sources.Keys).OfType<string>())
            {
                Visit(path);
            }
            return order;
        }

        private void Add(Component selected)
        {
            var original = Prefabs.OriginalOf(selected);
            var saved = Prefabs.AsSaved(original);
            if (saved) original = saved;
            bool isTrigger = Colliders.IsTrigger(selected);
            if (_byOriginal.ContainsKey(original)) return;
            if (!isTrigger && (Colliders.HasProxy(selected) || Colliders.HasProxy(original))) return;

            var conversion = new Conversion(original);
            _byOriginal.Add(original, conversion);
            Conversions.Add(conversion);
            if (conversion.Replacement == null)
            {
                conversion.Leave(isTrigger
                    ? "Unity generates its shape, which a trigger would not follow. Give it a Collider Proxy."
                    : "Hitpair has no such shape.");
            }
            if (!saved) conversion.Leave("it is not in the saved prefab.");
            if (PrefabUtility.IsPrefabAssetMissing(original)) conversion.Leave("its prefab is missing.");
            if (conversion.Path != null) conversion.Leave(WhyReadOnly(conversion.Path));
        }

        private void SearchAssets(HashSet<string> openScenes)
        {
            var seen = new HashSet<string>(Conversions.Where(it => it.Obstacle == null).Select(it => it.Path));
            seen.Remove(null);
            if (seen.Count == 0) return;
            var (dependents, queue) = (AssetDependents.Index(), new Queue<string>(seen));
            while (queue.Count > 0)
            {
                string path = queue.Dequeue();
                if (!AssetDependents.Has(path, ".prefab"))
                {
                    foreach (var asset in AssetDatabase.LoadAllAssetsAtPath(path).OfType<ScriptableObject>())
                    {
                        if (asset) _users.Search(asset);
                    }
                    continue;
                }
                var held = Search(Prefabs.Load(path));
                // A prefab that only refers to another passes no copy on.
                if (held.Count == 0) continue;
                foreach (string dependent in dependents[path].Where(it => !openScenes.Contains(it)))
                {
                    if (AssetDependents.Has(dependent, ".unity"))
                    {
                        foreach (var conversion in held) conversion.ClosedScenes.Add(dependent);
                    }
                    else if (seen.Add(dependent))
                    {
                        queue.Enqueue(dependent);
                    }
                }
            }
        }

        /// <summary>Returns the conversions whose collider, or a copy of it, is in this hierarchy.</summary>
        private HashSet<Conversion> Search(GameObject root)
        {
            var held = new HashSet<Conversion>();
            if (!root) return held;
            // A component whose script is missing is null.
            foreach (var component in root.GetComponentsInChildren<Component>(true).Where(it => it))
            {
                if (component is Transform)
                {
                    CompareWithSource(component.gameObject);
                    continue;
                }
                _users.Search(component);
                if (!TryFind(component, out var conversion)) continue;
                held.Add(conversion);
                Examine(conversion, component);
            }
            return held;
        }

        private bool TryFind(Component component, out Conversion conversion)
        {
            conversion = null;
            return Colliders.IsCollider(component)
                && _byOriginal.TryGetValue(Prefabs.OriginalOf(component), out conversion);
        }

        /// <summary>Looks at an original or a copy for what would be lost, apart from its overrides.</summary>
        private static void Examine(Conversion conversion, Component collider)
        {
            if (Colliders.IsPartOfComposite(collider))
            {
                conversion.Leave($"a CompositeCollider2D merges the {Prefabs.Describe(collider)}.");
            }
            var source = Prefabs.SourceOf(collider);
            var inherited = source ? Replacement.Caveats(source) : Enumerable.Empty<string>();
            foreach (string caveat in Replacement.Caveats(collider).Except(inherited))
            {
                conversion.Caveats.Add(($"The {Prefabs.Describe(collider)} {caveat}", collider.gameObject));
            }
        }

        /// <summary>
        /// Whole replacements are compared, not overridden properties, so that a different body or static flag counts.
        /// </summary>
        private void CompareWithSource(GameObject holder)
        {
            var sourceObject = Prefabs.SourceOf(holder);
            if (!sourceObject) return;
            foreach (var source in sourceObject.GetComponents<Component>())
            {
                if (!TryFind(source, out var conversion) || conversion.Obstacle != null) continue;
                string path = Prefabs.PathOf(holder);
                if (path != null) SourcesOf(path).Add(Prefabs.PathOf(source));

                var copy = holder.GetComponents<Component>().FirstOrDefault(it => it && Prefabs.SourceOf(it) == source);
                if (copy && Colliders.IsTrigger(copy) != conversion.IsTrigger)
                {
                    conversion.Leave($"{Prefabs.Describe(holder)} overrides its Is Trigger.");
                    continue;
                }
                var (inherited, wanted) = (Wanted(source), Wanted(copy));
                if (inherited == null || inherited.SameAs(wanted)) continue;
                conversion.Overrides.Add(new CopyOverride(conversion, holder, wanted));
                if (path != null && WhyReadOnly(path) is string why)
                {
                    conversion.Leave($"\"{holder.name}\" overrides it, and {why}");
                }
            }
        }

        private static Replacement Wanted(Component collider) =>
            collider && (Colliders.IsTrigger(collider) || !Colliders.HasProxy(collider))
                ? Replacement.For(collider)
                : null;

        private void NoteUser(Component collider, Object user, string how)
        {
            // A solid collider only gains a proxy, so nothing that uses it is harmed.
            if (TryFind(collider, out var conversion) && conversion.IsTrigger && conversion.Obstacle == null)
            {
                conversion.Leave($"the {Prefabs.Describe(user)} {how}.");
            }
        }

        private HashSet<string> SourcesOf(string path) =>
            _sources.TryGetValue(path, out var sources) ? sources : _sources[path] = new HashSet<string>();

        private string WhyReadOnly(string path) =>
            _whyReadOnly.TryGetValue(path, out string why) ? why : _whyReadOnly[path] = Prefabs.WhyReadOnly(path);
    }
}
