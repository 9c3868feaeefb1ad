using System.Linq;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class EditorTests : SceneTest
    {
        private static void AssertShown(string text) => StringAssert.Contains(text, string.Join("\n", Headless.Output));

        private static T Trigger<T>(GameObject target) where T : Collider
        {
            var collider = target.AddComponent<T>();
            collider.isTrigger = true;
            return collider;
        }

        [Test]
        public void The_converter_copies_triggers_offers_proxies_lists_the_rest_and_can_be_undone()
        {
            Headless.ExitPlayMode(keepScene: true);
            var level = Make("level").transform;
            var (zone, player) = (Make("zone", 0, level), Make("player", 0, level));
            var capsule = Trigger<CapsuleCollider>(zone);
            (capsule.center, capsule.radius, capsule.height, capsule.direction) = (Vector3.one, 2, 7, 2);
            (capsule.enabled, capsule.excludeLayers, capsule.includeLayers, zone.isStatic) = (false, 8, 16, true);
            Trigger<BoxCollider>(zone).size = Vector3.one * 3;
            Trigger<SphereCollider>(Make("needed", 0, level)).gameObject.AddComponent<NeedsCollider>();
            Trigger<MeshCollider>(Make("cave", 0, level));
            Make("sprite", 0, level).AddComponent<CircleCollider2D>();
            player.AddComponent<CharacterController>();
            player.AddComponent<TwinRecorder>();

            (Selection.gameObjects, Headless.Press) = (new[] { level.gameObject, zone }, "Add Proxies");
            TriggerConverter.ConvertSelection();
            var made = zone.GetComponent<HitpairCapsuleTrigger>();
            Assert.AreEqual((Vector3.one, 2f, 7f, 2), (made.center, made.radius, made.height, made.direction));
            Assert.AreEqual((false, 8, ShapeMotion.Static), (made.enabled, made.excludeLayers.value, made.motion));
            Assert.IsTrue(zone.GetComponent<HitpairBoxTrigger>().size.x == 3 && !zone.GetComponent<Collider>());
            Assert.IsTrue(player.GetComponent<HitpairColliderProxy>().source is CharacterController);
            AssertShown("Converted 2 triggers and added 1 proxies. The console lists 5");
            AssertShown("MeshCollider of \"cave\" was not converted");
            AssertShown("CircleCollider2D of \"sprite\" was not converted");
            AssertShown("NeedsCollider requires it");
            AssertShown("had Include Layers");
            AssertShown("TwinRecorder still has OnTriggerEnter and OnTriggerStay and OnTriggerExit");

            Undo.PerformUndo();
            Assert.AreEqual((0, 5), (Resources.FindObjectsOfTypeAll<HitpairShape>().Length,
                Resources.FindObjectsOfTypeAll<Collider>().Length));
            TriggerConverter.ConvertSelection();
            AssertShown("added 0 proxies");
        }

        [Test]
        public void The_window_shows_bodies_pairs_time_and_invalid_bodies_and_gizmos_show_overlaps()
        {
            var window = EditorWindow.GetWindow<HitpairWindow>("");
            window.Repaint();
            AssertShown("Figures appear in play mode");
            var box = Make("box", 1).AddComponent<HitpairBoxTrigger>();
            var capsule = Make("capsule").AddComponent<HitpairCapsuleTrigger>();
            Ball("broken", float.NaN);
            HitpairTriggers.Step();
            window.Repaint();
            foreach (string text in new[] { "Bodies: 3", "Pairs: 1", " ms", "Invalid bodies: 1", "broken (" })
            {
                AssertShown(text);
            }

            Headless.Output.Clear();
            ShapeGizmos.Draw(box, GizmoType.NotInSelectionHierarchy);
            ShapeGizmos.Draw(box, GizmoType.InSelectionHierarchy);
            CollectionAssert.AreEqual(
                new[] { "cube (1, 0, 0) (1, 1, 1)", "line (1, 0, 0) (0, 0, 0)" }, Headless.Output);
            ShapeGizmos.Draw(capsule, GizmoType.InSelectionHierarchy);
            Assert.AreEqual((2, 6),
                (Headless.Output.Count(it => it.Contains("sphere")), Headless.Output.Count(it => it.Contains("line"))));
        }

        [Test]
        public void A_player_build_without_a_binary_for_its_platform_or_cpu_is_stopped()
        {
            PluginImporter.All = new[]
            {
                new PluginImporter
                {
                    assetPath = "Plugins/arm64/libhitpair.so",
                    Target = BuildTarget.Android,
                    Cpu = "ARM64",
                },
                new PluginImporter { assetPath = "Plugins/libother.a", Target = BuildTarget.WebGL },
            };
            string Refusal(BuildTarget target) =>
                Assert.Throws<BuildFailedException>(() => PlayerBuildCheck.Check(target)).Message;
            StringAssert.Contains("no native library for WebGL", Refusal(BuildTarget.WebGL));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
            PlayerBuildCheck.Check(BuildTarget.Android);
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.ARMv7;
            StringAssert.Contains("Android on ARMv7", Refusal(BuildTarget.Android));
        }

        [RequireComponent(typeof(Collider))]
        public sealed class NeedsCollider : MonoBehaviour
        {
        }
    }
}
