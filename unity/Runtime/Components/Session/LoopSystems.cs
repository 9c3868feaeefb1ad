using System;
using System.Collections.Generic;
using UnityEngine.LowLevel;

namespace Hitpair
{
    /// <summary>Adds Hitpair's systems to Unity's player loop, and leaves those of others as they are.</summary>
    internal static class LoopSystems
    {
        /// <summary>Edits the list of systems of each phase of a frame, such as FixedUpdate.</summary>
        public static void Edit(Action<Type, List<PlayerLoopSystem>> edit)
        {
            var loop = PlayerLoop.GetCurrentPlayerLoop();
            for (int i = 0; i < loop.subSystemList.Length; i++)
            {
                ref var phase = ref loop.subSystemList[i];
                if (phase.subSystemList == null) continue;
                var systems = new List<PlayerLoopSystem>(phase.subSystemList);
                edit(phase.type, systems);
                phase.subSystemList = systems.ToArray();
            }
            PlayerLoop.SetPlayerLoop(loop);
        }

        /// <summary>Its type is the name that the profiler shows.</summary>
        public static PlayerLoopSystem Of<TName>(PlayerLoopSystem.UpdateFunction run) =>
            new PlayerLoopSystem { type = typeof(TName), updateDelegate = run };
    }
}
