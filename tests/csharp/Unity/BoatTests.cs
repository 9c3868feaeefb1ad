using System.Collections.Generic;
using System.Text.RegularExpressions;
using Hitpair.Editor;
using NUnit.Framework;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    public sealed class BoatTests : ShorelineTest
    {
        [Test]
        public void A_boat_turns_from_the_beach_within_its_rate_and_keeps_its_height_and_roll()
        {
            var (shoreline, boat) = (Beach(), Make<HitpairBoat>());
            var at = boat.transform;
            at.SetPositionAndRotation(new Vector3(30, 2, 10), Quaternion.Euler(0, -45, 30));
            (boat.velocity, boat.length, boat.turnRate) = (new Vector3(-10, 0, 10), 6, 90);
            float Yaw() => Mathf.Atan2(at.forward.x, at.forward.z) * Mathf.Rad2Deg;
            for (int frame = 0; frame < 200; frame++)
            {
                float before = Yaw();
                Frames();
                Assert.AreEqual(before, Yaw(), 90 * 0.02 + 1e-3);
                Assert.IsTrue(shoreline.Sample(at.position).Distance > 0.9f && boat.speed > 12);
            }
            Assert.AreEqual(0, Yaw(), 10);
            Assert.AreEqual(0.5, (at.rotation * Vector3.right).y, 1e-3);
            Assert.AreEqual((2f, BoatStatus.Avoiding), (at.position.y, boat.status));
        }

        [Test]
        public void A_boat_with_bounce_comes_back_from_the_beach_and_one_without_stays()
        {
            var (_, sliding, elastic) = (Beach(), Make<HitpairBoat>(13, 30), Make<HitpairBoat>(13, 60));
            elastic.bounce = 1;
            foreach (var boat in new[] { sliding, elastic })
            {
                (boat.velocity, boat.lookAhead) = (Vector3.left * 10, 0);
                boat.transform.rotation = Quaternion.Euler(0, -90, 0);
            }
            Frames(25);
            Assert.AreEqual(11, sliding.transform.position.x, 0.1);
            Assert.IsTrue(elastic.transform.position.x > 12, $"{elastic.transform.position}");
        }

        [Test]
        public void A_boat_is_steered_by_the_shoreline_that_it_names_and_otherwise_by_the_first()
        {
            var (_, flooded) = (Beach(), Beach());
            var (first, second) = (Make<HitpairBoat>(5, 50), Make<HitpairBoat>(5, 50));
            (flooded.seaLevel, second.shoreline) = (8, flooded);
            second.transform.rotation = Quaternion.Euler(0, 33, 0);
            Frames();
            Assert.AreEqual((true, BoatStatus.None), (first.status.HasFlag(BoatStatus.Aground), second.status));
            Frames(20);
            Assert.IsTrue(first.transform.position.x > 10.9f);
            Assert.AreEqual((new Vector3(5, 0, 50), Quaternion.Euler(0, 33, 0)),
                (second.transform.position, second.transform.rotation));
        }

        [Test]
        public void A_boat_keeps_the_clearance_that_it_is_given_and_refuses_a_bad_one()
        {
            var (_, near, far) = (Beach(), Make<HitpairBoat>(30, 10), Make<HitpairBoat>(50, 0));
            (near.velocity, far.velocity, far.clearance) = (new Vector3(-4, 0, 4), new Vector3(-4, 0, 4), 20);
            Frames(800);
            Assert.AreEqual(11 + 4, near.transform.position.x, 1.5);
            Assert.AreEqual(11 + 20, far.transform.position.x, 3);
            foreach (float bad in new[] { -1, float.NaN })
            {
                var error = Assert.Throws<System.ArgumentOutOfRangeException>(() => far.clearance = bad);
                StringAssert.Contains($"clearance of the boat \"HitpairBoat\" is {bad}", error.Message);
            }
            StoredTests.Open(far, new Dictionary<string, object> { ["m_Clearance"] = -2f });
            LogAssert.Expect(LogType.Error, new Regex("clearance of the boat .* is -2"));
            Frames(3);
            Assert.IsTrue(near.speed > 5 && far.speed > 5);
        }

        [Test]
        public void Two_boats_that_meet_head_on_pass_each_other()
        {
            var (_, north, south) = (Beach(), Make<HitpairBoat>(60, 20), Make<HitpairBoat>(60, 80));
            (north.velocity, south.velocity) = (Vector3.forward * 8, Vector3.forward * -8);
            south.transform.rotation = Quaternion.Euler(0, 180, 0);
            for (int frame = 0; frame < 400; frame++)
            {
                Frames();
                Assert.IsTrue(Vector3.Distance(north.transform.position, south.transform.position) > 3);
            }
            Assert.IsTrue(north.transform.position.z > 80 && north.transform.position.x > south.transform.position.x);
        }

        [Test]
        public void A_boat_ignores_an_obstacle_for_as_long_as_it_carries_it()
        {
            var (_, boat, cargo) = (Beach(), Make<HitpairBoat>(50, 50), Make<HitpairObstacle>(50, 50));
            cargo.transform.SetParent(boat.transform);
            cargo.radius = 3;
            Frames(50);
            Assert.AreEqual((new Vector3(50, 0, 50), BoatStatus.None), (boat.transform.position, boat.status));
            boat.velocity = Vector3.forward * 5;
            Frames(50);
            Assert.AreEqual(55, boat.transform.position.z, 0.01);
            cargo.transform.SetParent(null);
            Frames();
            Assert.IsTrue(boat.status.HasFlag(BoatStatus.Aground));
        }

        [Test]
        public void A_boat_stays_on_the_boat_that_carries_it_until_it_is_launched()
        {
            var (_, lifeboat, deck) = (Beach(), Make<HitpairBoat>(50, 50), new GameObject());
            deck.transform.position = new Vector3(50, 0, 50);
            lifeboat.transform.SetParent(deck.transform);
            var ship = deck.AddComponent<HitpairBoat>();
            (ship.radius, ship.length, ship.velocity) = (4, 20, Vector3.forward * 5);
            Frames(50);
            Assert.AreEqual(0, Vector3.Distance(new Vector3(50, 0, 55), lifeboat.transform.position), 0.01);
            Assert.AreEqual((BoatStatus.None, BoatStatus.None), (ship.status, lifeboat.status));
            ship.velocity = Vector3.zero;
            lifeboat.transform.SetParent(null);
            Frames(20);
            Assert.IsTrue(Vector3.Distance(ship.transform.position, lifeboat.transform.position) >= 5);
        }

        [Test]
        public void A_boat_with_a_bad_size_is_marked_as_invalid()
        {
            var (_, thin, brief) = (Beach(), Make<HitpairBoat>(50, 20), Make<HitpairBoat>(50, 80));
            (thin.radius, brief.length) = (-1, -1);
            Frames();
            Assert.AreEqual((BoatStatus.Invalid, BoatStatus.Invalid), (thin.status, brief.status));
        }

        [Test]
        public void Waves_reach_their_full_height_in_a_small_field()
        {
            var shoreline = Beach();
            shoreline.maxDistance = 0;
            Frames(2);
            Assert.AreEqual(1f, shoreline.WaveDamping(new Vector3(50, 0, 50)));
            (shoreline.followFocus, shoreline.size, shoreline.openDistance) = (true, 128, 30);
            Frames(2);
            Assert.AreEqual(1f, shoreline.WaveDamping(new Vector3(50, 0, 50)));
        }

        [Test]
        public void Beyond_a_fixed_field_is_open_sea_and_beyond_a_window_is_not()
        {
            var (shoreline, boat) = (Beach(), Make<HitpairBoat>(400, 50));
            boat.velocity = Vector3.forward * 5;
            (float, float, float) Seen()
            {
                Frames(2);
                float inShaders = Shader.Globals.Vector("_HitpairShorelineSize").w;
                return (
                    (float)System.Math.Round(boat.speed), shoreline.WaveDamping(boat.transform.position), inShaders);
            }
            Assert.AreEqual((5f, 1f, 1f), Seen());
            (shoreline.followFocus, shoreline.size) = (true, 64);
            Assert.AreEqual((0f, 0f, 0f), Seen());
        }

        [Test]
        public void A_boat_fits_the_model_that_it_is_added_to_and_a_stored_one_keeps_its_hull()
        {
            HitpairBoat AddTo(bool isActive)
            {
                var (root, model) = (new GameObject(), new GameObject().AddComponent<MeshFilter>());
                model.sharedMesh.bounds = new Bounds(Vector3.zero, new Vector3(8, 3, 2));
                model.transform.SetParent(root.transform);
                model.transform.rotation = Quaternion.Euler(0, 90, 0);
                root.transform.SetPositionAndRotation(new Vector3(50, 0, 9), Quaternion.Euler(0, 30, 0));
                root.transform.localScale = Vector3.one * 2;
                root.SetActive(isActive);
                return root.AddComponent<HitpairBoat>();
            }
            foreach (var boat in new[] { AddTo(isActive: true), AddTo(isActive: false) })
            {
                Assert.AreEqual(16, boat.length, 1e-3);
                Assert.AreEqual(2, boat.radius, 1e-3);
            }
            var (stored, bare) = (AddTo(isActive: false), Make<HitpairBoat>());
            StoredTests.Open(stored, new Dictionary<string, object> { ["m_Radius"] = 1f, ["m_Length"] = 2f });
            stored.gameObject.SetActive(true);
            Assert.AreEqual(
                (1f, 2f, 0f, 1f, 2f), (stored.radius, stored.length, stored.clearance, bare.radius, bare.length));
        }

        [Test]
        public void An_obstacle_counts_in_the_next_sample_with_its_shape_and_scale_and_outlasts_a_new_field()
        {
            var shoreline = Beach();
            Assert.AreEqual(40f, Distance(shoreline, 70));
            var obstacle = Make<HitpairObstacle>(60, 50);
            Assert.AreEqual(9.5f, Distance(shoreline, 70));
            obstacle.transform.rotation = Quaternion.Euler(0, 90, 0);
            obstacle.transform.localScale = new Vector3(1, 1, 2);
            (obstacle.shape, obstacle.length) = (Shape.Capsule, 4);
            Assert.AreEqual(6, Distance(shoreline, 70), 1e-4);
            (obstacle.shape, obstacle.size, obstacle.center) = (Shape.Box, new Vector3(9, 1, 3), Vector3.forward);
            Assert.AreEqual(5, Distance(shoreline, 70), 1e-4);
            obstacle.transform.position += Vector3.right;
            shoreline.spacing = 2;
            Frames();
            Assert.AreEqual(4, Distance(shoreline, 70), 1e-4);

            var hits = new Hit[1];
            shoreline.field.Cast(
                Queries.Rays(Column.Repeat(new Vector3(70, 0, 50)), Column.Repeat(-Vector3.right)), hits);
            Assert.AreEqual(obstacle, shoreline.ObstacleOf(hits[0]));
            obstacle.transform.position = Vector3.one * float.NaN;
            LogAssert.Expect(LogType.Error, new Regex("stays as it was.*NaN"));
            Frames(3);
            Assert.AreEqual(4, Distance(shoreline, 70), 1e-4);
            obstacle.enabled = false;
            Assert.AreEqual(40f, Distance(shoreline, 70));
        }

        [Test]
        public void Frames_with_boats_pooled_obstacles_tides_and_window_moves_make_no_garbage()
        {
            var (shoreline, boat, obstacle) = (Beach(), Make<HitpairBoat>(50, 50), Make<HitpairObstacle>(60, 60));
            BeachTerrain(100);
            (shoreline.followFocus, shoreline.size, shoreline.focus) = (true, 32, boat.transform);
            (shoreline.upload, boat.velocity) = (GpuUpload.Texture | GpuUpload.Buffer, Vector3.forward * 9);
            var frame = FrameOf(shoreline);
            Garbage.AssertNoneWhenWarm(() =>
            {
                obstacle.enabled = !obstacle.enabled;
                for (int i = 0; i < 10; i++)
                {
                    shoreline.seaLevel += 0.01f;
                    obstacle.radius += 0.01f;
                    frame();
                }
            });
            Assert.IsTrue(shoreline.field.Info.OriginZ > 55 && boat.transform.position.z > 80);
        }

        [Test]
        public void The_gizmos_show_a_hull_along_its_bow_and_an_obstacle_at_its_height()
        {
            var (boat, obstacle) = (Make<HitpairBoat>(), Make<HitpairObstacle>());
            (boat.length, boat.velocity, obstacle.transform.position) = (6, Vector3.one, Vector3.up * 3);
            ShorelineGizmos.Draw(obstacle, GizmoType.InSelectionHierarchy);
            ShorelineGizmos.Draw(boat, GizmoType.InSelectionHierarchy);
            Assert.AreEqual("sphere (0, 3, 0) 0.5", Headless.Output[0]);
            Assert.IsTrue(Regex.IsMatch(Headless.Output[1], @"^sphere \(0, \S+, 2(\.0000\d+)?\) 1$"));
            Assert.AreEqual("line (0, 0, 0) (1, 0, 1)", Headless.Output[Headless.Output.Count - 1]);
        }

        [Test]
        public void A_job_handle_and_native_arrays_give_what_managed_arrays_give()
        {
            using var sdf = HitpairSdf.FromHeights(ShorelineTests.Beach(), 0);
            var (job, start) = (sdf.ForJob(), new Boat(new Float3(20, 0, 50), default));
            using var boats = new NativeArray<Boat>(new[] { start }, Allocator.TempJob);
            using var points = new NativeArray<Vector3>(new[] { new Vector3(16, 0, 50) }, Allocator.TempJob);
            using var west = new NativeArray<Vector3>(new[] { new Vector3(-5, 0, 1) }, Allocator.TempJob);
            using var values = new NativeArray<float>(new[] { 2f }, Allocator.TempJob);
            using var none = new NativeArray<float>(0, Allocator.TempJob);
            using var ids = new NativeArray<BodyId>(1, Allocator.TempJob);
            using var hits = new NativeArray<Hit>(1, Allocator.TempJob);

            var expected = new[] { start };
            var helm = new Helm(west.AsColumn(), 2f) { HalfLengths = 2f, TurnRates = 2f, LookAheads = 2f };
            for (int i = 0; i < 2; i++) sdf.Steer(expected, helm, 1);
            Assert.AreEqual(HitpairStatus.Ok, job.Steer(boats, west, values, 1, values, values, values));
            sdf.Steer(boats, helm, 1);
            Assert.AreEqual(expected[0], boats[0]);
            Assert.AreEqual(HitpairStatus.MismatchedArrays, job.Steer(boats, west, values, 1, turnRates: none));

            Assert.AreEqual(HitpairStatus.Ok, job.AddObstacles(JobBodies.Spheres(points, values), ids));
            job.Cast(JobBodies.At(points), west, 99, hits, out int total);
            Assert.AreEqual((1, ids[0]), (total, hits[0].Body));
            sdf.UpdateObstacles(ids, west);
            job.WaveDamping(points, 2, 10, values);
            Assert.AreEqual(0.5f, values[0]);
            job.UpdateObstacles(ids, JobBodies.At(points));
            sdf.WaveDamping(points, 2, 10, values);
            Assert.AreEqual(0f, values[0]);
            Assert.AreEqual((HitpairStatus.Ok, HitpairStatus.UnknownId),
                (job.RemoveObstacles(ids), job.RemoveObstacles(ids)));
            sdf.AddObstacles(new Bodies(points.AsColumn(), 1f), ids);
            sdf.RemoveObstacles(ids);
            Assert.AreEqual(HitpairStatus.MismatchedArrays, job.WaveDamping(points, 2, 10, none));
        }
    }
}
