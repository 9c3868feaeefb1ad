using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>The part of the settings page in which pairs of layers are ticked for the takeover.</summary>
    internal static class ServedLayersSection
    {
        public const string Field3D = "m_ServedLayers", Field2D = "m_ServedLayers2D";

        /// <summary>Only one layer shows its partners at a time, which keeps the page short.</summary>
        private static (string Field, int Layer) _unfolded;

        public static void Draw(SerializedObject settings)
        {
            EditorGUILayout.HelpBox(
                "Between ticked layers, Hitpair finds the trigger pairs and calls the OnTrigger methods. " +
                "Window > Analysis > Hitpair shows which pairs are worth ticking.", MessageType.Info);
            Draw(settings.FindProperty(Field3D), "3D");
#if HITPAIR_PHYSICS_2D
            Draw(settings.FindProperty(Field2D), "2D");
#endif
        }

        private static void Draw(SerializedProperty masks, string engine)
        {
            var pairs = Read(masks);
            // A ticked layer stays listed after it has lost its name, so that it can be unticked.
            var layers = Enumerable.Range(0, LayerPairs.Count)
                .Where(layer => pairs.Masks[layer] != 0 || LayerMask.LayerToName(layer).Length > 0).ToList();
            foreach (int layer in layers)
            {
                var partners = layers.Where(other => pairs[layer, other]).Select(Name).ToList();
                string title = Name(layer) + (partners.Count == 0 ? "" : $" (with {string.Join(", ", partners)})");
                var key = (masks.name, layer);
                if (EditorGUILayout.Foldout(_unfolded == key, $"{engine}: {title}", true))
                {
                    _unfolded = key;
                    if (TickPartners(pairs, layer, layers)) Write(masks, pairs);
                }
                else if (_unfolded == key)
                {
                    _unfolded = default;
                }
            }
        }

        /// <summary>Returns whether the user changed one.</summary>
        private static bool TickPartners(LayerPairs pairs, int layer, List<int> layers)
        {
            int before = pairs.Masks[layer];
            EditorGUI.indentLevel++;
            foreach (int other in layers)
            {
                pairs[layer, other] = EditorGUILayout.ToggleLeft(Name(other), pairs[layer, other]);
            }
            EditorGUI.indentLevel--;
            return pairs.Masks[layer] != before;
        }

        private static string Name(int layer) =>
            LayerMask.LayerToName(layer) is string name && name.Length > 0 ? name : $"Layer {layer}";

        private static LayerPairs Read(SerializedProperty masks)
        {
            var pairs = new LayerPairs();
            pairs.Add(Enumerable.Range(0, masks.arraySize).Select(i => masks.GetArrayElementAtIndex(i).intValue)
                .ToArray());
            return pairs;
        }

        private static void Write(SerializedProperty masks, LayerPairs pairs)
        {
            masks.arraySize = LayerPairs.Count;
            for (int i = 0; i < LayerPairs.Count; i++) masks.GetArrayElementAtIndex(i).intValue = pairs.Masks[i];
        }
    }
}
