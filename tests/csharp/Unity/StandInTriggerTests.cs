using System.Collections;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>The stand-in's model of Unity's trigger messages in 3D. A listening zone has a ball inside.</summary>
    public sealed class StandInTriggerTests : StandInPhysicsTest
    {
        private const string Enter = "zone Enter ball", Exit = "zone Exit ball";

        private SphereCollider _zone, _ball;
        private Rigidbody _body;
        private Listener _listener;

        [SetUp]
        public void MakeZoneAndBall()
        {
            (_zone, _ball) = (Make<SphereCollider>("zone"), Make<SphereCollider>("ball"));
            (_zone.isTrigger, _zone.gameObject.layer, _ball.gameObject.layer) = (true, 1, 2);
            (_listener, _body) = (Listen(_zone), _ball.gameObject.AddComponent<Rigidbody>());
        }

        [Test]
        public void Pairs_are_found_before_bodies_move_and_stay_comes_in_the_step_of_the_enter()
        {
            (_listener.NotesStay, _body.velocity) = (true, Vector3.right * 100);
            _listener.WhenEntered = other => Note($"at {other.transform.position.x}");
            Assert.AreEqual($"{Enter}, at 2, zone Stay ball", Step());
            Assert.AreEqual(Exit, Step());
            _body.isKinematic = true;
            _body.MovePosition(Vector3.zero);
            Assert.AreEqual("", Step());
            Assert.AreEqual($"{Enter}, at 0, zone Stay ball", Step());
            _body.position = Vector3.up * 9;
            Assert.AreEqual(Exit, Step());
        }

        [Test]
        public void A_switch_has_pairs_found_after_bodies_move()
        {
            (Headless.FindsPairsAfterMoving, _body.velocity) = (true, Vector3.right * 100);
            Assert.AreEqual("", Step());
            _body.velocity = Vector3.left * 100;
            Assert.AreEqual((Enter, Exit), (Step(), Step()));
        }

        [Test]
        public void A_pair_needs_a_trigger_and_a_body_and_is_never_within_one_body()
        {
            _zone.isTrigger = false;
            Assert.AreEqual("", Step());
            _zone.isTrigger = true;
            _zone.transform.SetParent(_ball.transform);
            Assert.AreEqual("", Step());
            Object.DestroyImmediate(_body);
            _zone.transform.SetParent(null);
            Assert.AreEqual("", Step());
            _ball.gameObject.AddComponent<ArticulationBody>();
            var walker = Make<CharacterController>("walker");
            Assert.AreEqual($"{Enter}, zone Enter walker", Step());
            walker.detectCollisions = false;
            Make<CharacterController>("ghost").detectCollisions = false;
            Assert.AreEqual("", Step());
        }

        [Test]
        public void Scripts_on_the_collider_and_on_its_body_hear_even_when_disabled_and_those_between_do_not()
        {
            var (root, middle) = (Make<Rigidbody>("root"), new GameObject("middle").transform);
            middle.SetParent(root.transform);
            _zone.transform.SetParent(middle);
            Listen(root).enabled = Listen(middle).enabled = Listen(_ball).enabled = false;
            Assert.AreEqual($"{Enter}, root Enter ball, ball Enter zone", Step());
        }

        [Test]
        public void Handlers_may_be_inherited_parameterless_or_coroutines()
        {
            _ball.gameObject.AddComponent<Derived>();
            Assert.AreEqual($"{Enter}, began with zone, stayed", Step());
            Assert.AreEqual("stayed, went on", Step());
        }

        [Test]
        public void Disabling_destroying_and_a_new_body_send_no_exit_and_coming_back_sends_a_new_enter()
        {
            System.Action[] restarts =
            {
                () => (_ball.enabled, _ball.enabled) = (false, true),
                () => (_body.detectCollisions, _body.detectCollisions) = (false, true),
                () => _zone.gameObject.AddComponent<Rigidbody>(),
                () => _ball.isTrigger = true,
            };
            Assert.AreEqual(Enter, Step());
            foreach (var restart in restarts)
            {
                restart();
                Assert.AreEqual(Enter, Step());
            }
            _ball.gameObject.SetActive(false);
            Assert.AreEqual(("", null), (Step(), _ball.attachedRigidbody));
            _ball.gameObject.SetActive(true);
            Object.Destroy(_ball.gameObject);
            Assert.AreEqual(Enter, Step() + Step());
        }

        [Test]
        public void A_filter_that_changes_sends_an_exit_and_switching_it_back_and_forth_restarts_the_pair()
        {
            System.Action<bool>[] filters =
            {
                ignore => Physics.IgnoreLayerCollision(1, 2, ignore),
                ignore => Physics.IgnoreCollision(_ball, _zone, ignore),
            };
            Assert.AreEqual(Enter, Step());
            foreach (var ignore in filters)
            {
                ignore(true);
                Assert.AreEqual(Exit, Step());
                ignore(false);
                Assert.AreEqual(Enter, Step());
                ignore(false);
                Assert.AreEqual("", Step());
                ignore(true);
                ignore(false);
                Assert.AreEqual($"{Exit}, {Enter}", Step());
            }
            Physics.IgnoreLayerCollision(1, 4);
            _ball.gameObject.layer = 3;
            Assert.AreEqual("", Step());
            _ball.gameObject.layer = 4;
            Assert.AreEqual(Exit, Step());
        }

        [Test]
        public void An_override_wins_over_the_matrix_then_the_higher_priority_wins_and_a_tie_is_no_contact()
        {
            Physics.IgnoreLayerCollision(1, 2);
            _body.includeLayers = 1 << 1;
            Assert.AreEqual(Enter, Step());
            _zone.excludeLayers = 1 << 2;
            Assert.AreEqual(Exit, Step());
            _ball.layerOverridePriority = 1;
            Assert.AreEqual(Enter, Step());
            _ball.excludeLayers = 1 << 1;
            Assert.AreEqual(Exit, Step());
        }

        [Test]
        public void A_collider_that_a_handler_disables_still_gets_its_enters_unless_its_object_is_inactive()
        {
            Listen(Make<CharacterController>("walker"), toStay: true);
            _listener.WhenEntered = _ => _zone.enabled = false;
            Assert.AreEqual($"{Enter}, zone Enter walker, walker Enter zone", Step());
            (_zone.enabled, _listener.WhenEntered) = (true, _ => _zone.gameObject.SetActive(false));
            Assert.AreEqual($"{Enter}, walker Enter zone", Step());
        }

        [Test]
        public void A_handler_may_not_destroy_at_once_and_one_that_throws_stops_no_other()
        {
            _listener.WhenEntered = Object.DestroyImmediate;
            Listen(_zone).WhenEntered = _ => throw new System.InvalidOperationException("from a script");
            Listen(_ball);
            LogAssert.Expect(LogType.Error, new Regex("not permitted"));
            LogAssert.Expect(LogType.Exception, new Regex("from a script"));
            Assert.AreEqual($"{Enter}, {Enter}, ball Enter zone", Step());
        }

        [Test]
        public void The_simulation_mode_decides_when_physics_steps()
        {
            Physics.Simulate(0.02f);
            Headless.Frame(fixedStep: false);
            Assert.AreEqual("", Take());
            Physics.simulationMode = SimulationMode.Update;
            Headless.Frame(fixedStep: false);
            Assert.AreEqual(Enter, Take());
            (Physics.simulationMode, _ball.center) = (SimulationMode.Script, Vector3.up * 9);
            Assert.AreEqual("", Step());
            Physics.Simulate(0.02f);
            Assert.AreEqual(Exit, Take());
        }

        [Test]
        public void A_scene_with_its_own_physics_has_its_own_pairs_queries_and_steps()
        {
            var scene = SceneManager.CreateScene("own", new CreateSceneParameters(LocalPhysicsMode.Physics3D));
            var (physics, found) = (scene.GetPhysicsScene(), new Collider[4]);
            SceneManager.MoveGameObjectToScene(_ball.gameObject, scene);
            physics.Simulate(0.02f);
            Assert.AreEqual(("", 1, _zone), (Step(), Physics.OverlapSphereNonAlloc(default, 9, found), found[0]));
            _zone.transform.SetParent(new GameObject().transform);
            SceneManager.MoveGameObjectToScene(_zone.transform.parent.gameObject, scene);
            Assert.AreEqual("", Step());
            Assert.AreEqual(2, physics.OverlapSphere(default, 1, found, ~0, default));
            physics.Simulate(0.02f);
            Assert.AreEqual((Enter, Physics2D.defaultPhysicsScene), (Take(), scene.GetPhysicsScene2D()));

            Object.DontDestroyOnLoad(_ball);
            var unloading = SceneManager.UnloadSceneAsync(scene);
            Assert.AreEqual((2, false), (SceneManager.sceneCount, unloading.isDone));
            Headless.Frame();
            Assert.IsTrue(SceneManager.sceneCount == 1 && unloading.isDone && !physics.IsValid() && !_zone);
            Headless.UnloadScene();
            Assert.AreEqual(Physics.defaultPhysicsScene, _ball.gameObject.scene.GetPhysicsScene());
        }

        [Test]
        public void The_lattice_of_touching_spheres_gets_52920_stay_calls_a_step()
        {
            Headless.UnloadScene();
            new GameObject().AddComponent<Samples.LatticeSample>();
            Headless.Press = "Switch to Unity's triggers";
            for (int frame = 0; frame < 3; frame++) Headless.Frame();
            StringAssert.Contains("Unity: ", Headless.Output[Headless.Output.Count - 2]);
            Assert.AreEqual("52920 Stay calls a step", Headless.Output[Headless.Output.Count - 1]);
        }

        private class Base : MonoBehaviour
        {
            private IEnumerator OnTriggerEnter(Collider other)
            {
                Note($"began with {other.name}");
                yield return null;
                Note("went on");
            }

            protected virtual void OnTriggerStay() => Note("overridden");
        }

        private sealed class Derived : Base
        {
            protected override void OnTriggerStay() => Note("stayed");
        }
    }
}
