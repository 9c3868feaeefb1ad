using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>For worlds so large that the game moves everything back towards the origin now and then.</summary>
    public static class HitpairOrigin
    {
        /// <summary>
        /// Call this when every object has been moved by minus <paramref name="newOrigin"/>. It tells the triggers,
        /// the bushes, and every shoreline, ground, budget and probe, in place of their own <c>ShiftOrigin</c>.
        /// </summary>
        public static void Shift(Vector3 newOrigin)
        {
            if (!(newOrigin.sqrMagnitude < float.PositiveInfinity))
            {
                throw new System.ArgumentOutOfRangeException(nameof(newOrigin), newOrigin, "It must be finite.");
            }
            HitpairTriggers.ShiftOrigin(newOrigin);
            HitpairBushes.ShiftOrigin(newOrigin);
            foreach (var ground in InScenes<HitpairGround>()) ground.ShiftOrigin(newOrigin);
            // A disabled shoreline has a sea level too.
            foreach (var shoreline in InScenes<HitpairShoreline>()) shoreline.ShiftOrigin(newOrigin);
            foreach (var budget in InScenes<HitpairColliderBudget>()) budget.ShiftOrigin(newOrigin);
            foreach (var probe in InScenes<HitpairTraversalProbe>()) probe.ShiftOrigin(newOrigin);
        }

        /// <summary>Inactive ones too, but not those of prefab assets.</summary>
        private static IEnumerable<T> InScenes<T>() where T : Component
        {
            foreach (var found in Resources.FindObjectsOfTypeAll<T>())
            {
                if (found.gameObject.scene.IsValid()) yield return found;
            }
        }
    }
}
