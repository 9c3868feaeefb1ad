using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair.Tests
{
    public sealed class ConverterTests : EditModeTest
    {
        [Test]
        public void The_converter_copies_triggers_offers_proxies_lists_the_rest_and_can_be_undone()
        {
            var level = Make("level");
            var (zone, player) = (Make("zone", level), Make("player", level));
            var capsule = Trigger<CapsuleCollider>(zone);
            (capsule.center, capsule.radius, capsule.height, capsule.direction) = (Vector3.one, 2, 7, 2);
            (capsule.enabled, capsule.excludeLayers, capsule.includeLayers, zone.isStatic) = (false, 8, 16, true);
            Trigger<BoxCollider>(zone).size = Vector3.one * 3;
            Make("wheel", level).AddComponent<WheelCollider>();
            player.AddComponent<CharacterController>();
            player.AddComponent<TwinRecorder>();

            Convert(level, zone);
            var made = zone.GetComponent<HitpairCapsuleTrigger>();
            Assert.AreEqual((Vector3.one, 2f, 7f, 2), (made.center, made.radius, made.height, made.direction));
            Assert.AreEqual((false, 8, ShapeMotion.Static), (made.enabled, made.excludeLayers.value, made.motion));
            Assert.IsTrue(zone.GetComponent<HitpairBoxTrigger>().size.x == 3 && !zone.GetComponent<Collider>());
            Assert.IsTrue(player.GetComponent<HitpairColliderProxy>().source is CharacterController);
            AssertShown("Converted 2 triggers and added 1 proxies. The console lists 2");
            AssertShown("WheelCollider of \"wheel\" was not converted");
            Assert.AreEqual(16, made.includeLayers.value);
            AssertShown("TwinRecorder still has OnTriggerEnter and OnTriggerStay and OnTriggerExit");
            AssertNotShown("Undo cannot");

            Undo.PerformUndo();
            Assert.AreEqual((4, 0), Count(level));
            Answer("Skip");
            Convert(level);
            AssertShown("Converted 2 triggers and added 0 proxies");
        }

        [Test]
        public void Converting_twice_adds_one_proxy_for_each_solid_collider()
        {
            var wall = Make("wall");
            Component[] solids =
            {
                wall.AddComponent<BoxCollider>(), wall.AddComponent<SphereCollider>(),
                Make("flat", wall).AddComponent<BoxCollider2D>(),
            };
            Convert(wall);
            Convert(wall);
            AssertShown("added 0 proxies");
            var proxies = wall.GetComponentsInChildren<HitpairColliderProxy>();
            CollectionAssert.AreEqual(solids, proxies.Select(it => it.source2D ? it.source2D : (Component)it.source));
        }

        [Test]
        public void Circles_boxes_and_capsules_in_2D_become_flat_triggers_and_other_kinds_are_listed()
        {
            var level = Make("level");
            var circle = Trigger2D<CircleCollider2D>(Make("circle", level));
            (circle.offset, circle.radius, circle.enabled, circle.callbackLayers) = (new Vector2(1, 2), 3, false, 1);
            var box = Trigger2D<BoxCollider2D>(Make("box", level));
            (box.size, box.edgeRadius, box.transform.localScale) = (new Vector2(2, 4), 0.5f, new Vector3(1, -2, 0));
            Trigger2D<CapsuleCollider2D>(Make("upright", level)).size = new Vector2(1, 3);
            var lying = Trigger2D<CapsuleCollider2D>(Make("lying", level));
            (lying.size, lying.direction) = (new Vector2(5, 2), CapsuleDirection2D.Horizontal);
            Trigger2D<CompositeCollider2D>(Make("merged", level));

            Convert(level);
            var sphere = Find<HitpairSphereTrigger>(level);
            Assert.AreEqual((new Vector3(1, 2, 0), 3f, false), (sphere.center, sphere.radius, sphere.enabled));
            Assert.AreEqual(new Vector3(3, 9, 1), Find<HitpairBoxTrigger>(level).bounds.size);
            CollectionAssert.AreEqual(
                new[] { (0.5f, 3f, 1), (1f, 5f, 0) },
                level.GetComponentsInChildren<HitpairCapsuleTrigger>()
                    .Select(it => (it.radius, it.height, it.direction)));
            Assert.AreEqual((1, 4), Count(level));
            AssertShown("CircleCollider2D of \"circle\" had Callback Layers");
            AssertShown("CompositeCollider2D of \"merged\" was not converted");
        }

        [Test]
        public void Meshes_polygons_and_edges_become_triggers_and_solid_ones_get_proxies()
        {
            var level = Make("level");
            var (cave, mesh) = (Make("cave", level).AddComponent<MeshCollider>(), new Mesh { name = "rock" });
            (cave.convex, cave.sharedMesh, cave.isTrigger) = (true, mesh, true);
            mesh.UploadMeshData(true);
            var star = Trigger2D<PolygonCollider2D>(Make("star", level));
            var corners = star.points;
            (star.offset, star.pathCount) = (new Vector2(1, 2), 2);
            Trigger2D<EdgeCollider2D>(Make("rim", level)).edgeRadius = 3;
            Make("ground", level).AddComponent<TerrainCollider>();
            Make("merged", level).AddComponent<CompositeCollider2D>();

            Convert(level);
            Assert.IsTrue(Find<HitpairMeshTrigger>(level).convex && Find<HitpairMeshTrigger>(level).sharedMesh == mesh);
            var polygons = level.GetComponentsInChildren<HitpairPolygonTrigger>();
            CollectionAssert.AreEqual(
                new[] { (true, 2, 2f, 0f), (false, 1, 0f, 3f) },
                polygons.Select(it => (it.filled, it.pathCount, it.offset.y, it.edgeRadius)));
            CollectionAssert.AreEqual(corners, polygons[0].GetPath(0));
            AssertShown("Converted 3 triggers and added 2 proxies");
            AssertShown("has the mesh \"rock\", which needs Read/Write");
        }

        [Test]
        public void Converted_2D_colliders_make_the_game_2D_with_no_settings_asset()
        {
            var (coin, player) = (Make("coin"), Make("player"));
            coin.transform.position = new Vector3(0, 0, -5);
            Trigger2D<CircleCollider2D>(coin);
            Trigger2D<CircleCollider2D>(player).gameObject.AddComponent<Rigidbody2D>();
            Convert(coin, player);
            Object.DestroyImmediate(player.GetComponent<Rigidbody2D>());
            Assert.AreEqual("Enter coin", FirstStep(player));
            CollectionAssert.IsEmpty(Headless.Assets);
        }

        [Test]
        public void A_converted_unit_hears_the_same_after_its_rigidbody_is_deleted()
        {
            var unit = Make("unit");
            unit.AddComponent<Rigidbody>().isKinematic = true;
            Make("body", unit).AddComponent<SphereCollider>();
            Trigger<SphereCollider>(Make("sensor", unit)).radius = 5;
            Zone("pickup").transform.position = Vector3.right * 3;
            var prefab = Save(unit, "Unit");
            unit = Place(prefab);
            Convert(SceneManager.GetActiveScene().GetRootGameObjects());
            var owners = unit.GetComponentsInChildren<HitpairShape>().Select(it => it.owner);
            Assert.IsTrue(owners.SequenceEqual(new[] { unit, unit }));
            Object.DestroyImmediate(unit.GetComponent<Rigidbody>());
            Assert.AreEqual("Enter pickup", FirstStep(unit));

            // Without the unit, the sensor is a collider without a body again.
            var sensor = Find<HitpairSphereTrigger>(unit);
            sensor.transform.SetParent(null);
            HitpairTriggers.Step();
            var others = new HitpairShape[2];
            Assert.AreEqual((1, "body"), (sensor.GetOverlaps(others), others[0].name));
        }

        [Test]
        public void Converted_triggers_without_bodies_pair_as_soon_as_one_has_a_body_and_with_hand_made_ones()
        {
            var (coin, lava) = (Zone("coin"), Zone("lava"));
            Convert(coin, lava);
            Make("hand-made").AddComponent<HitpairSphereTrigger>();
            Assert.AreEqual("Enter hand-made", FirstStep(lava));
            coin.AddComponent<Rigidbody>();
            HitpairTriggers.Step();
            Assert.AreEqual("Enter coin", lava.GetComponent<Recorder>().Take());
        }

        [Test]
        public void Scripts_with_2D_trigger_methods_are_listed_also_if_inherited_or_in_a_prefab()
        {
            Make("elsewhere").AddComponent<Pickup2D>();
            Convert(Save(Zone("spike").AddComponent<Spike2D>().gameObject, "Spike"));
            AssertShown("Pickup2D still has OnTriggerEnter2D, which Hitpair does not call. Implement IHitpairEnter.");
            AssertShown("Spike2D still has OnTriggerEnter and OnTriggerEnter2D and OnTriggerStay2D and " +
                "OnTriggerExit2D, which Hitpair does not call. Implement IHitpairEnter and IHitpairStay and " +
                "IHitpairExit.");
        }

        [Test]
        public void A_shape_under_any_kind_of_body_is_not_made_static_even_while_inactive()
        {
            foreach (var type in new[]
                { typeof(Rigidbody), typeof(Rigidbody2D), typeof(ArticulationBody), typeof(CharacterController) })
            {
                var body = Make("body").AddComponent(type).gameObject;
                var zone = Zone("zone", Make("arm", body));
                zone.isStatic = true;
                body.SetActive(false);
                Convert(zone);
                Assert.AreEqual(ShapeMotion.Moving, Find<HitpairShape>(zone).motion);
            }
        }

        [Test]
        public void The_layer_overrides_of_the_body_are_carried_over_on_inactive_objects_and_in_prefabs()
        {
            GameObject Robot()
            {
                var root = Make("robot");
                root.AddComponent<Rigidbody>().excludeLayers = 1;
                Find<Collider>(Zone("eye", root)).excludeLayers = 2;
                var arm = Make("arm", root).AddComponent<ArticulationBody>();
                (arm.excludeLayers, arm.includeLayers) = (4, 32);
                Zone("hand", arm.gameObject);
                var flat = Make("flat", root).AddComponent<Rigidbody2D>();
                flat.excludeLayers = 8;
                Trigger2D<BoxCollider2D>(Make("foot", flat.gameObject)).excludeLayers = 16;
                return root;
            }
            var inactive = Robot();
            inactive.SetActive(false);
            foreach (var robot in new[] { inactive, Save(Robot(), "Robot") })
            {
                Convert(robot);
                CollectionAssert.AreEqual(
                    new[] { 3, 4, 24 },
                    robot.GetComponentsInChildren<HitpairShape>(true).Select(it => it.excludeLayers.value));
                Assert.AreEqual(32, robot.GetComponentsInChildren<HitpairShape>(true)[1].includeLayers.value);
            }
        }

        [Test]
        public void The_work_grows_in_step_with_the_scene()
        {
            long CallsFor(int count)
            {
                Headless.UnloadScene();
                var (level, prefab) = (Make("level"), Save(Zone("coin"), $"Coin{count}"));
                for (int i = 0; i < count; i++)
                {
                    Override<SphereCollider>(Place(prefab, level), it => it.radius = 2);
                    Zone("own", level).AddComponent<ConverterUseTests.Holder>().Field =
                        Find<Collider>(Zone("used", level));
                }
                long before = Headless.EngineCalls;
                Convert(level);
                Assert.AreEqual((count, 2 * count), Count(level));
                return Headless.EngineCalls - before;
            }
            Assert.IsTrue(CallsFor(400) < 4.1 * CallsFor(100));
        }

        public class Pickup2D : MonoBehaviour
        {
            private void OnTriggerEnter2D(Collider2D other) { }
        }

        public sealed class Spike2D : Pickup2D
        {
            private void OnTriggerEnter() { }

            private void OnTriggerStay2D() { }

            private void OnTriggerExit2D(Collider2D other) { }
        }

        /// <summary>Enters play mode, and returns what a script on the object hears in the first step.</summary>
        private static string FirstStep(GameObject listener)
        {
            var recorder = listener.AddComponent<Recorder>();
            Headless.EnterPlayMode();
            HitpairTriggers.Step();
            return recorder.Take();
        }
    }
}
