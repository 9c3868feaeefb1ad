using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    [Flags] public enum GizmoType { NotInSelectionHierarchy = 2, InSelectionHierarchy = 16 }
    public enum MessageType { Info, Warning, Error }
    public sealed class DrawGizmo : Attribute { public DrawGizmo(GizmoType when) { } }
    public sealed class MenuItem : Attribute { public MenuItem(string path, bool validates = false) { } }
    public static class Selection
    {
        public static GameObject[] gameObjects = Array.Empty<GameObject>();
        public static Action selectionChanged;
    }

    public sealed class InitializeOnLoadMethodAttribute : Attribute { }
    public enum PlayModeStateChange { EnteredEditMode }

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

    public static partial class EditorGUILayout
    {
        public static bool Toggle(string label, bool value) => value ^ Headless.Pressed(label);
        public static void HelpBox(string text, MessageType type) => Headless.Output.Add(text);
        public static void LabelField(string label, string value) => Headless.Output.Add($"{label}: {value}");
        public static void ObjectField(Object shown, Type type, bool sceneObjects) => Headless.Output.Add($"{shown}");
    }

    public static partial class EditorUtility
    {
        /// <summary>The buttons to press in the dialogs to come. A dialog that has none of them is closed.</summary>
        public static readonly HashSet<string> Answers = new HashSet<string>();

        public static void SetDirty(Object target) => target.Call();

        public static bool DisplayDialog(string title, string message, string ok, string cancel = null) =>
            DisplayDialogComplex(title, message, ok, cancel, null) == 0;

        public static int DisplayDialogComplex(string title, string message, string ok, string cancel, string alt)
        {
            Headless.Output.Add(message);
            return Answers.Contains(ok) || Headless.Pressed(ok) ? 0 : Answers.Contains(alt) ? 2 : 1;
        }
    }
}
