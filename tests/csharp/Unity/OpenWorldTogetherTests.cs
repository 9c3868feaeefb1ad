using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>What the ground, the shoreline and the bushes do as one.</summary>
    public sealed class OpenWorldTogetherTests : ShorelineTest
    {
        private static readonly Vector3 Offshore = new Vector3(30, 0, 50);

        [Test]
        public void A_shoreline_on_a_ground_shares_its_one_copy_of_each_terrain_and_follows_delayed_edits()
        {
            var (terrain, ground, shoreline) = (BeachTerrain(), Make<HitpairGround>(), Make<HitpairShoreline>());
            int reads = TerrainData.Reads;
            (shoreline.ground, shoreline.maxDistance) = (ground, 40);
            Frames(2);
            Assert.AreEqual((20f, -20f), (Distance(shoreline), ground.Sample(Offshore).Height));
            Assert.AreEqual(reads + 1, TerrainData.Reads);
            terrain.terrainData.SetHeightsDelayLOD(8, 12, new float[,] { { 1 } });
            Frames(RebuildFrames + 1);
            Assert.IsTrue(Distance(shoreline, 32, 48) < 0 && ground.Sample(new Vector3(32, 0, 48)).Height == 10);
            ground.enabled = false;
            Frames(RebuildFrames);
            Assert.IsTrue(Distance(shoreline, 32, 48) < 0);
        }

        [Test]
        public void A_height_texture_that_is_given_to_a_ground_serves_its_shoreline_too()
        {
            var (terrain, ground, shoreline) = (BeachTerrain(), Make<HitpairGround>(), Make<HitpairShoreline>());
            (ground.useTerrains, shoreline.ground, shoreline.maxDistance) = (false, ground, 40);
            var (data, at) = (terrain.terrainData, terrain.GetPosition());
            ground.SetTile(7, data.heightmapTexture, at, data.size, HitpairShoreline.HeightmapFullScale);
            Frames();
            Assert.IsFalse(shoreline.isReady);
            Frames(3);
            Assert.AreEqual(-20, ground.Sample(Offshore).Height, 0.01);
            Assert.AreEqual(20, Distance(shoreline), 0.01);
            shoreline.RemoveTile(7);
            Assert.AreEqual(float.NegativeInfinity, ground.Sample(Offshore).Height);
        }

        [Test]
        public void One_call_shifts_every_component_once_and_a_disabled_shorelines_sea_too()
        {
            var (ground, shared, own, idle) = (Make<HitpairGround>(), Make<HitpairShoreline>(), Beach(), Beach());
            (shared.ground, shared.maxDistance, idle.enabled) = (ground, 40, false);
            ground.SetTile(0, ShorelineTests.Beach());
            var (bullet, bystander) = (Make<HitpairSphereTrigger>(), Make<HitpairSphereTrigger>(-500));
            (bullet.motion, bystander.motion) = (ShapeMotion.Swept, ShapeMotion.Static);
            HitpairBushes.Map.SetTile(1, new[] { Vector3.forward }, 0.5f);
            Frames(2);
            float height = ground.Sample(Offshore).Height;

            var by = new Vector3(1000, 3, 0);
            bullet.transform.position -= by;
            bystander.transform.position -= by;
            HitpairOrigin.Shift(by);
            var dodger = Make<HitpairDodger>(-1000);
            (dodger.velocity, dodger.height) = (Vector3.forward, 4);
            bullet.Entered += _ => Assert.IsTrue(false, "The shift was swept.");
            Frames(RebuildFrames + 1);
            Assert.AreEqual((20f, 20f), (Distance(shared, -970), Distance(own, -970)));
            Assert.AreEqual((height - 3, -3f), (ground.Sample(Offshore - by).Height, idle.seaLevel));
            Assert.IsTrue(dodger.dodge.Side != DodgeSide.None);
            Assert.IsTrue(HitpairTriggers.TryGetContact(bullet, bystander, out var contact));
            Assert.AreEqual(-499, contact.Depth, 0.01);
        }

        [Test]
        public void A_script_may_take_back_what_it_gave_in_whatever_order_play_ends()
        {
            for (int i = 0; i < 8; i++)
            {
                var giver = Make<Giver>();
                (giver.Ground, giver.Shoreline) = (Make<HitpairGround>(), Beach());
                giver.Ground.SetTile(0, ShorelineTests.Beach());
                giver.Obstacle = giver.Shoreline.field.AddObstacle(new Bodies(Column.Repeat(Offshore), 1f));
            }
            HitpairBushes.Map.SetTile(0, new[] { Offshore }, 1f);
            Giver.Finished = 0;
            Headless.ExitPlayMode();
            Assert.AreEqual(8, Giver.Finished);
        }

        private sealed class Giver : MonoBehaviour
        {
            public static int Finished;

            public HitpairGround Ground;
            public HitpairShoreline Shoreline;
            public BodyId Obstacle;

            private void OnDisable()
            {
                HitpairBushes.Map.RemoveTile(0);
                Ground.terrain.RemoveTile(0);
                Ground.RemoveTile(0);
                Shoreline.field.RemoveObstacles(Obstacle);
                Shoreline.RemoveTile(0);
                Shoreline.UseField(null);
                Finished++;
            }
        }
    }
}
