using System.Linq;
using System.Text.RegularExpressions;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    public sealed class SettingsPageTests : EditModeTest
    {
        private readonly SettingsProvider _page = SettingsPage.Create();

        [SetUp]
        public void Open() => _page.OnActivate("", null);

        [TearDown]
        public void Close() => _page.OnDeactivate();

        private static void AddAsset(string path)
        {
            Headless.Assets[path] = ScriptableObject.CreateInstance<HitpairSettings>();
            EditorApplication.AnnounceProjectChange();
        }

        private void Enter(string field, object value)
        {
            Undo.IncrementCurrentGroup();
            EditorGUILayout.Entry = (field, value);
            _page.OnGUI("");
            Repaint();
        }

        private void Repaint()
        {
            Headless.Output.Clear();
            _page.OnGUI("");
        }

        [Test]
        public void The_first_change_creates_the_asset_and_every_change_can_be_undone()
        {
            Assert.AreEqual(("Project/Hitpair", SettingsScope.Project), (_page.settingsPath, _page.scope));
            Enter("m_Plane", TriggerPlane.None);
            AssertShown("m_Timing: FixedUpdate\nm_Detect2D: True\nm_Plane: None\nm_UsePhysics2D: False");
            CollectionAssert.IsEmpty(Headless.Assets);

            Enter("m_Timing", StepTiming.EachFrame);
            var settings = HitpairSettings.Load();
            Assert.AreEqual(StepTiming.EachFrame, settings.Timing);
            Undo.PerformUndo();
            AssertShown("m_Timing: FixedUpdate");

            Enter("m_Plane", TriggerPlane.XZ);
            Enter("m_Detect2D", false);
            Assert.IsFalse(settings.Detect2D);
            Undo.PerformUndo();
            Assert.AreEqual((TriggerPlane.XZ, true), (settings.Plane, settings.Detect2D));
            Assert.AreEqual(1, Headless.Assets.Count);
        }

        [Test]
        public void Once_the_asset_is_deleted_the_page_shows_the_defaults_again()
        {
            Enter("m_Plane", TriggerPlane.XY);
            AssetDatabase.DeleteAsset(SettingsAsset.DefaultPath);
            Repaint();
            AssertShown("m_Plane: None");
        }

        [Test]
        public void Physics_2D_without_its_plane_or_its_module_is_an_error_that_names_the_settings()
        {
            Enter("m_UsePhysics2D", true);
            AssertNotShown("Use Physics 2D is on");
            Enter("m_Detect2D", false);
            AssertShown("Use Physics 2D is on, but Plane is None");
            Enter("m_Plane", TriggerPlane.XY);
            AssertNotShown("Use Physics 2D is on");
            StringAssert.Contains(
                "this project has no 2D physics", SettingsProblems.OfValues(HitpairSettings.Load(), false).Single());
        }

        [Test]
        public void A_second_asset_or_one_that_players_cannot_load_is_an_error_that_names_it()
        {
            foreach (string folder in new[] { "Assets", "Assets/Editor/Resources" })
            {
                AssetDatabase.Clear();
                AddAsset($"{folder}/HitpairSettings.asset");
                Repaint();
                AssertShown($"A player cannot load {folder}/HitpairSettings.asset");
            }
            AssetDatabase.Clear();
            AddAsset("Assets/Game/Resources/HitpairSettings.asset");
            Enter("m_Plane", TriggerPlane.XY);
            AssertNotShown(".asset");
            AddAsset("Assets/Kit/Resources/HitpairSettings.asset");
            Repaint();
            AssertShown("There are 2 settings assets");
            AssertShown("Assets/Game/Resources/HitpairSettings.asset, Assets/Kit/Resources/HitpairSettings.asset");
        }

        [Test]
        public void Another_file_at_the_assets_path_is_never_replaced()
        {
            var other = Headless.Assets[SettingsAsset.DefaultPath] = new SceneAsset();
            LogAssert.Expect(LogType.Error, new Regex("cannot store its settings"));
            Enter("m_Plane", TriggerPlane.XY);
            Assert.AreEqual(other, Headless.Assets[SettingsAsset.DefaultPath]);
        }
    }
}
