using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Hitpair.Editor
{
    /// <summary>
    /// Stops a player build that would have no native library, and so would fail only when it is run.
    /// </summary>
    internal sealed class PlayerBuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report) => Check(report.summary.platform);

        internal static void Check(BuildTarget target)
        {
            var plugins = PluginImporter.GetImporters(target).Where(plugin => IsHitpair(plugin.assetPath)).ToList();
            if (plugins.Count == 0) throw Missing($"{target}", "");
            if (target != BuildTarget.Android) return;
            string ticked = PlayerSettings.Android.targetArchitectures.ToString();
            foreach (string cpu in ticked.Split(',').Select(name => name.Trim()))
            {
                bool Fits(PluginImporter plugin) =>
                    string.Equals(plugin.GetPlatformData(target, "CPU"), cpu, StringComparison.OrdinalIgnoreCase);
                if (cpu != "All" && cpu != "None" && !plugins.Any(Fits))
                {
                    throw Missing(
                        $"Android on {cpu}", $" Or untick {cpu} under Target Architectures in the player settings.");
                }
            }
        }

        private static bool IsHitpair(string path)
        {
            string name = Path.GetFileNameWithoutExtension(path);
            return name == "hitpair" || name == "libhitpair";
        }

        private static BuildFailedException Missing(string platform, string alternative) => new BuildFailedException(
            $"Hitpair has no native library for {platform}. Install a release that has one, or run " +
            $"`cargo xtask install <project>` in Hitpair's source, which says what each platform needs.{alternative}");
    }
}
