using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Hitpair.Editor
{
    /// <summary>
    /// Stops a player build that would have no native library, and so would fail only when it is linked or run.
    /// </summary>
    internal sealed class PlayerBuildCheck : IPreprocessBuildWithReport
    {
        private const string OptOut =
            "To build without it, add HITPAIR_SKIP_BUILD_CHECK to the scripting define symbols.";

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            var target = report.summary.platform;
            var libraries = new PlayerLibraries(target);
            libraries.LeaveOutOtherSdk();
#if !HITPAIR_SKIP_BUILD_CHECK
            string problem = FindProblem(target, libraries);
            if (problem != null) throw new BuildFailedException($"{problem} {OptOut}");
#endif
        }

        private static string FindProblem(BuildTarget target, PlayerLibraries libraries)
        {
#if !UNITY_2021_2_OR_NEWER
            if (target == BuildTarget.WebGL) return "Hitpair's WebGL library needs Unity 2021.2 or later.";
#endif
            string part = libraries.FindMissing();
            if (part == null && !libraries.IsEmpty) return null;
            string platform = part == null ? $"{target}" : $"{target} on {part}";
            if (!IsSupported(target, part)) return $"Hitpair does not support {platform}.";
            return $"Hitpair has no native library for {platform}. Install the package from a release, which has " +
                "them all, or run `cargo xtask install <project>` in Hitpair's source, which says what each needs.";
        }

        private static bool IsSupported(BuildTarget target, string cpu)
        {
            switch (target)
            {
                case BuildTarget.Android: return cpu != "X86";
                case BuildTarget.StandaloneLinux64: return cpu != "ARM64";
                case BuildTarget.StandaloneWindows64:
                case BuildTarget.StandaloneOSX:
                case BuildTarget.iOS:
                case BuildTarget.WebGL: return true;
                default: return false;
            }
        }
    }
}
