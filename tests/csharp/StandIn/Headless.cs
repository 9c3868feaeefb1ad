using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.LowLevel;

namespace UnityEngine
{
    /// <summary>What the editor would do: enter and leave play mode with domain reload off, and run frames.</summary>
    public static partial class Headless
    {
        /// <summary>Everything that was logged, drawn as text or shown in a dialog.</summary>
        public static readonly List<string> Output = new List<string>();
        /// <summary>Errors that no test has expected yet.</summary>
        public static readonly List<string> Errors = new List<string>();
        /// <summary>Native containers that have not been disposed.</summary>
        public static int Allocations;
        /// <summary>The label of the button to press, in the next GUI or dialog that has it.</summary>
        public static string Press;

        internal static readonly HashSet<GameObject> Scene = new HashSet<GameObject>();
        internal static readonly HashSet<Object> Doomed = new HashSet<Object>();

        private static readonly Dictionary<Type, int> Orders = new Dictionary<Type, int>();

        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static void EnterPlayMode()
        {
            Application.isPlaying = true;
            var ours = AppDomain.CurrentDomain.GetAssemblies().Where(
                it => it.FullName.StartsWith("Hitpair.Unity,", StringComparison.Ordinal));
            var methods =
                ours.SelectMany(it => it.GetTypes()).SelectMany(type => type.GetMethods(Any | BindingFlags.Static));
            foreach (var method in methods.Where(it => it.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))))
            {
                method.Invoke(null, null);
            }
            foreach (var script in Resources.FindObjectsOfTypeAll<Behaviour>()) script.UpdateRunning();
        }

        /// <param name="keepScene">As with scene reload off. Otherwise every object is destroyed.</param>
        public static void ExitPlayMode(bool keepScene = false)
        {
            Application.Quit();
            if (!keepScene) UnloadScene();
            Application.isPlaying = false;
            foreach (var script in Resources.FindObjectsOfTypeAll<Behaviour>()) script.UpdateRunning();
        }

        public static void UnloadScene()
        {
            foreach (var root in Scene.Where(it => !it.transform.parent).ToList()) Object.DestroyImmediate(root);
            foreach (var doomed in Doomed.ToList()) Object.DestroyImmediate(doomed);
        }

        /// <summary>One frame, with one fixed step unless told otherwise.</summary>
        public static void Frame(bool fixedStep = true)
        {
            Time.time += Time.deltaTime;
            Rendering.AsyncGPUReadback.Advance();
            foreach (var phase in RunningLoop.Current.subSystemList.Skip(fixedStep ? 0 : 1))
            {
                foreach (var system in phase.subSystemList) system.updateDelegate?.Invoke();
            }
            Broadcast("OnGUI");
            foreach (var doomed in Doomed.ToList()) Object.DestroyImmediate(doomed);
        }

        internal static void Send(Object target, string message)
        {
            if (!target.Messages.TryGetValue(message, out var call))
            {
                for (var type = target.GetType(); type != null && call == null; type = type.BaseType)
                {
                    call = (Action)type.GetMethod(message, Any | BindingFlags.Instance)?.CreateDelegate(
                        typeof(Action), target);
                }
                target.Messages.Add(message, call);
            }
            try
            {
                call?.Invoke();
            }
            catch (Exception error) when (!(error is OutOfMemoryException))
            {
                Debug.LogException(error);
            }
        }

        internal static void Broadcast(string message)
        {
            foreach (var script in Resources.FindObjectsOfTypeAll<MonoBehaviour>().OrderBy(ExecutionOrder))
            {
                if (script.Running) Send(script, message);
            }
        }

        private static int ExecutionOrder(MonoBehaviour script)
        {
            var type = script.GetType();
            if (Orders.TryGetValue(type, out int order)) return order;
            return Orders[type] = type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
        }

        internal static bool Pressed(string label)
        {
            if (label != Press) return false;
            Press = null;
            return true;
        }
    }

    public static class Application
    {
        public static event Action quitting;

        public static bool isPlaying { get; internal set; }

        internal static void Quit() => quitting?.Invoke();
    }

    public static partial class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() =>
            Headless.Scene.SelectMany(it => it.Components).OfType<T>().ToArray();
    }

    public static partial class Debug
    {
        public static void LogWarning(object message, Object context) => Headless.Output.Add($"{message}");
        public static void LogError(object message, Object context) => Headless.Errors.Add($"{message}");
        public static void LogException(Exception error, Object context = null) => Headless.Errors.Add($"{error}");
    }
}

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
        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(RunningLoop.Current);

        public static void SetPlayerLoop(PlayerLoopSystem loop) => RunningLoop.Current = Copy(loop);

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
            Phase(typeof(UnityEngine.PlayerLoop.FixedUpdate), Scripts("FixedUpdate"),
                Phase(typeof(UnityEngine.PlayerLoop.FixedUpdate.PhysicsFixedUpdate))),
            Phase(null, Scripts("Update")),
            Phase(typeof(UnityEngine.PlayerLoop.PreLateUpdate), Scripts("LateUpdate")));

        private static PlayerLoopSystem Phase(Type type, params PlayerLoopSystem[] systems) =>
            new PlayerLoopSystem { type = type, subSystemList = systems };

        private static PlayerLoopSystem Scripts(string message) =>
            new PlayerLoopSystem { updateDelegate = () => Headless.Broadcast(message) };
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct FixedUpdate
    {
        public struct PhysicsFixedUpdate { }
    }

    public struct PreLateUpdate { }
}
