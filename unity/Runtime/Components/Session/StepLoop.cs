using System;
using System.Collections.Generic;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;

namespace Hitpair
{
    /// <summary>Puts the step of the triggers into Unity's player loop, and leaves other systems as they are.</summary>
    internal static class StepLoop
    {
        /// <summary>Has <paramref name="step"/> called at the time that the settings name, until play ends.</summary>
        public static void Run(Action step)
        {
            Install(step);
            PlaySession.AtEnd(() => Install(null));
        }

        private static void Install(Action step)
        {
            var loop = PlayerLoop.GetCurrentPlayerLoop();
            for (int i = 0; i < loop.subSystemList.Length; i++)
            {
                ref var phase = ref loop.subSystemList[i];
                if (phase.subSystemList == null) continue;
                var systems = new List<PlayerLoopSystem>(phase.subSystemList);
                systems.RemoveAll(system => system.type == typeof(HitpairStep));
                if (step != null && phase.type == typeof(PreLateUpdate)) systems.Add(At(StepTiming.EachFrame, step));
                if (step != null && phase.type == typeof(FixedUpdate))
                {
                    int physics = systems.FindLastIndex(system => system.type == typeof(FixedUpdate.PhysicsFixedUpdate)
                        || system.type == typeof(FixedUpdate.Physics2DFixedUpdate));
                    systems.Insert(physics >= 0 ? physics + 1 : systems.Count, At(StepTiming.FixedUpdate, step));
                }
                phase.subSystemList = systems.ToArray();
            }
            PlayerLoop.SetPlayerLoop(loop);
        }

        private static PlayerLoopSystem At(StepTiming timing, Action step) => new PlayerLoopSystem
        {
            type = typeof(HitpairStep),
            updateDelegate = () =>
            {
                if (timing == TriggerSettings.Timing) step();
            },
        };
    }

    /// <summary>The name that the profiler shows.</summary>
    internal struct HitpairStep
    {
    }
}
