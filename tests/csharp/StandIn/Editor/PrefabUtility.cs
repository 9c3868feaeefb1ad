using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor.Experimental.SceneManagement;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public static class PrefabUtility
    {
        /// <summary>The path of each prefab that was saved, in order.</summary>
        public static readonly List<string> Saved = new List<string>();
        /// <summary>The prefabs whose saving fails without warning, and whether it throws.</summary>
        public static readonly Dictionary<string, bool> Unsavable = new Dictionary<string, bool>();

        /// <summary>The roots that LoadPrefabContents has returned, and that have not been unloaded.</summary>
        public static readonly HashSet<GameObject> LoadedContents = new HashSet<GameObject>();

        public static T GetCorrespondingObjectFromSource<T>(T componentOrGameObject) where T : Object =>
            Checked(componentOrGameObject).Prefab?.Source is T source && source ? source : null;

        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) =>
            Checked(componentOrGameObject).Prefab != null;

        public static bool IsPrefabAssetMissing(Object instanceComponentOrGameObject) =>
            Checked(instanceComponentOrGameObject).Prefab is PrefabLink link && !link.Source;

        public static bool IsPartOfImmutablePrefab(Object componentOrGameObject) =>
            IsImmutable(AssetDatabase.GetAssetPath(Checked(componentOrGameObject)));

        public static void RecordPrefabInstancePropertyModifications(Object targetObject) =>
            Checked(targetObject).Prefab?.Record(targetObject);

        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent)
        {
            var asset = (GameObject)assetComponentOrGameObject;
            if (asset.AssetPath == null || asset.Parent is object) throw new ArgumentException("It is not a prefab.");
            var instance = new GameObject(asset.Name) { Prefab = new PrefabLink(asset) };
            SavedFields.Write(instance.Transform, SavedFields.Read(asset.Transform), it => it);
            instance.Transform.Reparent(parent, false);
            PrefabLink.MergeBelow(instance);
            return instance;
        }

        public static GameObject LoadPrefabContents(string assetPath)
        {
            if (!assetPath.EndsWith(".prefab", StringComparison.Ordinal)
                || !Headless.Assets.TryGetValue(assetPath, out var asset))
            {
                throw new ArgumentException($"{assetPath} is not a prefab file.");
            }
            var copies = CopyTree((GameObject)asset, null);
            foreach (var pair in copies) pair.Value.SavedAs = pair.Key;
            var root = (GameObject)copies[asset];
            LoadedContents.Add(root);
            return root;
        }

        public static void UnloadPrefabContents(GameObject contentsRoot)
        {
            if (!LoadedContents.Remove(contentsRoot)) throw new ArgumentException("It is not a prefab's contents.");
            contentsRoot.DestroyNow();
        }

        /// <summary>The root of an instance is saved as a variant.</summary>
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            if (IsImmutable(assetPath)) throw new ArgumentException($"{assetPath} is immutable.");
            if (instanceRoot.Prefab != null && !PrefabLink.IsInstanceRoot(instanceRoot))
            {
                throw new ArgumentException("Can't save part of a Prefab instance as a Prefab.");
            }
            if (Unsavable.TryGetValue(assetPath, out bool throws) && throws) throw new ArgumentException("Bad path.");
            success = AssetDatabase.IsOpenForEdit(assetPath) && !Unsavable.ContainsKey(assetPath)
                && instanceRoot.Below<MissingScript>(true).Count == 0;
            if (!success) return null;
            Saved.Add(assetPath);
            var asset = Import(instanceRoot, assetPath);
            // The longest chain of sources has no more links than there are prefabs.
            var prefabs = Headless.Assets.Values.OfType<GameObject>().ToList();
            foreach (var prefab in prefabs.SelectMany(_ => prefabs)) PrefabLink.MergeBelow(prefab);
            foreach (var root in Headless.Scene.Where(it => it.Parent is null).ToList()) PrefabLink.MergeBelow(root);
            PrefabStageUtility.Reload();
            return asset;
        }

        /// <summary>Puts a hierarchy in the project as it is, as importing a model or a package does.</summary>
        public static GameObject Import(GameObject root, string assetPath) =>
            (GameObject)(Headless.Assets[assetPath] = CopyTree(root, assetPath)[root]);

        private static bool IsImmutable(string path) =>
            path.StartsWith("Packages/", StringComparison.Ordinal) || path.EndsWith(".fbx", StringComparison.Ordinal);

        private static Object Checked(Object it) => it ? it : throw new ArgumentNullException(nameof(it));

        /// <summary>Copies into an asset, whose parts keep their identity, or with no path into new contents.</summary>
        private static Dictionary<Object, Object> CopyTree(GameObject root, string assetPath)
        {
            var copies = new Dictionary<Object, Object>();
            CopyStructure(root, assetPath, copies);
            foreach (var pair in copies)
            {
                SavedFields.Write(pair.Value, SavedFields.Read(pair.Key), it => PrefabLink.Lookup(copies, it));
                pair.Value.Prefab = pair.Key.Prefab?.Copy(it => PrefabLink.Lookup(copies, it));
            }
            return copies;
        }

        private static GameObject CopyStructure(GameObject from, string assetPath, Dictionary<Object, Object> copies)
        {
            var copy = (GameObject)from.SavedAs ?? PrefabLink.NewHiddenObject(from.Name, assetPath);
            (copies[from], copies[from.Transform]) = (copy, copy.Transform);
            var kept = from.Components.Skip(1)
                .Select(it => copies[it] = it.SavedAs ?? copy.AddComponent(it.GetType())).ToList();
            foreach (var removed in copy.Components.Skip(1).Except(kept).ToList()) removed.DestroyNow();
            foreach (var child in from.Transform.Children)
            {
                var own = CopyStructure(child.Object, assetPath, copies).Transform;
                if (own.Parent is null) own.Reparent(copy.Transform, false);
            }
            return copy;
        }
    }

    /// <summary>A component whose script is gone. As in Unity, it is listed, and equals null.</summary>
    public sealed class MissingScript : MonoBehaviour
    {
        public MissingScript() => Destroyed = true;
    }
}

