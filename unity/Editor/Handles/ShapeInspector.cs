using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>The default inspector, under the button that turns a trigger's scene handles on.</summary>
    [CustomEditor(typeof(HitpairShape), true), CanEditMultipleObjects]
    internal sealed class ShapeInspector : UnityEditor.Editor
    {
        private static readonly GUIContent EditLabel = new GUIContent("Edit Trigger");

        public override void OnInspectorGUI()
        {
            // A proxy has the shape of its collider, which has a button of its own.
            if (!(target is HitpairColliderProxy)) EditorGUILayout.EditorToolbarForTarget(EditLabel, target);
            DrawDefaultInspector();
        }
    }
}
