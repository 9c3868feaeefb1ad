using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Hitpair.Tests
{
    /// <summary>Whom a separation pushes, and whether the push lasts, over whole frames with physics.</summary>
    public sealed class PushTests : SceneTest
    {
        private const float Stride = 0.05f;

        [Test]
        public void The_push_reaches_a_rigidbody()
        {
            var kinds = new[] { (true, false), (false, false), (true, true), (false, true) };
            foreach (var (isKinematic, isInterpolated) in kinds)
            {
                AssertKeptApart(made =>
                {
                    var body = made.AddComponent<Rigidbody>();
                    body.isKinematic = isKinematic;
                    if (isInterpolated) body.interpolation = RigidbodyInterpolation.Interpolate;
                    return (step => body.MovePosition(body.position + step), () => body.position);
                });
            }
        }

        [Test]
        public void The_push_reaches_a_rigidbody_2d()
        {
            foreach (var interpolation in new[] { RigidbodyInterpolation2D.None, RigidbodyInterpolation2D.Interpolate })
            {
                AssertKeptApart(made =>
                {
                    var body = made.AddComponent<Rigidbody2D>();
                    body.interpolation = interpolation;
                    return (step => body.MovePosition(body.position + (Vector2)step), () => body.position);
                });
            }
        }

        [Test]
        public void The_push_reaches_a_character_controller_and_an_articulation()
        {
            AssertKeptApart(made =>
            {
                var character = made.AddComponent<CharacterController>();
                return (step => character.Move(step), () => made.transform.position);
            });
            AssertKeptApart(made =>
            {
                var root = made.AddComponent<ArticulationBody>();
                return (step => root.TeleportRoot(made.transform.position + step, Quaternion.identity),
                    () => made.transform.position);
            });
        }

        [Test]
        public void Level_geometry_never_gives_way_whatever_its_motion()
        {
            var square = new[] { new Vector3(-0.5f, -9, -9), new Vector3(-0.5f, 9, 0), new Vector3(-0.5f, -9, 9) };
            var levels = new Action<GameObject>[]
            {
                wall => wall.AddComponent<BoxCollider>(),
                pillar => pillar.AddComponent<CapsuleCollider>(),
                cave =>
                {
                    cave.AddComponent<Rigidbody>().isKinematic = true;
                    cave.AddComponent<MeshCollider>().sharedMesh =
                        new Mesh { vertices = square, triangles = new[] { 0, 1, 2 } };
                },
                wall =>
                {
                    wall.AddComponent<BoxCollider2D>();
                    wall.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
                },
                tiles =>
                {
                    tiles.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
                    tiles.AddComponent<CompositeCollider2D>().geometryType = CompositeCollider2D.GeometryType.Polygons;
                    Make("tile", 0, tiles.transform).AddComponent<BoxCollider2D>().usedByComposite = true;
                },
            };
            foreach (var equip in levels)
            {
                BeginGame();
                var (level, enemy) = (Make("level"), Ball("enemy", -2));
                equip(level);
                level.AddComponent<HitpairColliderProxy>();
                for (int step = 0; step < 100; step++)
                {
                    enemy.transform.position += Vector3.right * Stride;
                    Headless.Frame();
                }
                Assert.AreEqual(Vector3.zero, level.transform.position);
                AssertNear(Vector3.right * -1, enemy.transform.position, 0.01f);
            }
        }

        [Test]
        public void A_round_collider_without_a_body_gives_way_if_a_script_or_an_agent_moves_it()
        {
            BeginGame();
            GameObject Solid(float x) => Make("solid", x).AddComponent<SphereCollider>().gameObject
                .AddComponent<HitpairColliderProxy>().gameObject;
            GameObject pillar = Solid(0), walker = Solid(-2), agent = Solid(0.5f);
            agent.AddComponent<NavMeshAgent>();
            for (int step = 0; step < 50; step++)
            {
                walker.transform.position += Vector3.right * Stride;
                Headless.Frame();
            }
            CollectionAssert.AreEqual(
                new[] { 0, -1, 1.0 },
                new[] { pillar, walker, agent }.Select(it => Math.Round(it.transform.position.x, 2)));
        }

        [Test]
        public void A_pillar_that_is_placed_after_a_query_has_seen_it_does_not_give_way()
        {
            BeginGame();
            var enemy = Ball("enemy", 4.5f);
            Headless.Frame();
            var pillar = Make("pillar").AddComponent<CapsuleCollider>().gameObject.AddComponent<HitpairColliderProxy>();
            HitpairTriggers.Raycast(Vector3.up * 9, Vector3.up, out _);
            Move(pillar, 5);
            Headless.Frame();
            Assert.AreEqual(5f, pillar.transform.position.x);
            AssertNear(Vector3.right * 4, enemy.transform.position, 0.01f);
        }

        [Test]
        public void A_crowd_whose_heights_differ_a_little_stays_on_the_ground()
        {
            BeginGame();
            var random = new System.Random(1);
            float Draw(float most) => most * (float)random.NextDouble();
            var crowd = Enumerable.Range(0, 300).Select(_ => Ball("enemy").transform).ToArray();
            foreach (var enemy in crowd) enemy.position = new Vector3(Draw(40) - 20, Draw(0.01f), Draw(40) - 20);
            for (int step = 0; step < 400; step++)
            {
                foreach (var enemy in crowd)
                {
                    enemy.position -= Vector3.Scale(enemy.position, new Vector3(1, 0, 1)).normalized * 0.1f;
                }
                Headless.Frame();
            }
            Assert.IsTrue(crowd.All(it => it.position.y >= 0 && it.position.y <= 0.01f && it.position.magnitude < 12));
        }

        /// <summary>Two enemies walk at each other. Their shapes are on children, which must not come loose.</summary>
        private void AssertKeptApart(Func<GameObject, (Action<Vector3> Walk, Func<Vector3> Position)> equip)
        {
            BeginGame();
            var roots = new[] { Make("left", -2), Make("right", 2) };
            var enemies = roots.Select(equip).ToArray();
            var shapes = roots.Select(root => Ball("shape", 0, root.transform)).ToArray();
            for (int step = 0; step < 100; step++)
            {
                enemies[0].Walk(Vector3.right * Stride);
                enemies[1].Walk(Vector3.right * -Stride);
                Headless.Frame();
            }
            AssertNear(Vector3.right * -0.5f, enemies[0].Position(), 0.01f);
            AssertNear(Vector3.right * 0.5f, enemies[1].Position(), 0.01f);
            Assert.IsTrue(shapes.All(it => it.transform.localPosition.magnitude == 0));
        }

        private void BeginGame()
        {
            DestroyRoot();
            MakeRoot();
            HitpairTriggers.Timing = StepTiming.FixedUpdate;
            Make("crowd").AddComponent<HitpairSeparation>();
        }
    }
}
