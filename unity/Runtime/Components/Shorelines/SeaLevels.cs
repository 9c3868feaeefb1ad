using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Takes origin shifts to every shoreline. One that has never been active has a sea level too, but has had no
    /// message from Unity, so shorelines are listed as they are constructed. That may be on Unity's loading thread.
    /// </summary>
    internal sealed class SeaLevels : IOriginFollower
    {
        private static readonly List<WeakReference> Made = new List<WeakReference>();

        public static void Follow(HitpairShoreline shoreline)
        {
            lock (Made)
            {
                Made.RemoveAll(it => !it.IsAlive);
                Made.Add(new WeakReference(shoreline));
            }
        }

        public void ShiftOrigin(Vector3 newOrigin)
        {
            lock (Made)
            {
                foreach (var made in Made)
                {
                    // One in a prefab asset has no scene.
                    var shoreline = (HitpairShoreline)made.Target;
                    if (shoreline && shoreline.gameObject.scene.IsValid()) shoreline.ShiftOrigin(newOrigin);
                }
            }
        }

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        private static void Start()
        {
            if (!HitpairOrigin.Followers.Exists(it => it is SeaLevels)) HitpairOrigin.Followers.Add(new SeaLevels());
        }
    }
}
