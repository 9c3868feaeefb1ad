using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>The stand-in's geometry, seen through its queries.</summary>
    public sealed class StandInQueryTests : StandInPhysicsTest
    {
        private static readonly Collider[] Found = new Collider[8];

        private readonly System.Random _random = new System.Random(3);

        [Test]
        public void A_sphere_reaches_a_turned_box_at_the_distance_that_clamping_gives()
        {
            var box = Make<BoxCollider>("box");
            for (int round = 0; round < 2000; round++)
            {
                // Whole numbers give flat boxes, and points on the planes of faces.
                bool isRound = round % 2 == 0;
                var (half, point) = (Draw(0, 3, isRound), Draw(-4, 4, isRound));
                (box.size, box.transform.rotation) = (half * 2, Quaternion.Euler(Draw(0, 4, isRound) * 90));
                Physics.SyncTransforms();
                float gap = Vector3.Distance(point, Vector3.Max(-half, Vector3.Min(half, point)));
                point = box.transform.TransformPoint(point);
                Assert.IsTrue(Touches(point, gap + 1e-5f) && (gap < 1e-5f || !Touches(point, gap - 1e-5f)));
            }
        }

        [Test]
        public void The_penetration_is_the_shortest_way_out()
        {
            Collider[] kinds = { Make<BoxCollider>("a"), Make<BoxCollider>("b"), Make<CapsuleCollider>("c") };
            ((CapsuleCollider)kinds[2]).height = 2;
            for (int round = 0; round < 150; round++)
            {
                var (at, turn) = (Draw(-0.5f, 0.5f), Quaternion.Euler(Draw(0, 360)));
                bool Depth(Vector3 shift, out Vector3 way, out float depth) => Physics.ComputePenetration(
                    kinds[1 + round % 2], at + shift, turn, kinds[0], default, Quaternion.identity, out way, out depth);
                Assert.IsTrue(Depth(default, out var direction, out float distance));
                Assert.IsFalse(Depth(direction * (distance + 1e-4f), out _, out _));
                for (int i = 0; i < 5; i++)
                {
                    Assert.IsTrue(Depth(Draw(-1, 1).normalized * distance * 0.99f, out _, out _));
                }
            }
        }

        [Test]
        public void Queries_and_bounds_see_a_transform_only_after_a_sync_or_a_step()
        {
            var capsule = Make<CapsuleCollider>("capsule");
            (capsule.height, capsule.direction, capsule.transform.localScale) = (2, 0, new Vector3(3, -2, 1));
            capsule.transform.position = Vector3.up * 9;
            Assert.IsTrue(Touches(Vector3.zero, 0));
            Physics.SyncTransforms();
            Assert.AreEqual((Vector3.up * 9, new Vector3(6, 2, 2)), (capsule.bounds.center, capsule.bounds.size));
            capsule.transform.position = Vector3.zero;
            Headless.Frame();
            Assert.IsTrue(Touches(Vector3.zero, 0));
            capsule.enabled = false;
            Assert.AreEqual((false, Vector3.zero), (Touches(Vector3.zero, 9), capsule.bounds.size));
        }

        [Test]
        public void A_character_controller_stays_upright_and_a_wheel_needs_a_body()
        {
            var (walker, wheel) = (Make<CharacterController>("walker"), Make<WheelCollider>("wheel"));
            walker.transform.rotation = Quaternion.Euler(0, 0, 90);
            Assert.AreEqual(Vector3.zero, wheel.bounds.size);
            wheel.gameObject.AddComponent<Rigidbody>();
            Physics.SyncTransforms();
            Assert.AreEqual((new Vector3(1, 2, 1), Vector3.one), (walker.bounds.size, wheel.bounds.size));
        }

        [Test]
        public void A_concave_mesh_is_only_its_surface_and_has_no_penetration_from_behind()
        {
            var (rock, ball) = (Make<MeshCollider>("rock"), Make<SphereCollider>("ball", 99));
            rock.sharedMesh = new Mesh
            {
                vertices = new[] { Vector3.zero, Vector3.right * 9, Vector3.up * 9, Vector3.forward * 9 },
                triangles = new[] { 0, 1, 3, 0, 2, 1, 0, 3, 2, 1, 2, 3 },
            };
            rock.sharedMesh.UploadMeshData(true);
            bool Pushes(float y) => Physics.ComputePenetration(
                ball, new Vector3(2, y, 2), Quaternion.identity, rock, default, Quaternion.identity, out _, out _);
            Assert.AreEqual((false, true), (Touches(Vector3.one, 0.9f), Touches(Vector3.one, 1.1f)));
            Assert.AreEqual((true, false, false), (Pushes(-0.2f), Pushes(0.2f), rock.sharedMesh.isReadable));
            rock.convex = true;
            Assert.AreEqual((true, true), (Touches(Vector3.one, 0.1f), Pushes(0.2f)));
        }

        [Test]
        public void A_mesh_collider_keeps_its_shape_until_its_mesh_is_set_again()
        {
            var (rock, read) = (Make<MeshCollider>("rock"), new List<Vector3> { Vector3.one });
            var mesh = rock.sharedMesh = Diamond();
            mesh.Clear();
            mesh.GetVertices(read);
            rock.transform.position = Vector3.up;
            Physics.SyncTransforms();
            Assert.AreEqual((0, new Vector3(2, 2, 0)), (read.Count, rock.bounds.size));
            rock.sharedMesh = mesh;
            Assert.AreEqual(Vector3.zero, rock.bounds.size);
            Diamond().GetVertices(read);
            Assert.AreEqual((4, Vector3.up), (read.Count, read[1]));
        }

        [Test]
        public void Meshes_and_2d_colliders_with_corners_are_sheared_with_their_transforms()
        {
            var (rock, box) = (Make<MeshCollider>("rock"), Make<BoxCollider2D>("box"));
            var (polygon, edge) = (Make<PolygonCollider2D>("polygon"), Make<EdgeCollider2D>("edge"));
            var composite = Make<Rigidbody2D>("level").gameObject.AddComponent<CompositeCollider2D>();
            composite.gameObject.AddComponent<BoxCollider2D>().usedByComposite = true;
            rock.sharedMesh = Diamond();
            polygon.points = edge.points = Array.ConvertAll(Diamond().vertices, it => (Vector2)it);
            var stretched = new GameObject().transform;
            stretched.localScale = new Vector3(4, 1, 1);
            foreach (var it in new Component[] { rock, box, polygon, edge, composite })
            {
                it.transform.SetParent(stretched, false);
                it.transform.localRotation = Quaternion.Euler(0, 0, 45);
            }
            Headless.Frame();
            foreach (var bounds in new[] { rock.bounds, box.bounds, polygon.bounds, edge.bounds, composite.bounds })
            {
                Assert.AreEqual(0, Vector3.Distance(new Vector3(4, 1, 0) * Mathf.Sqrt(2), bounds.size), 1e-5);
            }
        }

        [Test]
        public void A_terrain_is_its_surface_without_its_holes()
        {
            var data = new TerrainData { size = new Vector3(32, 10, 32), treeInstances = new TreeInstance[2] };
            var collider = Terrain.CreateTerrainGameObject(data).GetComponent<TerrainCollider>();
            data.SetHeights(4, 8, new[,] { { 0.5f } });
            data.SetHoles(20, 20, new[,] { { false } });
            Physics.SyncTransforms();
            Assert.IsTrue(Touches(new Vector3(4, 5.1f, 8), 0.2f) && !Touches(new Vector3(9, -1, 9), 0.9f));
            Assert.IsTrue(Touches(new Vector3(19.5f, 0, 20.5f), 0.4f) && !Touches(new Vector3(20.5f, 0, 20.5f), 0.4f));
            Assert.IsTrue(Physics.Raycast(new Vector3(9, 3, 9), Vector3.down, out var hit, 5) && hit.normal.y > 0.99f);
            Assert.AreEqual((new Vector3(32, 5, 32), 2), (collider.bounds.size, data.treeInstanceCount));
        }

        [Test]
        public void A_query_of_any_size_finds_the_colliders_on_its_layers_without_garbage()
        {
            for (int i = 0; i < 300; i++)
            {
                var (solid, flat) = (Make<BoxCollider>("box", i * 1e3f), Make<PolygonCollider2D>("polygon", i * 1e3f));
                solid.gameObject.layer = flat.gameObject.layer = i % 3;
                solid.isTrigger = flat.isTrigger = i % 2 == 0;
            }
            var (found, list, few) = (new Collider[300], new List<Collider2D>(), new Collider2D[7]);
            var filter = new ContactFilter2D();
            filter.SetLayerMask(1);
            int Count(float half, QueryTriggerInteraction triggers) =>
                Physics.OverlapBoxNonAlloc(default, Vector3.one * half, found, Quaternion.identity, 1, triggers);
            Garbage.AssertNoneWhenWarm(() => Assert.IsTrue(
                Count(float.MaxValue, QueryTriggerInteraction.Collide) == 100
                && Count(1e6f, QueryTriggerInteraction.Ignore) == 50 && Count(2999.6f, default) == 2
                && Physics2D.OverlapBox(default, Vector2.one * 1e9f, 30, filter, list) == 50
                && Physics2D.OverlapBox(default, Vector2.one * 1e9f, 0, filter, few) == 7));
        }

        [Test]
        public void The_2d_distance_knows_rounded_boxes_capsules_edges_and_polygons_with_holes()
        {
            var circle = Make<CircleCollider2D>("circle");
            var (box, capsule) = (Make<BoxCollider2D>("box", 3.5f, 4.5f), Make<CapsuleCollider2D>("capsule", 4));
            var (edge, ring) = (Make<EdgeCollider2D>("edge", 0, 0.25f), Make<PolygonCollider2D>("ring"));
            (box.edgeRadius, capsule.size, capsule.direction) = (1, new Vector2(4, 1), CapsuleDirection2D.Horizontal);
            ring.pathCount = 2;
            var diamond = new[] { Vector2.right, Vector2.up, -Vector2.right, -Vector2.up };
            for (int i = 0; i < 2; i++) ring.SetPath(i, diamond.Select(it => it * (9 - 7 * i)).ToArray());
            Assert.AreEqual(3.5, circle.Distance(box).distance, 1e-5);
            Assert.AreEqual(1.5, circle.Distance(capsule).distance, 1e-5);
            Assert.AreEqual(Math.Sqrt(2) - 0.5, circle.Distance(ring).distance, 1e-5);
            var overlap = circle.Distance(edge);
            Assert.AreEqual((-0.25f, 0.5f, 0.25f), (overlap.distance, overlap.pointA.y, overlap.pointB.y));
            Assert.IsTrue(ring.Distance(capsule).isOverlapped);
            edge.enabled = false;
            Assert.IsFalse(circle.Distance(edge).isValid);
        }

        private static Mesh Diamond() => new Mesh
        {
            vertices = new[] { Vector3.right, Vector3.up, Vector3.left, Vector3.down },
            triangles = new[] { 0, 1, 2, 0, 2, 3 },
        };

        private static bool Touches(Vector3 point, float radius) =>
            Physics.OverlapSphereNonAlloc(point, radius, Found) > 0;

        private Vector3 Draw(float low, float high, bool whole = false)
        {
            float Next()
            {
                double value = low + (high - low) * _random.NextDouble();
                return (float)(whole ? Math.Floor(value) : value);
            }
            return new Vector3(Next(), Next(), Next());
        }
    }
}
