using System.Linq;
using UnityEditor;
using UnityEditor.EditorTools;
using UnityEditor.IMGUI.Controls;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Draws a bounds handle on each selected trigger. As with Unity's colliders, a drag changes only the trigger that
    /// it is on.
    /// </summary>
    internal abstract class TriggerTool<T> : EditorTool where T : HitpairShape
    {
        private static readonly Color Enabled = new Color(0.3f, 0.8f, 1), Disabled = new Color(0.3f, 0.8f, 1, 0.4f);

        private GUIContent _icon;

        public override GUIContent toolbarIcon => _icon ??= new GUIContent(
            EditorGUIUtility.IconContent("EditCollider").image,
            "Edit the trigger's shape. While dragging, Alt keeps its center and Shift keeps its proportions.");

        protected abstract PrimitiveBoundsHandle Handle { get; }

        public override void OnToolGUI(EditorWindow window)
        {
            var plane = CurrentPlane();
            foreach (var trigger in targets.OfType<T>())
            {
                if (!trigger || EditorUtility.IsPersistent(trigger)) continue;
                var space = new HandleSpace(trigger.transform, plane);
                if (space.DraggableAxes == PrimitiveBoundsHandle.Axes.None) continue;
                using (new Handles.DrawingScope(space.Matrix)) Edit(trigger, space);
            }
        }

        /// <summary>Gives the handle the trigger's center and size.</summary>
        protected abstract void Show(T trigger, HandleSpace space);

        /// <summary>Gives the trigger what a drag has changed in the handle.</summary>
        protected abstract void Apply(T trigger, HandleSpace space);

        private static TriggerPlane CurrentPlane()
        {
            if (Application.isPlaying) return HitpairTriggers.Plane;
            var settings = HitpairSettings.Load();
            return settings ? settings.Plane : TriggerPlane.None;
        }

        private void Edit(T trigger, HandleSpace space)
        {
            // A handle reads its size as zero along a disabled axis, which would spoil the setters that Show calls.
            Handle.axes = PrimitiveBoundsHandle.Axes.All;
            Show(trigger, space);
            Handle.axes = space.DraggableAxes;
            Handle.SetColor(trigger.enabled ? Enabled : Disabled);
            EditorGUI.BeginChangeCheck();
            Handle.DrawHandle();
            if (!EditorGUI.EndChangeCheck()) return;
            Undo.RecordObject(trigger, "Edit Trigger");
            Apply(trigger, space);
            if (PrefabUtility.IsPartOfPrefabInstance(trigger))
            {
                PrefabUtility.RecordPrefabInstancePropertyModifications(trigger);
            }
        }
    }
}
