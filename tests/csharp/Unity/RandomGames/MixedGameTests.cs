using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>
    /// Random games that mix every feature, in their handlers too. No model follows them. Each listener's Enters and
    /// Exits must match, and a game that has come to rest must have the overlaps that it would have if it began anew.
    /// </summary>
    public static class MixedGameTests
    {
        [Test]
        public static void Enters_and_exits_match_and_nothing_goes_stale_in_3D() => Play(is2D: false);

        [Test]
        public static void Enters_and_exits_match_and_nothing_goes_stale_in_2D() => Play(is2D: true);

        private static void Play(bool is2D)
        {
            int enters = 0;
            for (int seed = 0; seed < 40; seed++)
            {
                Headless.ExitPlayMode();
                Headless.Reset(seed);
                Headless.EnterPlayMode();
                enters += new Game(seed, is2D).Play();
                Assert.AreEqual("", string.Concat(Headless.Errors.Take(1).Select(it => $"game {seed}: {it}")));
            }
            Assert.IsTrue(enters > 5000, $"only {enters} Enters");
        }

        private sealed class Game
        {
            private readonly List<GameObject> _objects = new List<GameObject>();
            private readonly List<Ledger> _ledgers = new List<Ledger>();
            private readonly List<Scene> _scenes = new List<Scene> { SceneManager.GetActiveScene() };
            private readonly List<HitpairShape> _found = new List<HitpairShape>();
            private readonly System.Random _dice;
            private readonly bool _is2D;
            private int _changesLeft, _names;

            public Game(int seed, bool is2D) => (_dice, _is2D) = (new System.Random(seed), is2D);

            /// <summary>How many Exit handlers are running. Unity may be disabling an object meanwhile.</summary>
            public int Exiting { get; set; }

            /// <summary>Returns the number of Enters.</summary>
            public int Play()
            {
                var separation = new GameObject("separation").AddComponent<HitpairSeparation>();
                for (int step = 0; step < 60; step++)
                {
                    while (_objects.Count(it => it) < 24) Spawn();
                    separation.layers = step % 20 < 10 ? 0 : 1 << 9;
                    _changesLeft = 30;
                    for (int i = 0; i < 10; i++) Change();
                    Headless.Frame();
                }
                (_changesLeft, separation.enabled) = (0, false);
                var shapes = _objects.Where(it => it).SelectMany(it => it.GetComponents<HitpairShape>()).ToList();
                shapes.RemoveAll(it => !it.isActiveAndEnabled);
                string before = OverlapsAtRest(shapes);
                shapes.ForEach(it => it.enabled = false);
                Assert.IsTrue(_ledgers.All(it => !it || it.Due == 0), "a lost Exit");
                shapes.ForEach(it => it.enabled = true);
                Assert.AreEqual(OverlapsAtRest(shapes), before);
                return _ledgers.Sum(it => it.Enters);
            }

            public void MaybeChange()
            {
                if (_dice.Next(6) == 0) Change();
            }

            private string OverlapsAtRest(List<HitpairShape> shapes)
            {
                for (int i = 0; i < 6; i++) Headless.Frame();
                return string.Join("; ", shapes.Select(shape =>
                {
                    Assert.AreEqual(shape.GetOverlaps(_found), shape.overlapCount);
                    return $"{shape.name}: {string.Join(" ", _found.Select(it => it.name).OrderBy(it => it))}";
                }));
            }

            private Vector3 Point() => new Vector3(Draw(), Draw(), _is2D ? 0 : 0.3f * Draw());

            private float Draw() => 4 * (float)_dice.NextDouble() - 2;

            private static Mesh NewMesh() =>
                new Mesh { vertices = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward } };

            private void Spawn()
            {
                var made = new GameObject($"{_names++}") { layer = 9 * _dice.Next(2) };
                _objects.Add(made);
                _ledgers.Add(made.AddComponent<Ledger>());
                _ledgers.Last().Game = this;
                if (_dice.Next(3) == 0) AddBody(made);
                switch (_dice.Next(5))
                {
                    case 0: made.AddComponent<HitpairSphereTrigger>(); break;
                    case 1: made.AddComponent<HitpairBoxTrigger>(); break;
                    case 2 when _is2D: made.AddComponent<HitpairPolygonTrigger>(); break;
                    case 2: made.AddComponent<HitpairMeshTrigger>().sharedMesh = NewMesh(); break;
                    case 3: made.AddComponent<HitpairCapsuleTrigger>(); break;
                    default:
                        AddCollider(made);
                        made.AddComponent<HitpairColliderProxy>();
                        break;
                }
                var shape = made.GetComponent<HitpairShape>();
                if (_dice.Next(3) == 0) shape.SetConverted(_is2D ? PhysicsKind.Physics2D : PhysicsKind.Physics3D, null);
                (shape.oncePerOwner, shape.motion) = (_dice.Next(3) == 0, (ShapeMotion)_dice.Next(4));
                if (_dice.Next(4) == 0) Query();
                made.transform.position = Point();
            }

            private void AddCollider(GameObject target)
            {
                if (_is2D) target.AddComponent(_dice.Next(2) == 0 ? typeof(BoxCollider2D) : typeof(CircleCollider2D));
                else if (_dice.Next(2) == 0) target.AddComponent<SphereCollider>();
                else target.AddComponent<MeshCollider>().sharedMesh = NewMesh();
                if (target.TryGetComponent(out MeshCollider solid)) solid.convex = true;
            }

            private void AddBody(GameObject target)
            {
                if (_is2D) target.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
                else target.AddComponent<Rigidbody>().isKinematic = true;
            }

            private void Query()
            {
                HitpairTriggers.OverlapSphere(Point(), 2, _found, _dice.Next(1024), AnyScene());
                Assert.IsTrue(_found.All(it => it));
            }

            private Scene AnyScene()
            {
                _scenes.RemoveAll(it => !it.isLoaded);
                return _scenes[_dice.Next(_scenes.Count)];
            }

            private void Change()
            {
                var living = _objects.Where(one => one).ToList();
                if (_changesLeft-- <= 0 || living.Count == 0) return;
                GameObject it = living[_dice.Next(living.Count)], other = living[_dice.Next(living.Count)];
                var (shape, transform) = (it.GetComponent<HitpairShape>(), it.transform);
                var body = _is2D ? (Component)it.GetComponent<Rigidbody2D>() : it.GetComponent<Rigidbody>();
                var collider = _is2D ? (Component)it.GetComponent<Collider2D>() : it.GetComponent<Collider>();
                switch (_dice.Next(38))
                {
                    case 0:
                        it.SetActive(false);
                        if (Exiting == 0 && it.scene.isLoaded) it.GetComponent<Ledger>().CheckParted();
                        break;
                    case 1: case 2: it.SetActive(shape.enabled = true); break;
                    case 3:
                        it.SetActive(false);
                        it.SetActive(true);
                        break;
                    case 4: shape.enabled = !shape.enabled; break;
                    case 5: Object.Destroy(it); break;
                    case 6 when !other.transform.IsChildOf(transform): transform.SetParent(other.transform); break;
                    case 7: transform.SetParent(null); break;
                    case 8 when body: Object.DestroyImmediate(body); break;
                    case 8: AddBody(it); break;
                    case 9 when body is Rigidbody rigid: rigid.detectCollisions ^= true; break;
                    case 9 when body is Rigidbody2D flat: flat.simulated ^= true; break;
                    case 10 when collider is Collider solid: solid.enabled ^= true; break;
                    case 10 when collider is Collider2D flat: flat.enabled ^= true; break;
                    case 11 when collider: Object.DestroyImmediate(collider); break;
                    case 11 when shape is HitpairColliderProxy: AddCollider(it); break;
                    case 12 when shape is HitpairMeshTrigger trigger:
                        Object.DestroyImmediate(trigger.sharedMesh);
                        if (_dice.Next(2) == 0) trigger.sharedMesh = NewMesh();
                        break;
                    case 12 when collider is MeshCollider solid:
                        Object.DestroyImmediate(solid.sharedMesh);
                        if (_dice.Next(2) == 0) solid.sharedMesh = NewMesh();
                        break;
                    case 13: shape.motion = (ShapeMotion)_dice.Next(4); break;
                    case 14: shape.oncePerOwner ^= true; break;
                    case 15: shape.owner = _dice.Next(2) == 0 ? null : transform.root.gameObject; break;
                    case 16: it.layer = 9 * _dice.Next(4); break;
                    case 17: shape.includeLayers = _dice.Next(2) << other.layer; break;
                    case 18 when _is2D:
                        Physics2D.IgnoreLayerCollision(it.layer, other.layer, _dice.Next(3) == 0);
                        break;
                    case 18: Physics.IgnoreLayerCollision(it.layer, other.layer, _dice.Next(3) == 0); break;
                    case 19: case 20: case 21: Query(); break;
                    case 22: HitpairTriggers.SyncTransforms(); break;
                    case 23: shape.Teleport(); break;
                    case 24: transform.localScale = Vector3.one + 0.2f * Point(); break;
                    case 25: transform.rotation = Quaternion.Euler(0, 0, 90 * Draw()); break;
                    case 26: SceneManager.MoveGameObjectToScene(transform.root.gameObject, AnyScene()); break;
                    case 27 when _dice.Next(4) == 0: LoadOrUnload(); break;
                    case 28: Spawn(); break;
                    case 29 when body is Rigidbody rigid: rigid.interpolation ^= (RigidbodyInterpolation)1; break;
                    case 29 when body is Rigidbody2D flat: flat.bodyType = (RigidbodyType2D)_dice.Next(1, 3); break;
                    case 30 when collider is Collider solid: solid.isTrigger ^= true; break;
                    case 30 when collider is Collider2D flat: flat.isTrigger ^= true; break;
                    case 31 when Exiting == 0: Object.DestroyImmediate(it); break;
                    case 32: shape.Refresh(); break;
                    default: transform.position = Point(); break;
                }
            }

            private void LoadOrUnload()
            {
                var (scene, mode) = (AnyScene(), _is2D ? LocalPhysicsMode.Physics2D : LocalPhysicsMode.Physics3D);
                if (scene != _scenes[0]) SceneManager.UnloadSceneAsync(scene);
                else _scenes.Add(SceneManager.CreateScene($"{_names++}", new CreateSceneParameters(mode)));
            }
        }

        /// <summary>Counts the overlaps that it has heard begin and not end, by their two shapes.</summary>
        private sealed class Ledger : MonoBehaviour, IHitpairEnter, IHitpairStay, IHitpairExit
        {
            private readonly List<HitpairOverlap> _open = new List<HitpairOverlap>();

            public Game Game { get; set; }

            public int Enters { get; private set; }

            public int Due => _open.Count;

            /// <summary>A shape that has been disabled has heard its Exits.</summary>
            public void CheckParted() => Assert.IsTrue(
                _open.All(it => !it.Self || it.Self.gameObject != gameObject || it.Self.isActiveAndEnabled),
                "an Exit that is left for the next life");

            public void OnHitpairEnter(HitpairOverlap other)
            {
                Enters++;
                _open.Add(other);
                Assert.IsTrue(other.TryGetImpact(out _), "an Enter without an impact");
                Game.MaybeChange();
            }

            public void OnHitpairStay(HitpairOverlap other)
            {
                Assert.IsTrue(Due > 0, "a Stay without an Enter");
                Game.MaybeChange();
            }

            public void OnHitpairExit(HitpairOverlap other)
            {
                int place = _open.FindIndex(
                    it => ReferenceEquals(it.Self, other.Self) && ReferenceEquals(it.Other, other.Other));
                Assert.IsTrue(place >= 0, "an Exit without an Enter");
                _open.RemoveAt(place);
                Game.Exiting++;
                Game.MaybeChange();
                Game.Exiting--;
            }
        }
    }
}
