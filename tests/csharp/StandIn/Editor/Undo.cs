using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>
    /// It remembers the last group only, and takes back only what was recorded before it was changed.
    /// </summary>
    public static class Undo
    {
        private static readonly Stack<Action> Group = new Stack<Action>();

        public static Action undoRedoPerformed;

        public static void IncrementCurrentGroup() => Group.Clear();
        public static int GetCurrentGroup() => 0;
        public static void SetCurrentGroupName(string name) { }
        public static void CollapseUndoOperations(int groupIndex) { }
        public static void RegisterCompleteObjectUndo(Object objectToUndo, string name) =>
            RecordObject(objectToUndo, name);

        public static void RecordObject(Object objectToUndo, string name)
        {
            objectToUndo.Call();
            var (values, prefab) = (SavedFields.Read(objectToUndo), objectToUndo.Prefab?.Copy(it => it));
            Group.Push(() =>
            {
                SavedFields.Write(objectToUndo, values, it => it);
                objectToUndo.Prefab = prefab;
            });
        }

        public static Component AddComponent(GameObject gameObject, Type type)
        {
            var added = gameObject.AddComponent(type);
            Group.Push(added.DestroyNow);
            return added;
        }

        public static void DestroyObjectImmediate(Component objectToUndo)
        {
            int index = objectToUndo.gameObject.Components.IndexOf(objectToUndo);
            Object.DestroyImmediate(objectToUndo);
            if (!objectToUndo.Destroyed) return;
            Group.Push(() =>
            {
                objectToUndo.Destroyed = false;
                objectToUndo.Object.Components.Insert(index, objectToUndo);
                objectToUndo.UpdateRunning();
            });
        }

        public static void PerformUndo()
        {
            while (Group.Count > 0) Group.Pop()();
            undoRedoPerformed?.Invoke();
        }
    }
}
