using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>The one bush map that tiles and dodgers share. Use it from the main thread.</summary>
    public static class HitpairBushes
    {
        private const ulong FirstKey = 1UL << 63;

        private static readonly Follower Origin = new Follower();
        private static ulong _nextKey = FirstKey;
        private static HitpairBushMap _retired;

        /// <summary>
        /// For batches of walkers, and for tiles of your own, whose keys must be below 2^63. It lasts until play mode
        /// ends, and is not yours to dispose. While play mode is ending, removing a tile does nothing.
        /// </summary>
        public static HitpairBushMap Map =>
            Start() ?? (Application.isPlaying ? _retired : null)
            ?? throw new InvalidOperationException("The bush map exists only in play mode.");

        internal static HitpairBushMap Current { get; private set; }

        /// <summary>Call this when every object has been moved by minus <paramref name="newOrigin"/>.</summary>
        public static void ShiftOrigin(Vector3 newOrigin) => Current?.ShiftOrigin(newOrigin.ToFloat3());

        internal static ulong NewKey() => _nextKey++;

        /// <summary>Null once the session is ending.</summary>
        internal static HitpairBushMap Start()
        {
            if (Current != null || PlaySession.HasEnded || !Application.isPlaying) return Current;
            Current = new HitpairBushMap();
            HitpairOrigin.Followers.Add(Origin);
            PlaySession.AtEnd(() =>
            {
                HitpairOrigin.Followers.Remove(Origin);
                (_retired, Current) = (Current, null);
                _retired.Retire();
            });
            return Current;
        }

        private sealed class Follower : IOriginFollower
        {
            void IOriginFollower.ShiftOrigin(Vector3 newOrigin) => ShiftOrigin(newOrigin);
        }
    }
}
