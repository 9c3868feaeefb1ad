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
            Assert.Throws<System.ArgumentException>(() => HitpairTriggers.OverlapSphere(Vector3.zero, 1, found, scene: first));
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
