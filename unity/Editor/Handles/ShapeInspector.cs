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
            bool hasHandles =
                target is HitpairSphereTrigger || target is HitpairCapsuleTrigger || target is HitpairBoxTrigger;
            if (hasHandles) EditorGUILayout.EditorToolbarForTarget(EditLabel, target);
            DrawDefaultInspector();
        }
    }
}
