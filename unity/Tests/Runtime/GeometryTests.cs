using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    public sealed class GeometryTests : SceneTest
    {
        private static readonly Vector2[] Square =
            { new Vector2(-1, -1), new Vector2(1, -1), new Vector2(1, 1), new Vector2(-1, 1) };

        [Test]
        public void A_mesh_under_a_stretched_parent_is_skewed_as_a_mesh_collider_is()
        {
            var parent = Make("parent").transform;
            parent.localScale = new Vector3(1, 0.5f, 1);
            var corners = new Vector3[8];
            for (int i = 0; i < 8; i++) corners[i] = new Vector3(i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i / 4 * 2 - 1);
            var cube = Make("cube", 0, parent).AddComponent<HitpairMeshTrigger>();
            cube.sharedMesh = new Mesh { vertices = corners };
            cube.transform.localRotation = Quaternion.Euler(0, 0, 45);
            bool Has(float x, float y) =>
                HitpairTriggers.OverlapSphere(new Vector3(x, y, 0), 0, new HitpairShape[1]) > 0;
            foreach (var motion in new[] { ShapeMotion.Moving, ShapeMotion.Static })
            {
                cube.motion = motion;
                HitpairTriggers.Step();
                Assert.AreEqual((true, false), (Has(1.3f, 0), Has(0.7f, 0.6f)));
            }
        }

        [Test]
        public void A_convex_mesh_is_solid_and_any_other_is_a_surface()
        {
            var (ball, zone) = (Listening("ball"), Corner("zone"));
            Move(ball, 1, 1, 1);
            Assert.AreEqual("Enter zone", Step(ball));
            zone.convex = false;
            Assert.AreEqual("Exit zone Separated", Step(ball));
            Move(ball, 1, 0.2f, 1);
            Assert.AreEqual("Enter zone", Step(ball));
            zone.transform.localScale = new Vector3(-1, 1, 1);
            Assert.AreEqual("Exit zone Separated", Step(ball));
            Move(ball, -1, 0.2f, 1);
            Assert.AreEqual("Enter zone", Step(ball));
            Object.DestroyImmediate(zone.sharedMesh);
            Assert.AreEqual("Exit zone Removed", Step(ball));
        }

        [Test]
        public void A_mesh_that_cannot_be_read_is_named_once()
        {
            var (ball, zone) = (Listening("ball"), Corner("zone"));
            zone.sharedMesh.UploadMeshData(true);
            LogAssert.Expect(LogType.Error, new Regex("\"zone\".*mesh \"corner\".*Read/Write"));
            Assert.AreEqual("", Step(ball));
            zone.Refresh();
            Assert.AreEqual("", Step(ball));
        }

        [Test]
        public void A_proxy_follows_edits_to_its_mesh()
        {
            var (ball, rock) = (Listening("ball", 9), Make("rock").AddComponent<MeshCollider>());
            rock.sharedMesh = CornerMesh();
            rock.gameObject.AddComponent<HitpairColliderProxy>().motion = ShapeMotion.Static;
            Assert.AreEqual("", Step(ball));
            rock.sharedMesh.vertices = rock.sharedMesh.vertices.Select(it => it * 2).ToArray();
            rock.sharedMesh.triangles = rock.sharedMesh.triangles;
            Assert.AreEqual("Enter rock", Step(ball));
            var bounds = rock.sharedMesh.bounds;
            (rock.sharedMesh.triangles, rock.sharedMesh.bounds) = (new[] { 0, 2, 3 }, bounds);
            HitpairTriggers.RereadMesh(rock.sharedMesh);
            Assert.AreEqual("Exit rock Separated", Step(ball));
        }

        [Test]
        public void A_terrain_stops_swept_shots_until_a_hole_is_cut()
        {
            var data = new TerrainData { size = new Vector3(32, 10, 32) };
            var ground = Terrain.CreateTerrainGameObject(data);
            ground.transform.SetParent(Make("land").transform, false);
            ground.transform.localScale = Vector3.one * 0.01f;
            ground.AddComponent<HitpairColliderProxy>();
            var shot = Listening("shot");
            shot.GetComponent<HitpairShape>().motion = ShapeMotion.Swept;
            Move(shot, 5, 20, 5);
            Assert.AreEqual("", Step(shot));
            Move(shot, 5, -20, 5);
            Assert.AreEqual("Enter Terrain", Step(shot));
            Assert.AreEqual("Exit Terrain Separated", Step(shot));
            data.SetHoles(0, 0, new bool[10, 10]);
            Move(shot, 5, 20, 5);
            Assert.AreEqual("", Step(shot));
        }

        [Test]
        public void A_polygon_has_holes_and_may_be_a_chain()
        {
            var (ball, ring) = (Listening("ball"), Make("ring").AddComponent<HitpairPolygonTrigger>());
            ring.SetPath(0, Square.Select(it => it * 5));
            Assert.AreEqual("Enter ring", Step(ball));
            ring.pathCount = 2;
            ring.SetPath(1, Square);
            Assert.AreEqual("Exit ring Separated", Step(ball));
            ring.offset = new Vector2(3, 0);
            Assert.AreEqual("Enter ring", Step(ball));
            ring.filled = false;
            Assert.AreEqual("Exit ring Separated", Step(ball));
            ring.edgeRadius = 1.8f;
            Assert.AreEqual("Enter ring", Step(ball));
        }

        [Test]
        public void In_a_plane_a_geometry_is_its_shadow_however_it_stands()
        {
            var zone = Corner("zone");
            zone.transform.localScale = new Vector3(1, -0.5f, 2);
            foreach (var plane in new[] { TriggerPlane.XY, TriggerPlane.XZ })
            {
                HitpairTriggers.Plane = plane;
                var up = plane == TriggerPlane.XY ? Vector3.forward : Vector3.up;
                for (int turn = 0; turn < 64; turn++)
                {
                    zone.transform.rotation = Quaternion.Euler(0, up.y * turn * 47, up.z * turn * 47)
                        * Quaternion.Euler(turn % 4 * 90, turn / 4 % 4 * 90, turn / 16 * 90);
                    foreach (var corner in zone.sharedMesh.vertices.Select(zone.transform.TransformPoint))
                    {
                        AssertNear(corner + up * 9, zone.ClosestPoint(corner + up * 9));
                    }
                    HitpairTriggers.Step();
                    var inside = zone.transform.TransformPoint(Vector3.one);
                    var way = Vector3.right;
                    Assert.IsTrue(HitpairTriggers.Raycast(inside - way * 30, way, out var hit) && hit.Distance < 30);
                }
            }
        }

        [Test]
        public void A_turning_blade_enters_what_is_on_its_arc_and_not_what_is_on_its_chord()
        {
            foreach (var plane in new[] { TriggerPlane.None, TriggerPlane.XZ })
            {
                HitpairTriggers.Plane = plane;
                var (onArc, onChord) = (Listening("arc"), Listening("chord"));
                var blades = new HitpairShape[] { Ball("tip"), Make("box").AddComponent<HitpairBoxTrigger>() };
                ((HitpairSphereTrigger)blades[0]).center = ((HitpairBoxTrigger)blades[1]).center = Vector3.right * 5;
                Move(onArc, -5);
                Move(onChord, -1);
                foreach (float angle in new[] { 100, 260 })
                {
                    foreach (var blade in blades)
                    {
                        (blade.motion, blade.transform.rotation) = (ShapeMotion.Turning, Quaternion.Euler(0, angle, 0));
                    }
                    HitpairTriggers.Step();
                }
                Assert.AreEqual("Enter box, Enter tip", onArc.Take());
                Assert.AreEqual("", onChord.Take());
                foreach (var made in blades.Concat(new Component[] { onArc, onChord }))
                {
                    Object.DestroyImmediate(made.gameObject);
                }
            }
        }

        [Test]
        public void Bounds_and_closest_points_need_no_step()
        {
            var (capsule, zone) = (Make("capsule", 3).AddComponent<HitpairCapsuleTrigger>(), Corner("zone"));
            (capsule.height, capsule.direction) = (4, 2);
            AssertNear(new Vector3(3.5f, 0.5f, 2), capsule.bounds.max);
            AssertNear(new Vector3(3, 0, -2), capsule.ClosestPoint(new Vector3(3, 0, -7)));
            zone.transform.localScale = new Vector3(-2, 1, 1);
            AssertNear(new Vector3(-10, 0, 0), zone.bounds.min);
            AssertNear(new Vector3(0, 1, 1), zone.ClosestPoint(new Vector3(4, 1, 1)));
            AssertNear(new Vector3(-1, 1, 1), zone.ClosestPoint(new Vector3(-1, 1, 1)));
        }

        [Test]
        public void A_body_at_rest_can_be_cast_away_but_not_in()
        {
            var floor = Make("floor").AddComponent<HitpairBoxTrigger>();
            (floor.center, floor.size) = (Vector3.down, new Vector3(20, 2, 20));
            Vector3 at = Vector3.up * 0.5f, half = Vector3.one * 0.5f;
            string Stops(CastStart start) =>
                string.Concat(new[] { Vector3.up, Vector3.right, Vector3.down }.Select(way =>
                (HitpairTriggers.BoxCast(at, half, way, out _, Quaternion.identity, start: start) ? "b" : "-") +
                (HitpairTriggers.CapsuleCast(at, at * 3, 0.5f, way, out _, start: start) ? "c" : "-")));
            Assert.AreEqual("bcbcbc", Stops(CastStart.Hit));
            Assert.AreEqual("------", Stops(CastStart.SkipInside));
            Assert.AreEqual("----bc", Stops(CastStart.SkipLeaving));
            Assert.IsTrue(HitpairTriggers.BoxCast(at * 7, half, Vector3.down, out var hit, Quaternion.identity));
            Assert.AreEqual(3, hit.Distance, 1e-5);
        }

        [Test]
        public void Cones_and_lines_of_sight()
        {
            var (behind, ahead) = (Ball("behind", -2), Ball("ahead", 5));
            var (hits, shapes) = (new List<ShapeHit>(), new List<HitpairShape>());
            Assert.AreEqual(1, HitpairTriggers.NearestInCone(default, Vector3.right, 90, 2, hits));
            Assert.AreEqual(ahead, hits[0].Shape);
            Assert.AreEqual(1, HitpairTriggers.OverlapCone(default, 9, Vector3.left, 90, shapes));
            Assert.AreEqual(behind, shapes[0]);
            Assert.IsTrue(HitpairTriggers.LineOfSight(behind.transform.position, Vector3.right * 4));
            Assert.IsFalse(HitpairTriggers.LineOfSight(behind.transform.position, Vector3.right * 9));
        }

        /// <summary>A tetrahedron with a right angle at the origin, and sides of 5.</summary>
        private static Mesh CornerMesh() => new Mesh
        {
            name = "corner",
            vertices = new[] { Vector3.zero, Vector3.right * 5, Vector3.up * 5, Vector3.forward * 5 },
            triangles = new[] { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 },
        };

        private HitpairMeshTrigger Corner(string name)
        {
            var made = Make(name).AddComponent<HitpairMeshTrigger>();
            made.sharedMesh = CornerMesh();
            return made;
        }
    }
}
