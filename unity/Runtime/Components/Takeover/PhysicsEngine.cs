using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair
{
    /// <summary>When Unity steps one of its physics engines.</summary>
    internal enum PhysicsTiming { FixedUpdate, Update, Script }

    /// <summary>One of Unity's two physics engines, as far as the takeover needs it.</summary>
    internal abstract class PhysicsEngine
    {
        /// <summary>Colliders are looked for within this distance of the origin, along each axis.</summary>
        public const float Reach = 1e6f;

        /// <summary>What the last query found. It is an array of <c>Collider</c> or of <c>Collider2D</c>.</summary>
        public Component[] Found;

        public abstract bool Is2D { get; }

        public string Name => Is2D ? "2D" : "3D";

        public abstract PhysicsTiming Timing { get; }

        /// <summary>Whether a collider that is disabled or destroyed sends Exit.</summary>
        public abstract bool SendsExitOnDisable { get; }

        public virtual bool SendsStay => true;

        /// <summary>The layer collision matrix as it is now, with the pairs that Hitpair has switched off.</summary>
        public abstract bool LayersMeet(int first, int second);

        public abstract void SetLayersMeet(int first, int second, bool meet);

        public abstract bool HasOwnPhysics(Scene scene);

        public abstract void SyncTransforms();

        /// <summary>
        /// Fills <see cref="Found"/> with the enabled colliders of some layers, and returns their number.
        /// </summary>
        public int FindAll(int layers) => Find(new Bounds(Vector3.zero, Vector3.one * (2 * Reach)), layers);

        public int Find(Bounds box, int layers)
        {
            while (true)
            {
                int count = Query(box, layers);
                if (count < Found.Length) return count;
                Resize(2 * Found.Length);
            }
        }

        public abstract TrackedCollider Track(Component collider, Receiver receiver);

        /// <summary>The layers that cannot be served because of a terrain's trees, and one such terrain.</summary>
        public virtual int FindTreeLayers(out Component terrain)
        {
            terrain = null;
            return 0;
        }

        /// <summary>Binds a script's method for one message, or returns null if it has none.</summary>
        public abstract Handler Bind(MonoBehaviour script, EventKind kind);

        /// <summary>A new, empty scene with physics of its own, for the start-up check.</summary>
        public abstract ScratchScene CreateScratchScene(string name);

        /// <summary>
        /// For the start-up check: makes the queries look in that scene, or in the default one again.
        /// </summary>
        public abstract void QueryIn(Scene? scene);

        protected abstract int Query(Bounds box, int layers);

        protected abstract void Resize(int length);
    }
}