namespace UnityEditor.Experimental.SceneManagement
{
    /// <summary>Prefab Mode. As in Unity, nothing public links its objects to those of the asset.</summary>
    public sealed class PrefabStage : Object
    {
        public string assetPath { get; internal set; }
        public GameObject prefabContentsRoot { get; internal set; }
        public StageScene scene { get; } = new StageScene();

        public bool IsPartOfPrefabContents(GameObject gameObject) =>
            gameObject.Transform.Root.Object == prefabContentsRoot;

        public sealed class StageScene { public bool isDirty; }
    }

    public static class PrefabStageUtility
    {
        private static PrefabStage _stage;

        public static PrefabStage GetCurrentPrefabStage() => _stage;

        public static PrefabStage GetPrefabStage(GameObject gameObject) =>
            _stage && _stage.IsPartOfPrefabContents(gameObject) ? _stage : null;

        /// <summary>What a double click on a prefab does.</summary>
        public static PrefabStage Open(string assetPath) => _stage =
            new PrefabStage { assetPath = assetPath, prefabContentsRoot = PrefabUtility.LoadPrefabContents(assetPath) };

        public static void Close()
        {
            if (_stage) PrefabUtility.UnloadPrefabContents(_stage.prefabContentsRoot);
            _stage = null;
        }

        /// <summary>As in Unity, a stage without unsaved changes follows its file.</summary>
        internal static void Reload()
        {
            if (!_stage || _stage.scene.isDirty) return;
            PrefabUtility.UnloadPrefabContents(_stage.prefabContentsRoot);
            _stage.prefabContentsRoot = PrefabUtility.LoadPrefabContents(_stage.assetPath);
        }
    }
}
