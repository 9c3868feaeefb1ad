using System;
using System.Linq;
using UnityEngine.PlayerLoop;

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public static class PlayerLoop
    {
        public static PlayerLoopSystem GetCurrentPlayerLoop() => Headless.Counted(Copy(RunningLoop.Current));

        public static void SetPlayerLoop(PlayerLoopSystem loop) => RunningLoop.Current = Headless.Counted(Copy(loop));

        private static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            system.subSystemList = system.subSystemList?.Select(Copy).ToArray();
            return system;
        }
    }

    /// <summary>Apart from the class above, whose name is also that of a namespace.</summary>
    internal static class RunningLoop
    {
        public static PlayerLoopSystem Current = Phase(
            null,
            Phase(
                typeof(FixedUpdate),
                Step(typeof(FixedUpdate.ScriptRunBehaviourFixedUpdate), ScriptLoop.FixedUpdate.Run),
                Step(typeof(FixedUpdate.PhysicsFixedUpdate), () => Physics.Tick(SimulationMode.FixedUpdate)),
                Step(typeof(FixedUpdate.Physics2DFixedUpdate), () => Physics2D.Tick(SimulationMode2D.FixedUpdate)),
                Step(typeof(FixedUpdate.ScriptRunDelayedFixedFrameRate), () => Coroutine.ResumeAll(true))),
            Phase(
                typeof(Update),
                Step(typeof(Update.ScriptRunBehaviourUpdate), ScriptLoop.Update.Run),
                Step(typeof(Update.ScriptRunDelayedDynamicFrameRate), () => Coroutine.ResumeAll(false))),
            Phase(
                typeof(PreLateUpdate),
                Step(typeof(PreLateUpdate.Physics2DLateUpdate), () => Physics2D.Tick(SimulationMode2D.Update)),
                Step(typeof(PreLateUpdate.PhysicsLateUpdate), () => Physics.Tick(SimulationMode.Update)),
                Step(typeof(PreLateUpdate.ScriptRunBehaviourLateUpdate), ScriptLoop.LateUpdate.Run)));

        private static PlayerLoopSystem Phase(Type type, params PlayerLoopSystem[] systems) =>
            new PlayerLoopSystem { type = type, subSystemList = systems };

        private static PlayerLoopSystem Step(Type type, PlayerLoopSystem.UpdateFunction run) =>
            new PlayerLoopSystem { type = type, updateDelegate = run };
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct FixedUpdate
    {
        public struct ScriptRunBehaviourFixedUpdate { }
        public struct PhysicsFixedUpdate { }
        public struct Physics2DFixedUpdate { }
        public struct ScriptRunDelayedFixedFrameRate { }
    }

    public struct Update
    {
        public struct ScriptRunBehaviourUpdate { }
        public struct ScriptRunDelayedDynamicFrameRate { }
    }

    public struct PreLateUpdate
    {
        public struct Physics2DLateUpdate { }
        public struct PhysicsLateUpdate { }
        public struct ScriptRunBehaviourLateUpdate { }
    }
}
