using System;
using System.Collections.Generic;

namespace Hitpair.Editor
{
    /// <summary>What can be wrong with the project's settings, each as a message that says how to mend it.</summary>
    internal static class SettingsProblems
    {
        public static IEnumerable<string> OfValues(HitpairSettings settings, bool hasPhysics2D)
        {
            if (!settings.UsePhysics2D) yield break;
            if (!hasPhysics2D)
            {
                yield return "Use Physics 2D is on, but this project has no 2D physics. Turn it off, or enable " +
                    "Physics 2D among the built-in packages of the Package Manager.";
            }
            if (settings.Plane == TriggerPlane.XZ || (settings.Plane == TriggerPlane.None && !settings.Detect2D))
            {
                yield return $"Use Physics 2D is on, but Plane is {settings.Plane}. Unity's 2D physics lies in XY, " +
                    "so set Plane to XY.";
            }
        }

        /// <param name="paths">Those of all the project's settings assets.</param>
        public static IEnumerable<string> OfAssets(IReadOnlyList<string> paths)
        {
            if (paths.Count > 1)
            {
                yield return $"There are {paths.Count} settings assets, and Hitpair reads only one. Delete all but " +
                    $"one of {string.Join(", ", paths)}.";
            }
            else if (paths.Count == 1 && !ReachesPlayers(paths[0]))
            {
                yield return $"A player cannot load {paths[0]}, and would run with the defaults. Move it to " +
                    $"{SettingsAsset.DefaultPath}.";
            }
        }

        /// <summary>A Resources folder inside an Editor folder is left out of builds.</summary>
        private static bool ReachesPlayers(string path) =>
            path.EndsWith($"/Resources/{HitpairSettings.ResourceName}.asset", StringComparison.OrdinalIgnoreCase)
            && path.IndexOf("/Editor/", StringComparison.OrdinalIgnoreCase) < 0;
    }
}
