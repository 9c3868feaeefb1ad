using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Owns whatever Hitpair must dispose of that no component does. The editor never unloads a native library, so all
    /// of it goes when play mode ends, before assemblies reload, and when the next play session begins.
    /// </summary>
    internal static class PlaySession
    {
        private static readonly Stack<Action> Releases = new Stack<Action>();

        /// <summary>With domain reload off, statics keep their values from the last session until this.</summary>
        public static event Action Beginning;

        /// <summary>Scripts still run after the end, in OnDisable and OnDestroy, and must start nothing anew.</summary>
        public static bool HasEnded { get; private set; }

        /// <summary>Whether it is ending because scripts have been recompiled.</summary>
        public static bool IsReloading { get; private set; }

        /// <summary>Has something released once, before all that was given earlier.</summary>
        public static void AtEnd(Action release)
        {
            if (Releases.Count == 0)
            {
                // In the editor, leaving play mode counts as quitting.
                Application.quitting += End;
#if UNITY_EDITOR
                UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += EndForReload;
#endif
            }
            Releases.Push(release);
        }

#if UNITY_EDITOR
        /// <summary>The scene view draws gizmos and water between two play sessions, too.</summary>
        public static void ResumeInEditMode() => HasEnded = false;

        private static void EndForReload()
        {
            IsReloading = true;
            End();
            IsReloading = false;
        }
#endif

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Begin()
        {
            End();
            HasEnded = false;
            Beginning?.Invoke();
        }

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is logged.")]
        private static void End()
        {
            HasEnded = true;
            while (Releases.Count > 0)
            {
                try
                {
                    Releases.Pop()();
                }
                catch (Exception error)
                {
                    Debug.LogException(error);
                }
            }
            Application.quitting -= End;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= EndForReload;
#endif
        }
    }
}
