using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Events;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public sealed partial class GameObject
    {
        internal SceneData Scene = SceneManager.Active;

        public Scene scene => new Scene(Live(Scene));

        /// <summary>Its children go with it.</summary>
        internal void MoveTo(SceneData target)
        {
            if (Scene == target) return;
            var components = Below<Component>(true);
            foreach (var component in components) component.Object.Scene = target;
            foreach (var component in components.Where(it => !(it is MonoBehaviour))) component.UpdateRunning();
        }
    }

    public partial class Object
    {
        public static void DontDestroyOnLoad(Object target)
        {
            target.Call();
            var root = target as GameObject ?? (target as Component)?.Object;
            if (root?.Parent is null) root?.MoveTo(SceneManager.Persistent);
            else Headless.Output.Add("DontDestroyOnLoad only works for root GameObjects, or their components.");
        }
    }

    public class AsyncOperation : YieldInstruction
    {
        internal bool IsDone;

        public bool isDone => Headless.Counted(IsDone);
    }
}

namespace UnityEngine.SceneManagement
{
    [Flags] public enum LocalPhysicsMode { None = 0, Physics2D = 1, Physics3D = 2 }

    public struct CreateSceneParameters
    {
        public CreateSceneParameters(LocalPhysicsMode physicsMode) => localPhysicsMode = physicsMode;

        public LocalPhysicsMode localPhysicsMode { get; set; }
    }

    internal sealed class SceneData
    {
        private static int _lastHandle;

        public readonly int Handle = ++_lastHandle;
        public readonly string Name;
        public readonly Simulation Physics3D, Physics2D;
        public bool IsUnloaded;
        public AsyncOperation Unloading;

        public SceneData(string name, LocalPhysicsMode mode = default)
        {
            Name = name;
            Physics3D = mode.HasFlag(LocalPhysicsMode.Physics3D) ? new Simulation(false) : Physics.Default;
            Physics2D = mode.HasFlag(LocalPhysicsMode.Physics2D) ? new Simulation(true) : UnityEngine.Physics2D.Default;
        }
    }

    public partial struct Scene : IEquatable<Scene>
    {
        private readonly SceneData _data;

        internal Scene(SceneData data) => _data = data;

        public int handle => _data?.Handle ?? 0;
        public string name => IsValid() ? _data.Name : null;
        public bool isLoaded => IsValid() && _data.Unloading == null;

        internal SceneData Valid => IsValid() ? _data : throw new ArgumentException("The scene is invalid.");

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Equals(rhs);
        public static bool operator !=(Scene lhs, Scene rhs) => !lhs.Equals(rhs);

        public bool Equals(Scene other) => handle == other.handle;
        public override bool Equals(object obj) => obj is Scene other && Equals(other);
        public override int GetHashCode() => handle;

        public bool IsValid() => Headless.Counted(_data != null && !_data.IsUnloaded);

        public GameObject[] GetRootGameObjects()
        {
            var data = Valid;
            return Headless.Scene.Where(it => it.Scene == data && it.Parent is null).OrderBy(it => it.Id).ToArray();
        }
    }

    public static class SceneManager
    {
        /// <summary>It holds what DontDestroyOnLoad was called on. As in Unity, it is not listed.</summary>
        internal static readonly SceneData Persistent = new SceneData("DontDestroyOnLoad");
        internal static readonly List<SceneData> Loaded = new List<SceneData> { new SceneData("Main") };
        internal static SceneData Active = Loaded[0];

        public static event UnityAction<Scene> sceneUnloaded;

        /// <summary>It includes the scenes that are still unloading.</summary>
        public static int sceneCount => Headless.Counted(Loaded.Count);

        public static Scene GetActiveScene() => new Scene(Headless.Counted(Active));

        public static Scene GetSceneAt(int index) => (uint)Headless.Counted(index) < Loaded.Count
            ? new Scene(Loaded[index]) : throw new IndexOutOfRangeException($"Scene index {index} is out of range.");

        public static Scene CreateScene(string sceneName) => CreateScene(sceneName, default);

        public static Scene CreateScene(string sceneName, CreateSceneParameters parameters)
        {
            if (!Headless.Counted(Application.Playing)) throw new InvalidOperationException("It needs play mode.");
            if (string.IsNullOrEmpty(sceneName) || Loaded.Any(it => it.Name == sceneName))
            {
                throw new ArgumentException("A new scene needs a name that no other has.", nameof(sceneName));
            }
            Loaded.Add(new SceneData(sceneName, parameters.localPhysicsMode));
            return new Scene(Loaded.Last());
        }

        public static void MoveGameObjectToScene(GameObject go, Scene scene)
        {
            if (!go) throw new ArgumentNullException(nameof(go));
            go.MoveTo(go.Parent is null ? scene.Valid : throw new ArgumentException("The object is not a root."));
        }

        /// <summary>The scene goes at the end of the frame. The last one stays, which gives null.</summary>
        public static AsyncOperation UnloadSceneAsync(Scene scene)
        {
            var data = scene.Valid;
            if (Loaded.Any(it => it != data && it.Unloading == null)) return data.Unloading ??= new AsyncOperation();
            Headless.Output.Add("Unloading the last loaded scene is not supported.");
            return null;
        }

        internal static void FinishUnloading()
        {
            for (int i = Loaded.Count - 1; i >= 0; i--)
            {
                if (Loaded[i].Unloading != null) Unload(Loaded[i]);
            }
        }

        /// <summary>Leaves one scene, which has the default physics, and no trigger pairs.</summary>
        internal static void EndSession()
        {
            FinishUnloading();
            while (Loaded.Count > 1) Unload(Loaded.Last());
            Persistent.Physics3D.EndSession();
            Persistent.Physics2D.EndSession();
            if (Active.Physics3D == Persistent.Physics3D && Active.Physics2D == Persistent.Physics2D) return;
            Loaded.Add(new SceneData("Main"));
            Unload(Active);
        }

        private static void Unload(SceneData scene)
        {
            Loaded.Remove(scene);
            if (Active == scene) Active = Loaded[0];
            Headless.Unload(Headless.Scene.Where(it => it.Scene == scene));
            sceneUnloaded?.Invoke(new Scene(scene));
            scene.IsUnloaded = true;
            scene.Physics3D.IsUnloaded = scene.Physics3D != Physics.Default;
            scene.Physics2D.IsUnloaded = scene.Physics2D != Physics2D.Default;
            if (scene.Unloading != null) scene.Unloading.IsDone = true;
        }
    }
}
