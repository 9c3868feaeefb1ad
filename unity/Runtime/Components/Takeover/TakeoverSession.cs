using System;
using System.Collections.Generic;
using System.Diagnostics;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;

namespace Hitpair
{
    /// <summary>
    /// The takeovers of one play session, and their places in the player loop. Whatever ends a session or a domain ends
    /// this too, which puts the layer matrices back.
    /// </summary>
    internal sealed class TakeoverSession
    {
        private static bool _ending;

        public readonly Takeover In3D = new Takeover(new PhysicsEngine3D());
#if HITPAIR_PHYSICS_2D
        public readonly Takeover In2D = new Takeover(new PhysicsEngine2D());
#endif
        /// <summary>Those that step. The editor adds its shadows here.</summary>
        public readonly List<Takeover> All = new List<Takeover>();

        private readonly Stopwatch _clock = new Stopwatch();

        private TakeoverSession()
        {
            All.Add(In3D);
#if HITPAIR_PHYSICS_2D
            All.Add(In2D);
#endif
        }

        /// <summary>Raised between the takeovers' search and Unity's step, for 2D physics or for 3D.</summary>
        public event Action<bool> Searched;

        /// <summary>
        /// Raised after each step, with the milliseconds that it took for Unity, Hitpair and the handlers.
        /// </summary>
        public event Action<bool, double> Stepped;

        public static TakeoverSession Current { get; private set; }

#if HITPAIR_PHYSICS_2D
        public int PairCount => In3D.Pairs.Count + In2D.Pairs.Count;
#else
        public int PairCount => In3D.Pairs.Count;
#endif

        /// <summary>Starts it with the project's pairs of layers. It is null outside play mode.</summary>
        public static TakeoverSession Start()
        {
            if (Current != null || _ending || !Application.isPlaying) return Current;
            Create();
            var settings = HitpairSettings.Load();
            if (!settings) return Current;
            Current.In3D.Layers.Wanted.Add(settings.ServedLayers);
#if HITPAIR_PHYSICS_2D
            Current.In2D.Layers.Wanted.Add(settings.ServedLayers2D);
#endif
            return Current;
        }

        private static void Create()
        {
            Current = new TakeoverSession();
            SetLoopSystems(true);
            Application.quitting += End;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += EndForReload;
#endif
        }

        /// <summary>With domain reload off, statics keep their values from the last session.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void BeginSession()
        {
            End();
            _ending = false;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        private static void StartIfAnyIsTicked()
        {
            static bool Any(int[] masks) => masks != null && Array.Exists(masks, mask => mask != 0);
            var settings = HitpairSettings.Load();
            if (settings && (Any(settings.ServedLayers) || Any(settings.ServedLayers2D))) Start();
        }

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
            foreach (var takeover in ended.All) takeover.Dispose();
            GeometrySources.ReleaseAll();
        }

#if UNITY_EDITOR
        /// <summary>When scripts recompile in play mode, the Awake that chose the layers does not run again.</summary>
        private static void EndForReload()
        {
            UnityEditor.SessionState.SetIntArray("Hitpair.Served", Current.In3D.Layers.Wanted.Masks);
#if HITPAIR_PHYSICS_2D
            UnityEditor.SessionState.SetIntArray("Hitpair.Served2D", Current.In2D.Layers.Wanted.Masks);
#endif
            End();
        }

        [UnityEditor.InitializeOnLoadMethod]
        internal static void ResumeAfterReload()
        {
            int[] served = UnityEditor.SessionState.GetIntArray("Hitpair.Served", Array.Empty<int>());
            if (served.Length == 0) return;
            UnityEditor.SessionState.EraseIntArray("Hitpair.Served");
            _ending = false;
            Create();
            Current.In3D.Layers.Wanted.Add(served);
#if HITPAIR_PHYSICS_2D
            Current.In2D.Layers.Wanted.Add(UnityEditor.SessionState.GetIntArray("Hitpair.Served2D",
                Array.Empty<int>()));
#endif
        }
#endif

        private static void SetLoopSystems(bool present) => LoopSystems.Edit((phase, systems) =>
        {
            systems.RemoveAll(
                system =>
                    system.type == typeof(HitpairTakeoverSearch) || system.type == typeof(HitpairTakeoverMessages));
            if (!present) return;
            Surround(systems, typeof(FixedUpdate.PhysicsFixedUpdate), false, PhysicsTiming.FixedUpdate);
            Surround(systems, typeof(FixedUpdate.Physics2DFixedUpdate), true, PhysicsTiming.FixedUpdate);
#if UNITY_2020_3_OR_NEWER
            Surround(systems, typeof(PreLateUpdate.Physics2DLateUpdate), true, PhysicsTiming.Update);
#endif
#if UNITY_2022_2_OR_NEWER
            Surround(systems, typeof(PreLateUpdate.PhysicsLateUpdate), false, PhysicsTiming.Update);
#endif
        });

        private static void Surround(List<PlayerLoopSystem> systems, Type physics, bool is2D, PhysicsTiming place)
        {
            int index = systems.FindIndex(system => system.type == physics);
            if (index < 0) return;
            systems.Insert(index + 1, LoopSystems.Of<HitpairTakeoverMessages>(() =>
                Current?.AfterPhysics(is2D, place)));
            systems.Insert(index, LoopSystems.Of<HitpairTakeoverSearch>(() => Current?.BeforePhysics(is2D, place)));
        }

        internal void BeforePhysics(bool is2D, PhysicsTiming place)
        {
            _clock.Restart();
            for (int i = 0; i < All.Count; i++)
            {
                if (All[i].Engine.Is2D == is2D) All[i].BeforePhysics(place);
            }
            if (Searched != null && StepsAt(is2D, place)) Searched(is2D);
        }

        internal void AfterPhysics(bool is2D, PhysicsTiming place)
        {
            for (int i = 0; i < All.Count; i++)
            {
                if (All[i].Engine.Is2D == is2D) All[i].AfterPhysics();
            }
            if (Stepped != null && StepsAt(is2D, place)) Stepped(is2D, _clock.Elapsed.TotalMilliseconds);
        }

        private bool StepsAt(bool is2D, PhysicsTiming place)
        {
            foreach (var takeover in All)
            {
                if (takeover.Engine.Is2D == is2D) return takeover.Engine.Timing == place;
            }
            return false;
        }

        // The names that the profiler shows.
        internal struct HitpairTakeoverSearch
        {
        }

        internal struct HitpairTakeoverMessages
        {
        }
    }
}
