using UnityEngine;
using Kind = Hitpair.PhysicsBody.BodyKind;

namespace Hitpair
{
    /// <summary>
    /// Gets pushes through to Unity's physics. It has a pose of its own for each body, and a script that moves a body
    /// from there would undo a push that had only been written to the transform.
    /// </summary>
    internal sealed class BodyPushes
    {
        private bool _any3D, _any2D;

        /// <summary>
        /// Must come before the first push of something that an engine knows. That engine then takes in what scripts
        /// have written to transforms, so that the push is added to it.
        /// </summary>
        public void Note(PhysicsKind physics)
        {
            ref bool any = ref physics == PhysicsKind.Physics2D ? ref _any2D : ref _any3D;
            if (!any) Sync(physics);
            any = true;
        }

        /// <summary>False if its transform is still to be moved.</summary>
        public static bool TryPush(in PhysicsBody body, bool isInterpolated, Vector3 move)
        {
            if (body.IsDestroyed || body.Kind == Kind.Character) return false;
            if (body.Kind == Kind.Articulation)
            {
                var link = (ArticulationBody)body.Component;
                if (!link.isRoot) return true;
                link.TeleportRoot(link.transform.position + move, link.transform.rotation);
                return false;
            }
            // The body's own position holds a teleport that the transform does not show yet.
            var target = body.Position() + move;
#if HITPAIR_PHYSICS_2D
            if (body.Kind == Kind.Body2D)
            {
                var transform = body.Component.transform;
                if (isInterpolated) ((Rigidbody2D)body.Component).position = target;
                else transform.position = new Vector3(target.x, target.y, transform.position.z + move.z);
                return true;
            }
#endif
            if (isInterpolated) ((Rigidbody)body.Component).position = target;
            else body.Component.transform.position = target;
            return true;
        }

        /// <summary>Has the engines take in the pushes that were written to transforms.</summary>
        public void Finish()
        {
            if (_any3D) Sync(PhysicsKind.Physics3D);
            if (_any2D) Sync(PhysicsKind.Physics2D);
            _any3D = _any2D = false;
        }

        private static void Sync(PhysicsKind physics)
        {
            if (physics != PhysicsKind.Physics2D) Physics.SyncTransforms();
#if HITPAIR_PHYSICS_2D
            else Physics2D.SyncTransforms();
#endif
        }
    }
}
