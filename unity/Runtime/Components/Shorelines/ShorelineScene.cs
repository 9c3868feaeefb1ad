using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>The shorelines, obstacles and boats that are enabled, each in the order of enabling.</summary>
    internal static class ShorelineScene
    {
        public static readonly List<HitpairShoreline> Shorelines = new List<HitpairShoreline>();
        public static readonly List<HitpairObstacle> Obstacles = new List<HitpairObstacle>();
        public static readonly List<HitpairBoat> Boats = new List<HitpairBoat>();

        static ShorelineScene() => PlaySession.Beginning += BeginSession;

        private static void BeginSession()
        {
            while (Shorelines.Count > 0) Shorelines[Shorelines.Count - 1].Stop();
            Obstacles.Clear();
            Boats.Clear();
        }
    }
}
