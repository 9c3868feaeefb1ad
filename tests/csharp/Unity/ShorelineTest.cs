using System;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Scenes with a straight beach, whose shore is at x = 10 for a sea level of 0.</summary>
    public abstract class ShorelineTest
    {
        /// <summary>A rebuild in the background is over after this many frames.</summary>
        protected const int RebuildFrames = 33;

        /// <summary>A script's own work in one frame, without the stand-in's.</summary>
        internal static Action FrameOf(MonoBehaviour script) =>
            (Action)Delegate.CreateDelegate(typeof(Action), script, "Update")
            + (Action)Delegate.CreateDelegate(typeof(Action), script, "LateUpdate");

        protected static T Make<T>(float x = 0, float z = 0) where T : Component
        {
            var made = new GameObject(typeof(T).Name);
            made.transform.position = new Vector3(x, 0, z);
            return made.AddComponent<T>();
        }

        protected static HitpairShoreline Beach()
        {
            var shoreline = Make<HitpairShoreline>();
            shoreline.maxDistance = 40;
            shoreline.SetTile(0, ShorelineTests.Beach());
            return shoreline;
        }

        /// <summary>128 x 128 units, with the same slope.</summary>
        protected static Terrain BeachTerrain(float z = 0)
        {
            var (data, heights) = (new TerrainData { size = new Vector3(128, 128, 128) }, new float[33, 33]);
            for (int i = 0; i < heights.Length; i++) heights[i / 33, i % 33] = 1 - i % 33 / 32f;
            data.SetHeights(0, 0, heights);
            var terrain = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
            terrain.transform.position = new Vector3(0, -118, z);
            return terrain;
        }

        protected static float Distance(HitpairShoreline shoreline, float x = 30, float z = 50) =>
            shoreline.Sample(new Vector3(x, 0, z)).Distance;

        protected static void Frames(int count = 1)
        {
            for (int i = 0; i < count; i++) Headless.Frame();
        }
    }
}
