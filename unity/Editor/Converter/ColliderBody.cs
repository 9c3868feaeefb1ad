using System.Linq;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// What a collider gets from the body above it. Unity's <c>attachedRigidbody</c> is null on an inactive object and
    /// in a prefab asset, so the body is looked for in the hierarchy.
    /// </summary>
    internal static class ColliderBody
    {
        /// <summary>The first such component on this object or a parent, active or not.</summary>
        public static T Nearest<T>(Component start) where T : Component
        {
            for (var at = start.transform; at; at = at.parent)
            {
                if (at.TryGetComponent(out T found)) return found;
            }
            return null;
        }

        /// <summary>The body that a collider is attached to. A CharacterController is its own.</summary>
        public static PhysicsBody Of(Component collider) => collider is CharacterController
            ? PhysicsBody.Of(collider)
            : Surroundings.FindBody(collider.gameObject, Colliders.PhysicsOf(collider), withCharacters: false);

        /// <summary>Whether physics moves its transform, through a body of any kind.</summary>
        public static bool CanBeMoved(Component collider) =>
            collider.GetComponentsInParent<Component>(true).Any(it => PhysicsBody.Of(it).CanMove);

        /// <summary>How many parents up its body is. It is -1 if it has none that can move, or is its own.</summary>
        public static int Depth(Component collider)
        {
            var body = Of(collider);
            if (!body.CanMove || body.Component == collider) return -1;
            int depth = 0;
            for (var at = collider.transform; at != body.Component.transform; at = at.parent) depth++;
            return depth;
        }
    }
}
