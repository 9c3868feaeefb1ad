using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>When layers are served and handed back, and what scripts hear at those moments.</summary>
    public sealed class TakeoverTests : StandInPhysicsTest
    {
        private const int Zones = 8, Balls = 9;
        private const string Enter = "zone Enter ball", Exit = "zone Exit ball", Restart = Exit + ", " + Enter;

        private SphereCollider _zone, _ball;

        private static bool IsServed => Physics.GetIgnoreLayerCollision(Zones, Balls);

        [SetUp]
        public void PutABallInAZone()
        {
            _zone = On<SphereCollider>(Zones, "zone");
            _zone.isTrigger = true;
            Listen(_zone);
            _ball = On<SphereCollider>(Balls, "ball", 0.5f);
            _ball.gameObject.AddComponent<Rigidbody>().isKinematic = true;
        }

        private static T On<T>(int layer, string name, float x = 0) where T : Component
        {
            var made = Make<T>(name, x);
            made.gameObject.layer = layer;
            return made;
        }

        private static void Serve()
        {
            HitpairTakeover.ServeLayers(Zones, Balls);
            Assert.AreEqual(Enter, Step());
            Assert.IsTrue(IsServed);
            Assert.AreEqual(1, HitpairTakeover.PairCount);
        }

        private static void AssertHandedBack(string reason)
        {
            Assert.AreEqual(Restart, Step());
            Assert.AreEqual("", Step());
            Assert.IsFalse(IsServed);
            Assert.AreEqual(0, HitpairTakeover.PairCount);
            Assert.AreEqual(1, Headless.Output.Count(line => line.Contains(reason)));
        }

        [Test]
        public void It_is_off_by_default()
        {
            Assert.AreEqual(Enter, Step());
            Assert.IsFalse(IsServed);
            Assert.AreEqual(0, HitpairTakeover.PairCount);
        }

        [Test]
        public void A_layer_out_of_range_is_an_error()
        {
            var error = Assert.Throws<ArgumentOutOfRangeException>(() => HitpairTakeover.ServeLayers(0, 32));
            Assert.IsTrue(error.Message.Contains("0 to 31") && error.ParamName == "second");
            Assert.Throws<ArgumentOutOfRangeException>(() => HitpairTakeover.ServeLayers2D(-1, 0));
        }

        [Test]
        public void Changing_the_served_layers_gives_an_Exit_and_then_an_Enter()
        {
            Assert.AreEqual(Enter, Step());
            HitpairTakeover.ServeLayers(Balls, Zones);
            Assert.AreEqual(Restart, Step());
            Assert.AreEqual("", Step());
            HitpairTakeover.ServeLayers(Zones, Balls, false);
            Assert.AreEqual(Restart, Step());
            Assert.IsFalse(IsServed);
        }

        [Test]
        public void An_overlap_that_changes_hands_with_a_layer_gets_an_Exit_and_then_an_Enter()
        {
            Serve();
            _ball.gameObject.layer = 0;
            Assert.AreEqual(Restart, Step());
            _ball.gameObject.layer = Balls;
            Assert.AreEqual(Restart, Step());
        }

        [Test]
        public void Layers_that_the_matrix_keeps_apart_stay_apart()
        {
            Physics.IgnoreLayerCollision(Zones, Balls, true);
            HitpairTakeover.ServeLayers(Zones, Balls);
            Assert.AreEqual("", Step());
            HitpairTakeover.ServeLayers(Zones, Balls, false);
            Assert.AreEqual("", Step());
            Assert.IsTrue(Physics.GetIgnoreLayerCollision(Zones, Balls));
        }

        [Test]
        public void Solids_on_both_layers_hand_the_pair_back_until_one_goes()
        {
            Serve();
            var rock = On<BoxCollider>(Zones, "rock", 50);
            AssertHandedBack("\"rock\" and \"ball\"");
            rock.enabled = false;
            Assert.AreEqual(Restart, Step());
            Assert.IsTrue(IsServed);
        }

        [Test]
        public void A_pair_that_cannot_be_served_is_not_disturbed()
        {
            On<BoxCollider>(Zones, "rock", 50);
            Assert.AreEqual(Enter, Step());
            HitpairTakeover.ServeLayers(Zones, Balls);
            Assert.AreEqual("", Step() + Step());
        }

        [Test]
        public void A_scene_with_its_own_physics_hands_back()
        {
            Serve();
            SceneManager.CreateScene("Preview", new CreateSceneParameters(LocalPhysicsMode.Physics3D));
            AssertHandedBack("\"Preview\"");
        }

        [Test]
        public void Simulating_by_script_hands_back()
        {
            Serve();
            Physics.simulationMode = SimulationMode.Script;
            Assert.AreEqual(Exit, Step());
            Physics.Simulate(0.02f);
            Assert.AreEqual(Enter, Take());
        }

        [Test]
        public void Simulating_in_Update_is_served()
        {
            Physics.simulationMode = SimulationMode.Update;
            Serve();
        }

        [Test]
        public void A_terrain_with_trees_hands_back()
        {
            Serve();
            var data = new TerrainData { treeInstances = new TreeInstance[1] };
            var terrain = Terrain.CreateTerrainGameObject(data);
            (terrain.layer, terrain.transform.position) = (Balls, Vector3.down * 50);
            AssertHandedBack("has trees");
        }

        [Test]
        public void A_pair_that_the_game_switches_on_is_handed_back()
        {
            Serve();
            Physics.IgnoreLayerCollision(Zones, Balls, false);
            AssertHandedBack("the game switches");
        }

        [Test]
        public void A_trigger_of_an_effector_hands_back()
        {
            var wind = On<BoxCollider2D>(Zones, "wind", 50);
            wind.isTrigger = true;
            HitpairTakeover.ServeLayers2D(Zones, Balls);
            Step();
            Assert.IsTrue(Physics2D.GetIgnoreLayerCollision(Zones, Balls));
            wind.usedByEffector = true;
            Step();
            Assert.IsFalse(Physics2D.GetIgnoreLayerCollision(Zones, Balls));
            Assert.AreEqual(1, Headless.Output.Count(line => line.Contains("\"wind\" is used by an effector")));
        }

        [Test]
        public void A_pair_that_an_override_brings_back_is_heard_once()
        {
            _zone.includeLayers = 1 << Balls;
            HitpairTakeover.ServeLayers(Zones, Balls);
            Assert.AreEqual(Enter, Step());
            Assert.AreEqual(0, HitpairTakeover.PairCount);
        }

        [Test]
        public void A_collider_that_a_handler_disables_enters_again_when_enabled()
        {
            _zone.GetComponent<Listener>().WhenEntered = _ => _ball.enabled = false;
            Serve();
            _ball.enabled = true;
            Assert.AreEqual(Enter, Step());
        }

        [Test]
        public void A_handler_that_throws_stops_nothing()
        {
            _zone.GetComponent<Listener>().WhenEntered = _ => throw new InvalidOperationException("the game's own");
            Serve();
            Assert.IsTrue(Headless.Errors.Single().Contains("the game's own"));
            Headless.Errors.Clear();
            _ball.transform.position = Vector3.up * 9;
            Assert.AreEqual(Exit, Step());
        }

        [Test]
        public void An_internal_error_hands_back()
        {
            Serve();
            TakeoverSession.Current.In3D.Colliders.Registry.World.Dispose();
            Assert.AreEqual(Restart, Step());
            Assert.IsFalse(IsServed);
            Assert.IsTrue(Headless.Errors.Single().Contains("an internal error"));
            Headless.Errors.Clear();
        }

        [Test]
        public void A_failed_start_up_check_leaves_everything_to_Unity()
        {
            TakeoverSession.Start().All.Add(new Takeover(new BlindEngine()));
            TakeoverSession.Current.All.Last().Serve(Zones, Balls, true);
            Assert.AreEqual(Enter, Step() + Step());
            Assert.IsFalse(IsServed);
            Assert.IsTrue(Headless.Errors.Single().Contains("start-up check: an overlap query did not find a trigger"));
            Headless.Errors.Clear();
        }

        [Test]
        public void Leaving_play_mode_restores_the_matrix()
        {
            Serve();
            Headless.ExitPlayMode();
            Assert.IsFalse(IsServed);
            Headless.EnterPlayMode();
            Step();
            Assert.IsFalse(IsServed);
        }

        [Test]
        public void A_layer_of_many_solids_is_searched_only_around_the_triggers()
        {
            for (int i = 0; i < 1000; i++) On<BoxCollider>(Balls, "wall", 10 + 2 * i);
            Serve();
            Step();
            long before = Headless.EngineCalls;
            Step();
            Assert.IsTrue(Headless.EngineCalls - before < 100);
            _ball.transform.position = Vector3.up * 9;
            Assert.AreEqual(Exit, Step());
            _ball.transform.position = Vector3.zero;
            Assert.AreEqual(Enter, Step());
            On<BoxCollider>(Zones, "rock", -50);
            AssertHandedBack("solid colliders");
        }

        [Test]
        public void A_warm_step_makes_no_garbage_and_few_engine_calls()
        {
            var takeover = TakeoverSession.Start().In3D;
            void StepAlone()
            {
                _ball.transform.position = -_ball.transform.position;
                takeover.BeforePhysics(PhysicsTiming.FixedUpdate);
                takeover.AfterPhysics();
            }

            long Calls()
            {
                for (int i = 0; i < 5; i++) StepAlone();
                long bytes = Garbage.Allocated(), calls = Headless.EngineCalls;
                StepAlone();
                Assert.AreEqual(bytes, Garbage.Allocated());
                return Headless.EngineCalls - calls;
            }

            Serve();
            long withOnePair = Calls();
            Listen(Object.Instantiate(_ball.gameObject).transform);
            Assert.IsTrue(Calls() - withOnePair <= 13 + 3);
        }

        /// <summary>As a Unity whose queries find nothing.</summary>
        private sealed class BlindEngine : PhysicsEngine3D
        {
            protected override int Query(Bounds box, int layers) => 0;
        }
    }
}
