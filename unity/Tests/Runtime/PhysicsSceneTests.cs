using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    public sealed class PhysicsSceneTests : SceneTest
    {
        [UnityTest]
        public IEnumerator Shapes_in_scenes_with_their_own_physics_never_meet_and_a_query_names_its_scene()
        {
            var apart = new CreateSceneParameters(LocalPhysicsMode.Physics3D);
            Scene first = SceneManager.CreateScene("First", apart), second = SceneManager.CreateScene("Second", apart);
            var plain = SceneManager.CreateScene("Plain");
            var (zone, visitor) = (In(first, "zone").AddComponent<Recorder>(), In(second, "visitor"));
            var shared = Listening("shared");
            In(plain, "neighbour");
            Assert.AreEqual(("", "Enter neighbour"), (Step(zone), shared.Take()));

            var found = new HitpairShape[4];
            Assert.AreEqual(2, HitpairTriggers.OverlapSphere(Vector3.zero, 1, found));
            Assert.AreEqual(2, HitpairTriggers.OverlapSphere(Vector3.zero, 1, found, scene: plain));
            Assert.IsTrue(HitpairTriggers.Raycast(Vector3.up * 5, Vector3.down, out var hit, scene: second));
            Assert.AreEqual("visitor", hit.Shape.name);
            Assert.IsFalse(HitpairTriggers.TryGetContact(hit.Shape, zone.GetComponent<HitpairShape>(), out _));

            SceneManager.MoveGameObjectToScene(visitor, first);
            Assert.AreEqual("Enter visitor", Step(zone));
            foreach (var scene in new[] { first, second, plain }) yield return SceneManager.UnloadSceneAsync(scene);
            Assert.AreEqual("Exit neighbour Removed", Step(shared));
            Assert.AreEqual(("", 1), (zone.Take(), Driver.Current.Mirror.Spaces.All.Count));
            Assert.Throws<System.ArgumentException>(
                () => HitpairTriggers.OverlapSphere(Vector3.zero, 1, found, scene: first));
        }

        [UnityTest]
        public IEnumerator A_touched_static_shape_can_be_the_first_to_move_to_a_scene_with_its_own_physics()
        {
            AddBystanders();
            var (player, door) = (Listening("player"), new GameObject("door").AddComponent<HitpairSphereTrigger>());
            door.motion = ShapeMotion.Static;
            Assert.AreEqual("Enter door", Step(player));
            var apart = SceneManager.CreateScene("Apart", new CreateSceneParameters(LocalPhysicsMode.Physics3D));
            SceneManager.MoveGameObjectToScene(door.gameObject, apart);
            Assert.AreEqual("Exit door Removed", Step(player));
            yield return SceneManager.UnloadSceneAsync(apart);
        }

        [UnityTest]
        public IEnumerator The_events_of_a_shape_whose_scene_has_unloaded_are_not_raised()
        {
            var level = SceneManager.CreateScene("Level");
            var (player, zone, exits) = (Listening("player"), In(level, "zone").GetComponent<HitpairShape>(), 0);
            zone.Exited += _ => exits++;
            Assert.AreEqual("Enter zone", Step(player));
            yield return SceneManager.UnloadSceneAsync(level);
            Assert.AreEqual(("Exit zone Removed", 0), (Step(player), exits));
        }

        private static GameObject In(Scene scene, string name)
        {
            var made = new GameObject(name);
            made.AddComponent<HitpairSphereTrigger>();
            // As after Instantiate, a query may come before the move.
            HitpairTriggers.Raycast(Vector3.up * 5, Vector3.up, out _);
            SceneManager.MoveGameObjectToScene(made, scene);
            return made;
        }
    }
}
