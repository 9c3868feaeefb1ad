using System;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Experimental.SceneManagement;
using UnityEditor.SceneManagement;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>The converter changes a prefab's collider at its source, and keeps what its copies override.</summary>
    public sealed class ConverterPrefabTests : EditModeTest
    {
        /// <summary>A prefab with a solid box, and a child with a trigger.</summary>
        private static GameObject Coin()
        {
            var root = Make("coin").AddComponent<BoxCollider>().gameObject;
            Zone("zone", root);
            return Save(root, "Coin");
        }

        private static GameObject Nest(GameObject instance, string name)
        {
            var root = Make(name);
            instance.transform.SetParent(root.transform, false);
            return Save(root, name);
        }

        private static GameObject Resized(GameObject instance, float radius) =>
            Override<SphereCollider>(instance, it => it.radius = radius);

        private static float Radius(GameObject root) => Find<HitpairSphereTrigger>(root).radius;

        [Test]
        public void A_prefab_is_converted_once_at_its_source_whatever_is_selected_in_whatever_order()
        {
            const int Ways = 7;
            for (int order = 0; order < Ways * Ways; order++)
            {
                ClearProject();
                LeavePlayMode();
                var coin = Coin();
                var variant = Save(Place(coin), "Gold");
                var chest = Nest(Place(variant), "Chest");
                var all = new[] { coin, variant, chest, Place(coin), Place(chest), Place(variant) };
                GameObject[] Open(string name) =>
                    new[] { PrefabStageUtility.Open($"Assets/{name}.prefab").prefabContentsRoot };
                foreach (int way in new[] { order / Ways, order % Ways })
                {
                    Convert(way < 4 ? new[] { all[way] } : way == 4 ? all : Open(way == 5 ? "Coin" : "Chest"));
                    PrefabStageUtility.Close();
                    foreach (var root in all) Assert.AreEqual((1, 2), Count(root));
                }
                CollectionAssert.AreEqual(new[] { "Assets/Coin.prefab" }, PrefabUtility.Saved);
                foreach (var root in all)
                {
                    Assert.IsTrue(Find<HitpairColliderProxy>(root).source == Find<BoxCollider>(root));
                }
            }
        }

        [Test]
        public void Overrides_are_carried_over_to_variants_nested_prefabs_and_instances_that_are_not_selected()
        {
            var coin = Coin();
            var gold = Save(Resized(Place(coin), 2), "Gold");
            var plain = Save(Place(gold), "Plain");
            var chest = Nest(Override<SphereCollider>(Place(plain), it => it.enabled = false), "A chest");
            var (small, restored, inherits) = (Resized(Place(chest), 0.1f), Resized(Place(gold), 0.5f), Place(gold));
            var moved = Override<SphereCollider>(Place(coin), it => (it.center, it.includeLayers) = (Vector3.up, 4));

            Convert(Place(coin));
            CollectionAssert.AreEqual(
                new[] { "Assets/Coin.prefab", "Assets/Gold.prefab", "Assets/A chest.prefab" }, PrefabUtility.Saved);
            AssertShown("These files will be saved:\n\nAssets/Coin.prefab\nAssets/Gold.prefab\nAssets/A chest.prefab");
            Assert.AreEqual(4, Find<HitpairSphereTrigger>(moved).includeLayers.value);
            Assert.IsTrue(EditorSceneManager.Dirty.Contains(small.scene));
            Undo.PerformUndo();
            Reimport();
            var all = new[] { coin, gold, plain, chest, small, restored, inherits };
            CollectionAssert.AreEqual(new[] { 0.5f, 2, 2, 2, 0.1f, 0.5f, 2 }, all.Select(Radius));
            CollectionAssert.AreEqual(new[] { chest, small }, all.Where(it => !Find<HitpairSphereTrigger>(it).enabled));
            Assert.AreEqual(Vector3.up, Find<HitpairSphereTrigger>(moved).center);

            // What was not overridden still follows the prefab.
            var contents = PrefabUtility.LoadPrefabContents("Assets/Coin.prefab");
            Find<HitpairSphereTrigger>(contents).radius = 9;
            PrefabUtility.SaveAsPrefabAsset(contents, "Assets/Coin.prefab", out _);
            PrefabUtility.UnloadPrefabContents(contents);
            Assert.AreEqual((9f, 2f), (Radius(moved), Radius(inherits)));
        }

        [Test]
        public void An_instance_keeps_the_body_and_the_static_flag_of_its_own_surroundings()
        {
            var zone = Zone("zone");
            zone.isStatic = true;
            var (prefab, cart) = (Save(zone, "Zone"), Make("cart"));
            cart.AddComponent<Rigidbody>().excludeLayers = 8;
            var (resting, carried) = (Place(prefab), Place(prefab, cart));
            Convert(prefab);
            Reimport();
            var shape = Find<HitpairShape>(carried);
            Assert.AreEqual((ShapeMotion.Moving, 8), (shape.motion, shape.excludeLayers.value));
            Assert.AreEqual(ShapeMotion.Static, Find<HitpairShape>(resting).motion);
        }

        [Test]
        public void A_copy_that_removed_a_collider_or_has_its_own_shapes_gets_no_second_one()
        {
            var coin = Coin();
            GameObject ConvertedByHand()
            {
                var instance = Place(coin);
                Find<SphereCollider>(instance).gameObject.AddComponent<HitpairSphereTrigger>().radius = 7;
                Object.DestroyImmediate(Find<SphereCollider>(instance));
                instance.AddComponent<HitpairColliderProxy>().oncePerOwner = true;
                return instance;
            }
            var (bare, variant) = (Place(coin), Save(ConvertedByHand(), "Variant"));
            foreach (var collider in bare.GetComponentsInChildren<Collider>()) Object.DestroyImmediate(collider);
            var byHand = new[] { ConvertedByHand(), variant, Place(variant) };

            Convert(coin);
            Reimport();
            Assert.AreEqual(((1, 2), (0, 0)), (Count(coin), Count(bare)));
            foreach (var it in byHand)
            {
                Assert.AreEqual(((1, 2), 7f, true),
                    (Count(it), Radius(it), Find<HitpairColliderProxy>(it).oncePerOwner));
            }
        }

        [Test]
        public void Added_colliders_are_converted_where_they_were_added_and_keep_their_own_overrides()
        {
            var root = Zone("twins");
            Trigger<SphereCollider>(root).radius = 2;
            var variant = Place(Save(root, "Twins"));
            Trigger<SphereCollider>(variant).radius = 3;
            var instance = Place(Save(variant, "Triplets"));
            foreach (var collider in instance.GetComponents<SphereCollider>().Skip(1))
            {
                collider.radius *= 10;
                PrefabUtility.RecordPrefabInstancePropertyModifications(collider);
            }
            Trigger<SphereCollider>(instance).radius = 4;

            Convert(instance);
            Reimport();
            CollectionAssert.AreEquivalent(
                new[] { 0.5f, 20, 30, 4 }, instance.GetComponents<HitpairSphereTrigger>().Select(it => it.radius));
            Undo.PerformUndo();
            Assert.AreEqual(((1, 3), 4f), (Count(instance), Find<SphereCollider>(instance).radius));
        }

        [Test]
        public void A_collider_whose_copies_disagree_about_Is_Trigger_is_left_and_listed()
        {
            var coin = Coin();
            Override<BoxCollider>(Place(coin), it => it.isTrigger = true);
            Save(Override<SphereCollider>(Place(coin), it => it.isTrigger = false), "Solid");
            Convert(coin);
            Assert.AreEqual((2, 0), Count(coin));
            AssertShown("was not converted: \"coin\" overrides its Is Trigger.");
            AssertShown("was not converted: \"zone\" in Assets/Solid.prefab overrides its Is Trigger.");
        }

        [Test]
        public void A_use_of_any_copy_from_a_scene_a_prefab_or_an_asset_keeps_the_prefabs_collider()
        {
            void AssertLeft(string user, Action<GameObject> use)
            {
                var prefab = Save(Zone("zone"), $"Zone{Headless.Assets.Count}");
                use(prefab);
                Convert(Place(prefab));
                Assert.AreEqual((1, 0), Count(prefab));
                AssertShown($"was not converted: the {user} refers to it in Field.");
            }
            GameObject Hold(GameObject holder, GameObject held)
            {
                holder.AddComponent<ConverterUseTests.Holder>().Field = Find<Collider>(held);
                return holder;
            }
            AssertLeft("Holder of \"door\"", it => Hold(Make("door"), Place(Nest(Place(it), "Outer"))));
            AssertLeft("Holder of \"spawner\" in Assets/Spawner.prefab",
                it => Save(Hold(Make("spawner"), it), "Spawner"));
            AssertLeft("Holder of \"zone\" in Assets/Variant.prefab", it =>
            {
                var variant = Place(it);
                Save(Hold(variant, variant), "Variant");
            });
            AssertLeft("Data of \"\" in Assets/Data.asset", it =>
            {
                var data = ScriptableObject.CreateInstance<ConverterUseTests.Data>();
                data.Field = Find<Collider>(it);
                AssetDatabase.CreateAsset(data, "Assets/Data.asset");
            });
        }
    }
}
