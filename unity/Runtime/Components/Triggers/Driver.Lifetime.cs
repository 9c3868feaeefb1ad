using UnityEngine;
using UnityEngine.PlayerLoop;

namespace Hitpair
{
    // The editor never unloads a native library, so whatever ends a session or a domain must end the driver too.
    internal sealed partial class Driver
    {
        /// <summary>The session is ending, so a shape that is enabled now must not start another driver.</summary>
        private static bool _ending;

        public static Driver Current { get; private set; }

        public static Driver Start()
        {
            if (Current != null || _ending) return Current;
            Current = new Driver();
            SetLoopSystems(true);
            Application.quitting += End;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += EndForReload;
#endif
            return Current;
        }

        /// <summary>With domain reload off, statics keep their values from the last session.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void BeginSession()
        {
            End();
            _ending = false;
            HitpairTriggers.ForgetSettings();
        }

        /// <summary>In the editor, leaving play mode counts as quitting.</summary>
        private static void End()
        {
            _ending = true;
            if (Current == null) return;
            Application.quitting -= End;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= EndForReload;
#endif
            SetLoopSystems(false);
            var ended = Current;
            Current = null;
            ended.Dispose();
            GeometrySources.ReleaseAll();
            ShapeMeasures.Release();
        }

#if UNITY_EDITOR
        /// <summary>
        /// When scripts recompile in play mode, the Awake that chose the settings does not run again.
        /// </summary>
        private static void EndForReload()
        {
            UnityEditor.SessionState.SetInt("Hitpair.Timing", (int)HitpairTriggers.Timing);
            UnityEditor.SessionState.SetInt("Hitpair.Plane", (int)HitpairTriggers.Plane);
            UnityEditor.SessionState.SetInt("Hitpair.Physics2D", HitpairTriggers.UsePhysics2D ? 1 : 0);
            UnityEditor.SessionState.SetInt("Hitpair.Articulations", HitpairTriggers.UseArticulationBodies ? 1 : 0);
            End();
        }

        [UnityEditor.InitializeOnLoadMethod]
        internal static void RestoreSettings()
        {
            int timing = UnityEditor.SessionState.GetInt("Hitpair.Timing", -1);
            if (timing < 0) return;
            UnityEditor.SessionState.SetInt("Hitpair.Timing", -1);
            HitpairTriggers.RestoreSettings(
                (StepTiming)timing,
                (TriggerPlane)UnityEditor.SessionState.GetInt("Hitpair.Plane", 0),
                UnityEditor.SessionState.GetInt("Hitpair.Physics2D", 0) != 0,
                UnityEditor.SessionState.GetInt("Hitpair.Articulations", 0) != 0);
        }
#endif

        private static void SetLoopSystems(bool present) => LoopSystems.Edit((phase, systems) =>
        {
            systems.RemoveAll(system => system.type == typeof(HitpairStep));
            if (!present || (phase != typeof(FixedUpdate) && phase != typeof(PreLateUpdate))) return;
            var timing = phase == typeof(FixedUpdate) ? StepTiming.FixedUpdate : StepTiming.EachFrame;
            int physics = systems.FindLastIndex(system => system.type == typeof(FixedUpdate.PhysicsFixedUpdate)
                || system.type == typeof(FixedUpdate.Physics2DFixedUpdate));
            bool isAfterPhysics = timing == StepTiming.FixedUpdate && physics >= 0;
            systems.Insert(isAfterPhysics ? physics + 1 : systems.Count, LoopSystems.Of<HitpairStep>(() =>
                Tick(timing)));
        });

        private static void Tick(StepTiming timing)
        {
            if (timing == HitpairTriggers.Timing) Current?.StepFromLoop();
        }

        /// <summary>The name that the profiler shows.</summary>
        internal struct HitpairStep
        {
        }
    }
}
