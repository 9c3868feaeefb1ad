using System;
using System.IO;
using System.Linq;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class LayerMatrixSafetyTests : StandInPhysicsTest
    {
        private readonly string _journal = Path.Combine(Path.GetTempPath(), $"hitpair-{Guid.NewGuid()}");

        private static (bool, bool) AreOff =>
            (Physics.GetIgnoreLayerCollision(0, 4), Physics2D.GetIgnoreLayerCollision(5, 31));

        [TearDown]
        public void CloseJournal()
        {
            LayerJournal.Close();
            File.Delete(_journal);
        }

        private static void Serve()
        {
            HitpairTakeover.ServeLayers(0, 4);
            HitpairTakeover.ServeLayers2D(5, 31);
            Step();
            Assert.AreEqual((true, true), AreOff);
        }

        /// <summary>The pairs that are off whenever the project is written.</summary>
        private static (bool, bool)? Written(Action save)
        {
            (bool, bool)? written = null;
            void Note() => written = AreOff;
            AssetDatabase.Writing += Note;
            save();
            AssetDatabase.Writing -= Note;
            return written;
        }

        [Test]
        public void After_a_crash_only_the_served_pairs_are_switched_on_again_and_saved()
        {
            LayerJournal.Open(_journal);
            Physics.IgnoreLayerCollision(1, 2, true);
            HitpairTakeover.ServeLayers(1, 2);
            Serve();
            LayerJournal.Close();
            Headless.ExitPlayMode();
            Physics.IgnoreLayerCollision(0, 4, true);
            Physics2D.IgnoreLayerCollision(5, 31, true);

            LayerJournal.Open(_journal);
            Assert.AreEqual((false, false), AreOff);
            Assert.IsTrue(Physics.GetIgnoreLayerCollision(1, 2) && File.Exists(_journal));
            Assert.AreEqual((false, false), Written(EditorApplication.RunDelayedCalls).Value);
            Assert.IsFalse(File.Exists(_journal));
        }

        [Test]
        public void Leaving_play_mode_leaves_no_journal()
        {
            LayerJournal.Open(_journal);
            Serve();
            Assert.IsTrue(File.Exists(_journal));
            Headless.ExitPlayMode();
            Assert.IsFalse(File.Exists(_journal));
        }

        [Test]
        public void A_damaged_journal_changes_nothing()
        {
            File.WriteAllBytes(_journal, new byte[] { 255, 255, 255 });
            Physics.IgnoreLayerCollision(0, 4, true);
            LayerJournal.Open(_journal);
            Assert.AreEqual((true, false), (Physics.GetIgnoreLayerCollision(0, 4), File.Exists(_journal)));
        }

        [Test]
        public void A_journal_that_cannot_be_written_warns_once_and_the_takeover_goes_on()
        {
            LayerJournal.Open(Path.Combine(_journal, "in a missing folder"));
            Serve();
            Assert.AreEqual(1, Headless.Output.Count(line => line.Contains("Hitpair cannot use")));
        }

        [Test]
        public void Saving_in_play_mode_stores_no_served_pair_and_scripts_hear_nothing_of_it()
        {
            Serve();
            var zone = Make<SphereCollider>("zone");
            (zone.isTrigger, zone.gameObject.layer) = (true, 4);
            Listen(zone, toStay: true);
            Make<SphereCollider>("ball").gameObject.AddComponent<Rigidbody>().isKinematic = true;
            Assert.AreEqual("zone Enter ball, zone Stay ball", Step());

            Assert.AreEqual((false, false), Written(AssetDatabase.SaveAssets).Value);
            Assert.AreEqual("zone Stay ball", Step());
            Assert.AreEqual((true, true), AreOff);
        }
    }
}
