using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    [Flags] public enum GizmoType { NotInSelectionHierarchy = 2, InSelectionHierarchy = 16 }
    [Flags] public enum AndroidArchitecture { None = 0, ARMv7 = 1, ARM64 = 2 }
    public enum MessageType { Info, Warning, Error }
    public enum BuildTarget { Android, WebGL }
    public sealed class DrawGizmo : Attribute { public DrawGizmo(GizmoType when) { } }
    public sealed class MenuItem : Attribute { public MenuItem(string path, bool validates = false) { } }
    public static class Selection
    {
        public static GameObject[] gameObjects = Array.Empty<GameObject>();
        public static Action selectionChanged;
    }
    public static class PlayerSettings
    {
        public static class Android { public static AndroidArchitecture targetArchitectures; }
    }

    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    public static class SessionState
    {
        private static readonly Dictionary<string, int> Values = new Dictionary<string, int>();

        public static void SetInt(string key, int value) => Values[key] = value;
        public static int GetInt(string key, int otherwise) =>
            Values.TryGetValue(key, out int value) ? value : otherwise;
    }

    public static class AssemblyReloadEvents
    {
        public static event Action beforeAssemblyReload;

        public static void AnnounceReload() => beforeAssemblyReload?.Invoke();
    }

    public class EditorWindow : Object
    {
        public static T GetWindow<T>(string title) => Activator.CreateInstance<T>();

        public void Repaint() => Headless.Send(this, "OnGUI");
    }

    public static class EditorGUILayout
    {
        public static bool Toggle(string label, bool value) => value ^ Headless.Pressed(label);
        public static void HelpBox(string text, MessageType type) => Headless.Output.Add(text);
        public static void LabelField(string label, string value) => Headless.Output.Add($"{label}: {value}");
        public static void ObjectField(Object shown, Type type, bool sceneObjects) => Headless.Output.Add($"{shown}");
    }

    public static class EditorUtility
    {
        public static bool IsPersistent(Object it) => false;
        public static void SetDirty(Object it) { }

        public static bool DisplayDialog(string title, string message, string ok, string cancel = null)
        {
            Headless.Output.Add(message);
            return Headless.Pressed(ok);
        }
    }

    public static class Undo
    {
        private static readonly Stack<Action> Group = new Stack<Action>();

        public static void IncrementCurrentGroup() => Group.Clear();
        public static int GetCurrentGroup() => 0;
        public static void SetCurrentGroupName(string name) { }
        public static void CollapseUndoOperations(int group) { }
        public static void RegisterCompleteObjectUndo(Object it, string name) { }

        public static T AddComponent<T>(GameObject target) where T : Component
        {
            var added = target.AddComponent<T>();
            Group.Push(() => Object.DestroyImmediate(added));
            return added;
        }

        public static void DestroyObjectImmediate(Component component)
        {
            Object.DestroyImmediate(component);
            Group.Push(() =>
            {
                component.Destroyed = false;
                component.Object.Components.Add(component);
            });
        }

        public static void PerformUndo()
        {
            while (Group.Count > 0) Group.Pop()();
        }
    }

    public sealed class PluginImporter
    {
        public static PluginImporter[] All = Array.Empty<PluginImporter>();

        public string assetPath, Cpu;
        public BuildTarget Target;

        public static PluginImporter[] GetImporters(BuildTarget target) =>
            All.Where(it => it.Target == target).ToArray();

        public string GetPlatformData(BuildTarget target, string key) => target == Target && key == "CPU" ? Cpu : "";
    }
}

namespace UnityEditor.Build
{
    public sealed class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }

    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary { public BuildTarget platform; }
    public sealed class BuildReport { public BuildSummary summary; }
}
