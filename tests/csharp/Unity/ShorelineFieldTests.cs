using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Experimental.TerrainAPI;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    public sealed class ShorelineFieldTests : ShorelineTest
    {
        private static readonly Vector3 Corner = new Vector3(0, -90, 0), Size = new Vector3(100, 100, 100);

        [Test]
        public void A_fixed_field_joins_the_terrains_and_follows_the_tide_their_edits_and_their_going()
        {
            var (shoreline, near, far) = (Make<HitpairShoreline>(), BeachTerrain(), BeachTerrain(128));
            Assert.AreEqual((20f, 20f), (Distance(shoreline, 30, 128), Distance(shoreline, 30, 250)));
            shoreline.seaLevel = 3;
            Frames(RebuildFrames - 1);
            Assert.AreEqual(20f, Distance(shoreline));
            Frames();
            Assert.AreEqual(23f, Distance(shoreline));

            near.terrainData.SetHeights(20, 10, new[,] { { 1f } });
            Frames(RebuildFrames);
            Assert.IsTrue(Distance(shoreline, 80, 40) < 0);
            Object.DestroyImmediate(far.gameObject);
            Frames();
            Assert.IsTrue(shoreline.Sample(new Vector3(30, 0, 250)).Outside);
            shoreline.useTerrains = false;
            Frames(RebuildFrames);
            Assert.AreEqual(shoreline.field.Info.MaxDistance, Distance(shoreline, 0, 0));
        }

        [Test]
        public void A_window_moves_in_the_background_for_a_voyage_and_at_once_for_a_teleport()
        {
            var shoreline = Beach();
            shoreline.SetTile(1, ShorelineTests.Beach(5000));
            (shoreline.followFocus, shoreline.size, shoreline.focus) = (true, 60, Make<Camera>(30, 50).transform);
            Frames();
            shoreline.focus.position = new Vector3(39, 0, 50);
            Frames(RebuildFrames);
            Assert.AreEqual(0f, shoreline.field.Info.OriginX);
            shoreline.focus.position = new Vector3(41, 0, 50);
            Frames();
            Assert.AreEqual((0f, true), (shoreline.field.Info.OriginX, shoreline.field.Info.Rebuilding));
            Frames(RebuildFrames);
            Assert.AreEqual(11f, shoreline.field.Info.OriginX);
            shoreline.focus.position = new Vector3(5030, 0, 50);
            Frames();
            Assert.AreEqual(20f, Distance(shoreline, 5030));
        }

        [Test]
        public void An_origin_shift_moves_the_field_and_the_sea_without_a_rebuild_or_an_upload()
        {
            var (shoreline, terrain, shift) = (Beach(), BeachTerrain(100), new Vector3(10_000, 8, -300));
            Frames();
            var (field, reads) = (shoreline.field, TerrainData.Reads);
            terrain.transform.position -= shift;
            shoreline.ShiftOrigin(shift);
            Frames(2);
            Assert.AreEqual((20f, -8f), (Distance(shoreline, -9970, 350), shoreline.seaLevel));
            Assert.AreEqual((field, reads, false), (shoreline.field, TerrainData.Reads, field.Info.Rebuilding));
            Assert.AreEqual((1, field.Info.OriginX),
                (shoreline.gpuField.Texture.Uploads, Shader.Globals.Vector("_HitpairShorelineGrid").x));
        }

        [Test]
        public void A_height_texture_of_each_format_gives_the_same_shore_and_boats_wait_for_it()
        {
            var formats = new (Texture, float)[]
            {
                (Slope(GraphicsFormat.R16_UNorm, 0xFE, 0x7F, 0, 0), HitpairShoreline.HeightmapFullScale),
                (Slope(GraphicsFormat.R8G8_UNorm, 0xFE, 0x7F, 0, 0), HitpairShoreline.HeightmapFullScale),
                (Slope(GraphicsFormat.R8_UNorm, 255, 0), 1),
                (Slope(GraphicsFormat.R32_SFloat, 0, 0, 0x80, 0x3F, 0, 0, 0, 0), 1),
            };
            foreach (var (texture, fullScale) in formats)
            {
                var (shoreline, boat) = (Make<HitpairShoreline>(), Make<HitpairBoat>(30, 50));
                (shoreline.followFocus, shoreline.size, boat.velocity) = (true, 16, Vector3.forward);
                shoreline.SetTile(4, texture, Corner + Vector3.right * 7, Size, fullScale);
                shoreline.ShiftOrigin(Vector3.right * 7);
                Frames(2);
                Assert.AreEqual((false, BoatStatus.Outside), (shoreline.isReady, boat.status));
                Frames();
                Assert.AreEqual(90, Distance(shoreline, 100, 0), 1e-3);
                Assert.IsTrue(boat.speed > 0);
                (shoreline.enabled, boat.enabled) = (false, false);
            }
        }

        [Test]
        public void A_readback_that_fails_is_logged_and_one_that_is_overtaken_is_dropped()
        {
            var (shoreline, lost) = (Beach(), Slope(GraphicsFormat.R8_UNorm, 0, 0));
            shoreline.SetTile(1, Slope(GraphicsFormat.R8_UNorm, 255, 255), Corner, Size, 1);
            shoreline.RemoveTile(1);
            shoreline.SetTile(0, lost, Corner, Size, 1);
            shoreline.SetTile(2, Slope(GraphicsFormat.R32_SFloat, 0, 0, 0xC0, 0x7F, 0, 0, 0, 0), Corner, Size, 1);
            Object.DestroyImmediate(lost);
            LogAssert.Expect(LogType.Error, new Regex("tile 0 could not be read back"));
            LogAssert.Expect(LogType.Error, new Regex("tile 2 was refused: heights has NaN"));
            Frames(3);
            Assert.AreEqual(20f, Distance(shoreline));
            shoreline.SetTile(1, Slope(GraphicsFormat.R8_UNorm, 255, 255), Corner, Size, 1);
            shoreline.enabled = false;
            Frames(3);
        }

        [Test]
        public void A_bad_setting_is_logged_once_and_the_old_field_goes_on_steering()
        {
            var (shoreline, boat) = (Beach(), Make<HitpairBoat>(50, 50));
            boat.velocity = Vector3.forward;
            Frames();
            shoreline.seaLevel = float.NaN;
            LogAssert.Expect(LogType.Exception, new Regex("sea_level"));
            Frames(3);
            shoreline.seaLevel = 0;
            shoreline.SetTile(1, ShorelineTests.Beach(9000));
            LogAssert.Expect(LogType.Exception, new Regex("9133 texels wide.*Follow a focus"));
            Frames(3);
            Assert.AreEqual(20f, Distance(shoreline));
            Assert.AreEqual(1, boat.speed, 0.01);
            Assert.Throws<ArgumentOutOfRangeException>(() => shoreline.RemoveTile(ulong.MaxValue));
        }

        [Test]
        public void A_field_of_ones_own_is_used_with_the_obstacles_and_is_handed_back_without_them()
        {
            var shoreline = Beach();
            using var own = HitpairSdf.FromHeights(ShorelineTests.Beach(), 5);
            Make<HitpairObstacle>(90, 90);
            shoreline.UseField(own);
            Frames();
            Assert.AreEqual((25f, 1, 101), (Distance(shoreline), own.Info.Obstacles, shoreline.gpuField.Texture.width));
            shoreline.UseField(null);
            Assert.AreEqual((20f, 0, 1), (Distance(shoreline), own.Info.Obstacles, shoreline.field.Info.Obstacles));
            shoreline.UseField(own);
            own.Dispose();
            Frames();
            Assert.AreEqual((20f, 1), (Distance(shoreline), shoreline.field.Info.Obstacles));
        }

        [Test]
        public void Disabling_and_leaving_play_mode_free_everything_and_the_next_session_starts_afresh()
        {
            var (shoreline, _, _) = (Make<HitpairShoreline>(), BeachTerrain(), Make<HitpairObstacle>(90, 90));
            shoreline.upload = GpuUpload.Texture | GpuUpload.Buffer;
            Frames();
            var field = shoreline.field;
            Headless.ExitPlayMode(keepScene: true);
            Assert.AreEqual((true, 0, false), (field.IsDisposed, Headless.Allocations, TerrainCallbacks.HasListeners));
            Assert.IsTrue(Shader.Globals.Vector("_HitpairShorelineSize").x == 0 && !HitpairShoreline.main);
            Assert.Throws<InvalidOperationException>(() => Distance(shoreline));
            Headless.EnterPlayMode();
            Assert.AreEqual((20f, 1), (Distance(shoreline), shoreline.field.Info.Obstacles));
        }

        [Test]
        public void The_gizmo_traces_the_shore_and_the_wave_distances_and_frees_its_preview()
        {
            var shoreline = Make<HitpairShoreline>();
            (shoreline.seaLevel, shoreline.calmDistance, shoreline.openDistance) = (1, 4, 14);
            shoreline.terrains.Add(BeachTerrain());
            void Check()
            {
                Headless.Output.Clear();
                ShorelineGizmos.Draw(shoreline, GizmoType.InSelectionHierarchy);
                var crossings = Headless.Output.Select(line => Regex.Match(line, @"^line \((\S+), 1, 48\) .*, 52\)"))
                    .Where(match => match.Success)
                    .Select(match => Math.Round(double.Parse(match.Groups[1].Value, CultureInfo.InvariantCulture), 2));
                // The terrain ends at x = 0, in a cliff.
                CollectionAssert.AreEqual(new double[] { 0, 9, -4, 13, -14, 23 }, crossings);
                Assert.AreEqual("cube (64, 1, 64) (256, 0, 256)", Headless.Output.Last());
            }
            Frames();
            Check();
            Headless.ExitPlayMode(keepScene: true);
            Check();
            Selection.selectionChanged();
            AssemblyReloadEvents.AnnounceReload();
            Assert.IsFalse(TerrainCallbacks.HasListeners);
        }

        /// <summary>2 x 2 texels, whose rows both have these bytes.</summary>
        private static Texture Slope(GraphicsFormat format, params byte[] row) =>
            new Texture { width = 2, height = 2, graphicsFormat = format, Uploaded = row.Concat(row).ToArray() };
    }
}
