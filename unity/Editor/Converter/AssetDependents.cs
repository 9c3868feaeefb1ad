using System;
using System.Linq;
using UnityEditor;

namespace Hitpair.Editor
{
    /// <summary>Finds the assets that refer to a prefab. Unity only answers the opposite question.</summary>
    internal static class AssetDependents
    {
        /// <summary>The kinds of file that can hold a copy of a collider, or a script's reference to one.</summary>
        private static readonly string[] Extensions = { ".prefab", ".unity", ".asset", ".playable", ".controller" };

        /// <summary>
        /// For each asset's path, the paths of those that refer to it directly. It loads none of them.
        /// </summary>
        public static ILookup<string, string> Index() => (
            from path in AssetDatabase.GetAllAssetPaths()
            where Extensions.Any(extension => Has(path, extension))
            from dependency in AssetDatabase.GetDependencies(path, false)
            select (dependency, path)).ToLookup(it => it.dependency, it => it.path);

        public static bool Has(string path, string extension) =>
            path.EndsWith(extension, StringComparison.OrdinalIgnoreCase);
    }
}
