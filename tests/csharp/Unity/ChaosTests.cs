using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Random games against <see cref="TriggerModel"/>. A failed check in a handler is logged.</summary>
    public sealed class ChaosTests : SceneTest
    {
        private TriggerModel _model;
        private System.Random _random;
        private Rigidbody[] _bodies;
        private bool _handlersMeddle, _listenersComeLate;

        [Test]
        public void Listeners_hear_what_the_model_says() => Play(handlersMeddle: false, listenersComeLate: false);

        [Test]
        public void They_do_whatever_handlers_do() => Play(handlersMeddle: true, listenersComeLate: false);

        [Test]
        public void They_do_when_they_are_added_in_the_middle() => Play(handlersMeddle: true, listenersComeLate: true);

        private void Play(bool handlersMeddle, bool listenersComeLate)
        {
            int calls = 0;
            for (int seed = 0; seed < 16; seed++)
            {
                (_model, _random) = (new TriggerModel(), new System.Random(seed));
                (_handlersMeddle, _listenersComeLate) = (handlersMeddle, listenersComeLate);
                _bodies = Enumerable.Range(0, 5).Select(_ => Body("body")).ToArray();
                foreach (var body in _bodies.Take(3)) body.gameObject.AddComponent<OwnerScript>().Listen(this, body);
                for (int i = 0; i < 36; i++) Spawn();
                for (int step = 0; step < 50; step++)
                {
                    for (int i = 0; i < 10; i++) Meddle();
                    if (listenersComeLate) AddLateListener(step);
                    _model.Step();
                }
                PartAll();
                Assert.AreEqual(0, _model.Hearers.Sum(hearer => hearer.Due));
                Assert.AreEqual(0, Driver.Current.World.OverlapCount);
                calls += _model.Hearers.Sum(hearer => hearer.Calls);
                DestroyRoot();
                MakeRoot();
            }
            Assert.IsTrue(calls > 20_000, $"only {calls} calls");
        }

        /// <summary>
        /// Brings every shape back, far from the others, so that every Exit that is due can be heard.
        /// </summary>
        private void PartAll()
        {
            _handlersMeddle = false;
            foreach (var (ball, place) in _model.Balls.Where(it => it.Shape).Select((ball, place) => (ball, place)))
            {
                Move(ball.Shape, 0, 100 + 10 * place);
                ball.Shape.gameObject.SetActive(ball.Shape.enabled = true);
                ball.Shape.Teleport();
            }
            _model.Step();
        }

        private void Spawn()
        {
            var shape = Ball("ball", _random.Next(20));
            // A late listener cannot know which shapes name a merged overlap, so the model could not check its Exit.
            shape.oncePerOwner = !_listenersComeLate && _random.Next(3) == 0;
            shape.excludeLayers = _random.Next(2) << 9;
            _model.Balls.Add(new TriggerModel.Ball { Shape = shape });
            if (_random.Next(_listenersComeLate ? 2 : 5) > 0) Listen(shape);
        }

        private void Listen(HitpairShape shape)
        {
            var hearer = new TriggerModel.Hearer(_model, shape);
            shape.Entered += Meddling(hearer.Enter);
            shape.Stayed += Meddling(hearer.Stay);
            shape.Exited += Meddling(hearer.Exit);
        }

        private void AddLateListener(int step)
        {
            var silent = _model.Balls.Where(it => it.Shape && it.Shape.EnterHandlers.IsEmpty).ToList();
            if (silent.Count > 0) Listen(silent[_random.Next(silent.Count)].Shape);
            if (step != 20) return;
            _bodies[3].gameObject.AddComponent<OwnerScript>().Listen(this, _bodies[3]);
            foreach (var ball in _model.Balls.Where(it => it.Shape)) ball.Shape.Refresh();
        }

        private Action<HitpairOverlap> Meddling(Action<HitpairOverlap> check) => overlap =>
        {
            check(overlap);
            if (!_handlersMeddle || _random.Next(25) > 0) return;
            _model.WasMeddled = true;
            Meddle();
        };

        private void Meddle()
        {
            var balls = _model.Balls.Where(it => it.Shape).ToList();
            var (ball, other) = (balls[_random.Next(balls.Count)], balls[_random.Next(balls.Count)]);
            var shape = ball.Shape;
            switch (_random.Next(18))
            {
                case 0: shape.gameObject.SetActive(false); break;
                case 1: case 2: shape.gameObject.SetActive(true); break;
                case 3: shape.enabled = !shape.enabled || _random.Next(2) == 0; break;
                case 4: shape.transform.SetParent(_bodies[_random.Next(_bodies.Length)].transform); break;
                case 5: shape.motion = (ShapeMotion)_random.Next(2); break;
                case 6:
                    shape.Teleport();
                    ball.Flush();
                    break;
                case 7:
                    HitpairTriggers.Raycast(Vector3.right * -5, Vector3.right, out _);
                    _model.Flush();
                    break;
                case 8:
                    UnityEngine.Object.DestroyImmediate(shape.gameObject);
                    Spawn();
                    break;
                case 9: shape.gameObject.layer = 9 * _random.Next(2); break;
                case 10 when !_listenersComeLate: shape.oncePerOwner = !shape.oncePerOwner; break;
                case 11 when ball.IsOn && other.IsOn && ball != other:
                    HitpairTriggers.IgnoreCollision(shape, other.Shape);
                    _model.Ignored.Add((ball, other));
                    _model.Flush();
                    break;
                default: Move(shape, _random.Next(40) / 2f); break;
            }
            if (shape && shape.motion == ShapeMotion.Static) shape.Refresh();
            _model.NoteDisabled();
        }

        private sealed class OwnerScript : MonoBehaviour, IHitpairEnter, IHitpairStay, IHitpairExit
        {
            private Action<HitpairOverlap> _enter, _stay, _exit;

            public void Listen(ChaosTests game, Rigidbody body)
            {
                var hearer = new TriggerModel.Hearer(game._model, body);
                (_enter, _stay, _exit) =
                    (game.Meddling(hearer.Enter), game.Meddling(hearer.Stay), game.Meddling(hearer.Exit));
            }

            public void OnHitpairEnter(HitpairOverlap other) => _enter(other);

            public void OnHitpairStay(HitpairOverlap other) => _stay(other);

            public void OnHitpairExit(HitpairOverlap other) => _exit(other);
        }
    }
}
