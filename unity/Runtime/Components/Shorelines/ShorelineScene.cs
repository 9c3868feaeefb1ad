using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>The shorelines, obstacles and boats that are enabled, each in the order of enabling.</summary>
    internal static class ShorelineScene
    {
        public static readonly List<HitpairShoreline> Shorelines = new List<HitpairShoreline>();
        public static readonly List<HitpairObstacle> Obstacles = new List<HitpairObstacle>();
        public static readonly List<HitpairBoat> Boats = new List<HitpairBoat>();

        /// <summary>By reference, since Unity's own comparison is slow.</summary>
        public static void Remove<T>(List<T> items, T item) where T : class
        {
            for (int i = items.Count - 1; i >= 0; i--)
            {
                if (!ReferenceEquals(items[i], item)) continue;
                items.RemoveAt(i);
                return;
            }
        }

        /// <summary>With domain reload off, statics keep their values from the last session.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void BeginSession()
        {
            while (Shorelines.Count > 0) Shorelines[Shorelines.Count - 1].Stop();
            Obstacles.Clear();
            Boats.Clear();
        }
    }
}
