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

        public static bool CanBeMoved(Component collider) =>
#if HITPAIR_PHYSICS_2D
            Nearest<Rigidbody2D>(collider) ||
#endif
            Nearest<Rigidbody>(collider) || Nearest<ArticulationBody>(collider)
            || Nearest<CharacterController>(collider);

        /// <summary>The layer overrides of a collider and of its body together. Unity has them from 2022.2.</summary>
        public static (int Include, int Exclude) LayerOverrides(Component collider)
        {
            var (own, ofBody) = (OverridesOf(collider), OverridesOf(BodyOf(collider)));
            return (own.Include | ofBody.Include, own.Exclude | ofBody.Exclude);
        }

        private static Component BodyOf(Component collider)
        {
#if HITPAIR_PHYSICS_2D
            if (collider is Collider2D) return Nearest<Rigidbody2D>(collider);
#endif
            for (var at = collider.transform; at; at = at.parent)
            {
                if (at.TryGetComponent(out Rigidbody body)) return body;
                if (at.TryGetComponent(out ArticulationBody link)) return link;
            }
            return null;
        }

        private static (int Include, int Exclude) OverridesOf(Component component) => component switch
        {
#if UNITY_2022_2_OR_NEWER
            Collider it => (it.includeLayers.value, it.excludeLayers.value),
            Rigidbody it => (it.includeLayers.value, it.excludeLayers.value),
            ArticulationBody it => (it.includeLayers.value, it.excludeLayers.value),
#if HITPAIR_PHYSICS_2D
            Collider2D it => (it.includeLayers.value, it.excludeLayers.value),
            Rigidbody2D it => (it.includeLayers.value, it.excludeLayers.value),
#endif
#endif
            _ => (0, 0),
        };
    }
}
