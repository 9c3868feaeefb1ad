using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Hitpair
{
    /// <summary>
    /// A scene with physics of its own, in which the start-up check can step without touching the game.
    /// </summary>
    internal abstract class ScratchScene : IDisposable
    {
        public const float Seconds = 0.02f;

        public readonly Scene Scene;

        /// <summary>The objects and the assets that it has made.</summary>
        protected readonly List<Object> Made = new List<Object>();

        protected ScratchScene(string name, LocalPhysicsMode physics) =>
            Scene = SceneManager.CreateScene(name, new CreateSceneParameters(physics));

        /// <summary>Solid colliders that reach to within half a unit of their origin. The first is a sphere.</summary>
        public abstract IEnumerable<Component> AddOneOfEachKind(int layer);

        /// <summary>A round trigger of radius 0.5 on a kinematic body.</summary>
        public abstract Component AddTrigger(Vector3 position, int layer, out CheckListener listener);

        /// <summary>A round, solid collider of radius 0.5 on a dynamic body that moves along x.</summary>
        public abstract Component AddBody(Vector3 position, int layer, float speed);

        /// <summary>Has a collider's body stop detecting, or stop being simulated.</summary>
        public abstract void TakeOutOfPhysics(Component collider);

        public abstract void Simulate();

        public void Dispose()
        {
            foreach (var made in Made) Object.DestroyImmediate(made);
            SceneManager.UnloadSceneAsync(Scene);
        }

        protected GameObject Make(int layer, Vector3 position = default)
        {
            var made = new GameObject("Hitpair's start-up check") { layer = layer };
            Made.Add(made);
            SceneManager.MoveGameObjectToScene(made, Scene);
            made.transform.position = position;
            return made;
        }
    }
}
