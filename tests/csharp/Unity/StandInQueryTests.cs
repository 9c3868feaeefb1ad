using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>The stand-in's geometry, seen through its queries and triggers.</summary>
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
        public void A_concave_mesh_is_only_its_surface()
        {
            var rock = Make<MeshCollider>("rock");
            rock.sharedMesh = new Mesh
            {
                vertices = new[] { Vector3.zero, Vector3.right * 9, Vector3.up * 9, Vector3.forward * 9 },
                triangles = new[] { 0, 1, 3, 0, 2, 1, 0, 3, 2, 1, 2, 3 },
            };
            rock.sharedMesh.UploadMeshData(true);
            Assert.AreEqual((false, true), (Touches(Vector3.one, 0.9f), Touches(Vector3.one, 1.1f)));
            rock.convex = true;
            Assert.IsTrue(Touches(Vector3.one, 0.1f));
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
            var data = new TerrainData { size = new Vector3(32, 10, 32) };
            var collider = Terrain.CreateTerrainGameObject(data).GetComponent<TerrainCollider>();
            data.SetHeights(4, 8, new[,] { { 0.5f } });
            data.SetHoles(20, 20, new[,] { { false } });
            Physics.SyncTransforms();
            Assert.IsTrue(Touches(new Vector3(4, 5.1f, 8), 0.2f) && !Touches(new Vector3(9, -1, 9), 0.9f));
            Assert.IsTrue(Touches(new Vector3(19.5f, 0, 20.5f), 0.4f) && !Touches(new Vector3(20.5f, 0, 20.5f), 0.4f));
            Assert.IsTrue(Physics.Raycast(new Vector3(9, 3, 9), Vector3.down, out var hit, 5) && hit.normal.y > 0.99f);
            Assert.AreEqual(new Vector3(32, 5, 32), collider.bounds.size);
        }

        [Test]
        public void A_2d_trigger_reaches_rounded_boxes_capsules_edges_and_polygons_with_holes_at_their_distance()
        {
            var circle = Make<CircleCollider2D>("circle");
            circle.isTrigger = circle.gameObject.AddComponent<Rigidbody2D>().isKinematic = true;
            Listen(circle);
            var (box, capsule) = (Make<BoxCollider2D>("box", 3.5f, 4.5f), Make<CapsuleCollider2D>("capsule", 4));
            var (edge, ring) = (Make<EdgeCollider2D>("edge", 0, 0.25f), Make<PolygonCollider2D>("ring"));
            (box.edgeRadius, capsule.size, capsule.direction) = (1, new Vector2(4, 1), CapsuleDirection2D.Horizontal);
            ring.pathCount = 2;
            var diamond = new[] { Vector2.right, Vector2.up, -Vector2.right, -Vector2.up };
            for (int i = 0; i < 2; i++) ring.SetPath(i, diamond.Select(it => it * (9 - 7 * i)).ToArray());
            foreach (var (name, distance) in new[] { ("edge", 0.25f), ("ring", 1.4142f), ("capsule", 2), ("box", 4) })
            {
                circle.radius = distance - 1e-3f;
                Assert.AreEqual("", Step());
                circle.radius = distance + 1e-3f;
                Assert.AreEqual($"circle Enter {name}", Step());
            }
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
