using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>Finds and creates the asset that holds the project's settings.</summary>
    internal static class SettingsAsset
    {
        public const string DefaultPath = Folder + "/" + HitpairSettings.ResourceName + ".asset";

        private const string Folder = "Assets/Resources";

        /// <summary>The path of every settings asset, whether or not it is where it can be loaded.</summary>
        public static string[] FindAll() => AssetDatabase.FindAssets($"t:{nameof(HitpairSettings)}")
            .Select(AssetDatabase.GUIDToAssetPath).OrderBy(path => path, StringComparer.Ordinal).ToArray();

        /// <summary>
        /// The project's asset, made with the defaults if need be. Null if another file is in its way.
        /// </summary>
        public static HitpairSettings LoadOrCreate()
        {
            var settings = HitpairSettings.Load();
            if (settings) return settings;
            // CreateAsset would replace that file without asking.
            if (AssetDatabase.GetAllAssetPaths().Contains(DefaultPath, StringComparer.OrdinalIgnoreCase))
            {
                Debug.LogError($"Hitpair cannot store its settings: {DefaultPath} is something else. Move it.", null);
                return null;
            }
            if (!AssetDatabase.IsValidFolder(Folder)) AssetDatabase.CreateFolder("Assets", "Resources");
            AssetDatabase.CreateAsset(ScriptableObject.CreateInstance<HitpairSettings>(), DefaultPath);
            return HitpairSettings.Load();
        }
    }
}
