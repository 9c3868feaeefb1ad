using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class ChaosTests : SceneTest
    {
        private readonly List<HitpairShape> _shapes = new List<HitpairShape>();
        private readonly List<(HitpairShape, HitpairShape)> _inside = new List<(HitpairShape, HitpairShape)>();
        private Random _random;
        private Rigidbody[] _bodies;
        private bool _meddling;
        private int _enters;

        /// <summary>A failed check in a handler is logged, which fails the test.</summary>
        [Test]
        public void Whatever_handlers_do_each_enter_gets_one_exit_and_stays_come_only_between()
        {
            for (int seed = 0; seed < 30; seed++)
            {
                (_random, _meddling) = (new Random(seed), true);
                _bodies = Enumerable.Range(0, 5).Select(_ => Body("body")).ToArray();
                for (int i = 0; i < 40; i++) Spawn();
                for (int step = 0; step < 60; step++)
                {
                    for (int i = 0; i < 10; i++) Meddle();
                    HitpairTriggers.Step();
                }

                // Everything is brought back and parted, so that every exit that is due can be heard.
                _meddling = false;
                foreach (var (shape, x) in _shapes.Where(shape => shape).Select((shape, x) => (shape, x)))
                {
                    Move(shape, 0, 100 + 10 * x);
                    shape.gameObject.SetActive(shape.enabled = true);
                    shape.Teleport();
                }
                HitpairTriggers.Step();
                CollectionAssert.IsEmpty(_inside.Where(pair => pair.Item1));
                Assert.AreEqual((0, 0), (Driver.Current.Dispatcher.PairCount, Driver.Current.Dispatcher.Stays.Count));
                _inside.Clear();
                DestroyRoot();
                MakeRoot();
            }
            Assert.IsTrue(_enters > 10_000);
        }

        private void Spawn()
        {
            var shape = Ball("ball", _random.Next(20));
            shape.oncePerOwner = _random.Next(3) == 0;
            shape.Entered += other =>
            {
                // Once per owner, a shape that stood for one owner may enter again for its next.
                bool inTurn = Shares(shape) || !_inside.Contains((shape, other.Other));
                _inside.Add((shape, other.Other));
                Heard(inTurn, other);
            };
            shape.Exited += other => Heard(_inside.Remove((shape, other.Other)), other);
            shape.Stayed += other =>
                Heard(other.Other.enabled && (_inside.Contains((shape, other.Other)) || Shares(shape)), other);
            shape.Entered += _ => _enters++;
            _shapes.Add(shape);
        }

        private static bool Shares(HitpairShape shape) => shape.Registration.OncePerOwner;

        private void Heard(bool inTurn, HitpairOverlap overlap)
        {
            Assert.IsTrue(inTurn && overlap.Self.gameObject.activeInHierarchy, $"out of turn: {overlap.Reason}");
            if (_meddling && _random.Next(20) == 0) Meddle();
        }

        private void Meddle()
        {
            _shapes.RemoveAll(it => !it);
            var shape = _shapes[_random.Next(_shapes.Count)];
            switch (_random.Next(14))
            {
                case 0: shape.gameObject.SetActive(false); break;
                case 1: case 2: shape.gameObject.SetActive(true); break;
                case 3: shape.enabled = !shape.enabled; break;
                case 4: shape.transform.SetParent(_bodies[_random.Next(_bodies.Length)].transform); break;
                case 5: shape.motion = (ShapeMotion)_random.Next(3); break;
                case 6: shape.Teleport(); break;
                case 7: HitpairTriggers.Raycast(Vector3.right * -5, Vector3.right, out _); break;
                case 8:
                    UnityEngine.Object.DestroyImmediate(shape.gameObject);
                    Spawn();
                    break;
                default: Move(shape, _random.Next(40) / 2f); break;
            }
        }
    }
}
