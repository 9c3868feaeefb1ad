using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>The calls in which Unity's 3D and 2D physics differ, so that one test can try both.</summary>
    public abstract class PhysicsApi
    {
        public abstract bool Is2D { get; }

        /// <summary>A round collider of radius 0.5.</summary>
        public abstract Component AddBall(GameObject target, bool isTrigger);

        /// <summary>A kinematic body.</summary>
        public abstract Component AddBody(GameObject target);

        /// <summary>Makes a body dynamic and weightless, and has it move along x.</summary>
        public abstract void Launch(Component body, float speed);

        public abstract void Interpolate(Component body);

        public abstract void SyncTransforms();

        /// <summary>The x of a body's position in physics.</summary>
        public abstract float GetPosition(Component body);

        public abstract void SetPosition(Component body, float x);

        public abstract void MovePosition(Component body, float x);

        /// <summary>Has a body stop detecting, or stop being simulated.</summary>
        public abstract void TakeOutOfPhysics(Component body);

        public abstract void SetEnabled(Component collider, bool enabled);

        public abstract void SetTrigger(Component collider, bool isTrigger);

        public abstract bool LayersMeet(int first, int second);

        public abstract void SetLayersMeet(int first, int second, bool meet);

        public abstract bool Ignores(Component first, Component second);

        public abstract void SetIgnores(Component first, Component second, bool ignore);

#if UNITY_2022_2_OR_NEWER
        /// <summary>Sets the layer overrides of a collider, or those of a body, which has no priority.</summary>
        public abstract void SetOverrides(Component target, int include = 0, int exclude = 0, int priority = 0);
#endif
    }
}
