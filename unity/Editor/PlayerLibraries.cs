using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;

namespace Hitpair.Editor
{
    /// <summary>Hitpair's native libraries for one build target, and which of them a player needs.</summary>
    internal sealed class PlayerLibraries
    {
        private const string SimulatorName = "libhitpair_simulator";

        private readonly BuildTarget _target;
        private readonly PluginImporter[] _plugins;

        public PlayerLibraries(BuildTarget target)
        {
            _target = target;
            _plugins = PluginImporter.GetImporters(target)
                .Where(plugin => Name(plugin) is "hitpair" || Name(plugin) is "libhitpair" || IsForSimulator(plugin))
                .ToArray();
        }

        public bool IsEmpty => _plugins.Length == 0;

        private static bool WantsSimulator => PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK;

        /// <summary>Xcode cannot link the library of the other SDK, and an importer has no setting for it.</summary>
        public void LeaveOutOtherSdk()
        {
            if (_target != BuildTarget.iOS) return;
            foreach (var plugin in _plugins)
            {
                bool isForSimulator = IsForSimulator(plugin);
                plugin.SetIncludeInBuildDelegate(_ => isForSimulator == WantsSimulator);
            }
        }

        /// <summary>The first CPU or SDK that the player is built for and that has no library, or null.</summary>
        public string FindMissing()
        {
            if (_target != BuildTarget.iOS)
            {
                return WantedCpus().FirstOrDefault(cpu => !_plugins.Any(it => Fits(it, cpu)));
            }
            if (_plugins.Any(plugin => IsForSimulator(plugin) == WantsSimulator)) return null;
            return WantsSimulator ? "the simulator" : "a device";
        }

        /// <summary>As an importer's CPU setting names them.</summary>
        private IEnumerable<string> WantedCpus()
        {
            if (_target == BuildTarget.Android)
            {
                // This is a list of names, or All, with which Unity builds for those that every version has.
                string ticked = PlayerSettings.Android.targetArchitectures.ToString();
                return (ticked == "All" ? "ARMv7, ARM64" : ticked).Split(',').Select(name => name.Trim())
                    .Where(name => name != "None");
            }
            bool isMac = _target == BuildTarget.StandaloneOSX;
            if (!isMac && _target != BuildTarget.StandaloneWindows64 && _target != BuildTarget.StandaloneLinux64)
            {
                return Array.Empty<string>();
            }
            string platform = BuildPipeline.GetBuildTargetName(_target);
            switch (EditorUserBuildSettings.GetPlatformSettings(platform, "Architecture").ToUpperInvariant())
            {
                case "ARM64": return new[] { "ARM64" };
                case "X64": return new[] { "x86_64" };
                default: return isMac ? new[] { "x86_64", "ARM64" } : new[] { "x86_64" };
            }
        }

        private bool Fits(PluginImporter plugin, string cpu)
        {
            string has = plugin.GetPlatformData(_target, "CPU");
            return string.Equals(has, cpu, StringComparison.OrdinalIgnoreCase) ||
                has == "AnyCPU" && _target != BuildTarget.Android;
        }

        private static bool IsForSimulator(PluginImporter plugin) => Name(plugin) == SimulatorName;

        private static string Name(PluginImporter plugin) => Path.GetFileNameWithoutExtension(plugin.assetPath);
    }
}
