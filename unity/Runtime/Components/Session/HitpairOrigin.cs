using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>For worlds so large that the game moves everything back towards the origin now and then.</summary>
    public static class HitpairOrigin
    {
        /// <summary>Whatever holds positions in the world, for as long as it does.</summary>
        internal static readonly List<IOriginFollower> Followers = new List<IOriginFollower>();

        /// <summary>
        /// Call this when every object has been moved by minus <paramref name="newOrigin"/>. It tells the triggers,
        /// the bushes, and every shoreline, ground, budget and probe, in place of their own <c>ShiftOrigin</c>.
        /// </summary>
        public static void Shift(Vector3 newOrigin)
        {
            if (!(newOrigin.sqrMagnitude < float.PositiveInfinity))
            {
                throw new ArgumentOutOfRangeException(nameof(newOrigin), newOrigin, "It must be finite.");
            }
            foreach (var follower in Followers) follower.ShiftOrigin(newOrigin);
        }
    }

    internal interface IOriginFollower
    {
        void ShiftOrigin(Vector3 newOrigin);
    }
}
