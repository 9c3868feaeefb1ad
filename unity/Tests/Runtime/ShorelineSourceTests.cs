using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>What shorelines assume of Unity's terrains: their rows, their scale and news of an edit.</summary>
    public sealed class ShorelineSourceTests : SceneTest
    {
        // The ground falls by one unit for each along z, from 64 at z = 0.
        private static readonly Vector3 Probe = new Vector3(32, 0, 30);

        private TerrainData _data;
        private HitpairShoreline _shoreline;

        [TearDown]
        public void DestroyData() => Object.DestroyImmediate(_data);

        [UnityTest]
        public IEnumerator A_terrain_gives_its_shore_and_an_edit_moves_it()
        {
            Build();
            Terrain.CreateTerrainGameObject(_data).transform.SetParent(_shoreline.transform);
            Assert.AreEqual(9, _shoreline.Sample(Probe).Distance, 0.01);
            _data.SetHeights(16, 15, new[,] { { 1f } });
            for (int frame = 0; frame < 40; frame++) yield return null;
            Assert.IsTrue(_shoreline.Sample(Probe).Distance < 0);
        }

        [UnityTest]
        public IEnumerator The_height_texture_of_a_terrain_gives_the_same_shore()
        {
            Build();
            _shoreline.useTerrains = false;
            if (!SystemInfo.supportsAsyncGPUReadback) yield break;
            _shoreline.SetTile(0, _data.heightmapTexture, default, _data.size, HitpairShoreline.HeightmapFullScale);
            for (int frame = 0; frame < 100 && !_shoreline.isReady; frame++) yield return null;
            Assert.AreEqual(9, _shoreline.Sample(Probe).Distance, 0.01);
        }

        private void Build()
        {
            var heights = new float[33, 33];
            for (int i = 0; i < heights.Length; i++) heights[i / 33, i % 33] = 1 - i / 33 / 32f;
            _data = new TerrainData { heightmapResolution = 33, size = new Vector3(64, 64, 64) };
            _data.SetHeights(0, 0, heights);
            _shoreline = Make("Shoreline").AddComponent<HitpairShoreline>();
            _shoreline.seaLevel = 43;
        }
    }
}
