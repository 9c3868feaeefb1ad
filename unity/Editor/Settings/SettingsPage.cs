using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace Hitpair.Editor
{
    /// <summary>
    /// Project Settings > Hitpair. Until the project has a settings asset, the page shows an object with the defaults,
    /// so that looking at it adds no file. The first change creates the asset.
    /// </summary>
    internal sealed class SettingsPage : SettingsProvider
    {
        private const float LabelWidth = 220;

#if HITPAIR_PHYSICS_2D
        private const bool HasPhysics2D = true;
#else
        private const bool HasPhysics2D = false;
#endif

        private static readonly string[] Fields = { "m_Timing", "m_Detect2D", "m_Plane", "m_UsePhysics2D" };
        private static readonly string[] SearchWords = { "Trigger", "Timing", "Plane", "Physics 2D" };

        private HitpairSettings _defaults;
        private SerializedObject _shown;
        // Searching the project is too slow for every repaint.
        private string[] _assetPaths;

        private SettingsPage() : base("Project/Hitpair", SettingsScope.Project, SearchWords)
        {
        }

        [SettingsProvider]
        internal static SettingsProvider Create() => new SettingsPage();

        public override void OnActivate(string searchContext, VisualElement rootElement)
        {
            EditorApplication.projectChanged += ForgetAssetPaths;
            Undo.undoRedoPerformed += Repaint;
        }

        public override void OnDeactivate()
        {
            EditorApplication.projectChanged -= ForgetAssetPaths;
            Undo.undoRedoPerformed -= Repaint;
            _shown?.Dispose();
            if (_defaults) UnityEngine.Object.DestroyImmediate(_defaults);
            (_shown, _defaults, _assetPaths) = (null, null, null);
        }

        public override void OnGUI(string searchContext)
        {
            var asset = HitpairSettings.Load();
            Show(asset ? asset : Defaults());
            foreach (string problem in SettingsProblems.OfAssets(_assetPaths ??= SettingsAsset.FindAll()))
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }

            float labelWidth = EditorGUIUtility.labelWidth;
            EditorGUIUtility.labelWidth = LabelWidth;
            foreach (string field in Fields) EditorGUILayout.PropertyField(_shown.FindProperty(field));
            EditorGUIUtility.labelWidth = labelWidth;
            foreach (string problem in SettingsProblems.OfValues((HitpairSettings)_shown.targetObject, HasPhysics2D))
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }
            if (Application.isPlaying)
            {
                EditorGUILayout.HelpBox("Changes count from the next time that play mode starts.", MessageType.Info);
            }

            if (asset) _shown.ApplyModifiedProperties();
            else if (_shown.hasModifiedProperties) StoreFirstChange();
        }

        private HitpairSettings Defaults()
        {
            if (_defaults) return _defaults;
            _defaults = ScriptableObject.CreateInstance<HitpairSettings>();
            _defaults.hideFlags = HideFlags.DontSave;
            return _defaults;
        }

        private void Show(HitpairSettings settings)
        {
            if (_shown == null || _shown.targetObject != settings)
            {
                _shown?.Dispose();
                _shown = new SerializedObject(settings);
            }
            _shown.Update();
        }

        /// <summary>The asset is created with the defaults and then changed, so that Undo returns to them.</summary>
        private void StoreFirstChange()
        {
            var asset = SettingsAsset.LoadOrCreate();
            if (!asset) return;
            using var stored = new SerializedObject(asset);
            var property = _shown.GetIterator();
            for (bool first = true; property.NextVisible(first); first = false)
            {
                stored.CopyFromSerializedProperty(property);
            }
            stored.ApplyModifiedProperties();
        }

        private void ForgetAssetPaths() => _assetPaths = null;
    }
}
