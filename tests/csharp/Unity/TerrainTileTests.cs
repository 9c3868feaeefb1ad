using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Experimental.TerrainAPI;

namespace Hitpair.Tests
{
    public static class TerrainTileTests
    {
        [Test]
        public static void A_terrain_is_read_with_its_position_and_size()
        {
            var data = new TerrainData { size = new Vector3(64, 10, 16) };
            data.SetHeights(3, 4, new[,] { { 0.5f } });
            var terrain = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
            terrain.transform.position = new Vector3(100, -2, 200);
            using var heights = HitpairSdf.FromDistances(TerrainWatcher.ReadHeights(data, terrain.GetPosition()));
            Assert.AreEqual((3f, -2f), (heights.Sample(106, 202).Distance, heights.Sample(108, 201.5f).Distance));
        }

        [Test]
        public static void A_terrain_is_copied_when_it_is_new_moved_or_edited_but_not_at_rest_or_for_an_origin_shift()
        {
            var terrain = Terrain.CreateTerrainGameObject(new TerrainData()).GetComponent<Terrain>();
            using var target = new TileSet();
            var tiles = new TerrainTiles(target, withHoles: false);
            int Copies(List<Terrain> terrains = null)
            {
                int before = TerrainData.Reads;
                tiles.Sync(terrains);
                return TerrainData.Reads - before;
            }
            Assert.AreEqual(1, Copies());
            Garbage.AssertNoneWhenWarm(() => Assert.IsTrue(Copies() == 0));
            terrain.transform.position = new Vector3(-5000, 0, 0);
            tiles.ShiftOrigin(new Vector3(5000, 0, 0));
            Assert.AreEqual(0, Copies(new List<Terrain> { null, terrain, terrain }));
            terrain.transform.position += Vector3.up;
            Assert.AreEqual(1, Copies());
            terrain.terrainData.SetHeights(0, 0, new float[1, 1]);
            Assert.AreEqual(1, Copies());
            terrain.enabled = false;
            Assert.AreEqual((0, true), (Copies(), target.Extent.Min.x > target.Extent.Max.x));
            Headless.ExitPlayMode();
            Assert.IsFalse(TerrainCallbacks.HasListeners);
        }
    }
}
