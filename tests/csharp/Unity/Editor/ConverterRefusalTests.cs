using System;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Experimental.SceneManagement;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Hitpair.Tests
{
    /// <summary>What the converter does where a prefab cannot be changed, or the user does not want it to be.</summary>
    public sealed class ConverterRefusalTests : EditModeTest
    {
        private static GameObject Resized(GameObject prefab) =>
            Override<SphereCollider>(Place(prefab), it => it.radius = 3);

        private static void AssertLeft(GameObject root, string reason)
        {
            Convert(root);
            Assert.AreEqual((1, 0), Count(root));
            AssertShown($"was not converted: {reason}");
        }

        [Test]
        public void The_dialog_says_what_Undo_cannot_take_back_before_anything_is_changed()
        {
            var level = Zone("level");
            var instance = Place(Save(Zone("coin"), "Coin"), level);
            Answer("Cancel");
            Convert(level);
            AssertShown("Assets/Coin.prefab\n\nUndo cannot take that back");
            Assert.AreEqual((2, 0), Count(level));

            Answer("Leave Prefabs");
            AssertLeft(instance, "you chose to leave the prefabs.");
            Convert(level);
            Assert.AreEqual((1, 1), Count(level));
            CollectionAssert.IsEmpty(PrefabUtility.Saved);
        }

        [Test]
        public void A_prefab_that_cannot_be_saved_or_is_missing_is_left_and_listed()
        {
            AssertLeft(Place(PrefabUtility.Import(Zone("ship"), "Assets/Ship.fbx")), "Assets/Ship.fbx is a model");
            AssertLeft(PrefabUtility.Import(Zone("kit"), "Packages/kit/Kit.prefab"), "Packages/kit/Kit.prefab is a");
            var broken = Zone("broken");
            broken.AddComponent<MissingScript>();
            AssertLeft(
                PrefabUtility.Import(broken, "Assets/Broken.prefab"), "Assets/Broken.prefab has a missing script");

            var coin = Save(Zone("coin"), "Coin");
            var instance = Resized(coin);
            AssetDatabase.NotCheckedOut.Add("Assets/Coin.prefab");
            AssertLeft(instance, "Assets/Coin.prefab is not checked out.");
            AssetDatabase.NotCheckedOut.Clear();
            PrefabUtility.Unsavable.Add("Assets/Coin.prefab", false);
            AssertLeft(instance, "Unity could not save Assets/Coin.prefab.");
            AssertShown("Converted 0 triggers");
            AssetDatabase.DeleteAsset("Assets/Coin.prefab");
            AssertLeft(instance, "its prefab is missing.");
        }

        [Test]
        public void A_variant_that_cannot_take_its_overrides_keeps_the_collider_or_has_them_listed()
        {
            var coin = Save(Zone("coin"), "Coin");
            Save(Place(coin), "Plain");
            Save(Resized(coin), "Gold");
            AssetDatabase.NotCheckedOut.UnionWith(new[] { "Assets/Gold.prefab", "Assets/Plain.prefab" });
            AssertLeft(coin, "\"coin\" overrides it, and Assets/Gold.prefab is not checked out.");

            AssetDatabase.NotCheckedOut.Remove("Assets/Gold.prefab");
            PrefabUtility.Unsavable.Add("Assets/Gold.prefab", true);
            LogAssert.Expect(LogType.Exception, new Regex("Bad path"));
            Convert(coin);
            AssertShown("The overrides of \"coin\" in Assets/Gold.prefab were not carried over. Give its " +
                "HitpairSphereTrigger center (0, 0, 0), radius 3,");
        }

        [Test]
        public void A_prefab_that_a_closed_scene_uses_is_converted_only_if_the_user_insists()
        {
            var coin = Save(Zone("coin"), "Coin");
            var spawner = Make("spawner").AddComponent<ConverterUseTests.Holder>();
            spawner.Field = coin;
            Headless.Assets["Assets/Cave.unity"] = new SceneAsset { Uses = new[] { Save(Place(coin), "Gold") } };
            Headless.Assets["Assets/Menu.unity"] =
                new SceneAsset { Uses = new[] { Save(spawner.gameObject, "Spawner") } };
            Headless.Assets[Make("open").scene.path] = new SceneAsset { Uses = new[] { coin } };

            Convert(coin);
            Assert.AreEqual((1, 0), Count(coin));
            Answer("Leave Those Colliders", "Convert Prefabs");
            AssertLeft(coin, "scenes that are not open use its prefab: Assets/Cave.unity.");
            Answer("Convert Anyway", "Convert Prefabs");
            Convert(coin);
            Assert.AreEqual((0, 1), Count(coin));
            AssertShown("was converted without a look at Assets/Cave.unity. Check them.");
        }

        [Test]
        public void Prefab_Mode_must_be_saved_first_and_then_keeps_the_overrides_in_the_scene()
        {
            var instance = Resized(Save(Zone("coin"), "Coin"));
            var stage = PrefabStageUtility.Open("Assets/Coin.prefab");
            stage.scene.isDirty = true;
            Convert(stage.prefabContentsRoot);
            AssertShown("Save the open prefab first");
            Assert.AreEqual((1, 0), Count(instance));

            stage.scene.isDirty = false;
            AssertLeft(Zone("preview", stage.prefabContentsRoot), "it is not in the saved prefab.");
            Convert(stage.prefabContentsRoot);
            Assert.AreEqual((0, 1), Count(stage.prefabContentsRoot));
            Assert.AreEqual(3f, Find<HitpairSphereTrigger>(instance).radius);
        }

        [Test]
        public void The_stand_in_refuses_the_wrong_ways_to_change_a_prefab()
        {
            var prefab = Save(Zone("zone", Make("root")).transform.root.gameObject, "Zone");
            var instance = Place(prefab);
            LogAssert.Expect(LogType.Error, new Regex("Destroying assets is not permitted"));
            Undo.DestroyObjectImmediate(Find<Collider>(prefab));
            Assert.Throws<InvalidOperationException>(
                () => Object.DestroyImmediate(Find<Collider>(instance).gameObject));
            Find<SphereCollider>(instance).radius = 3;
            Reimport();
            Assert.AreEqual(0.5f, Find<SphereCollider>(instance).radius);
        }
    }
}
