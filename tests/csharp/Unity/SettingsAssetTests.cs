using NUnit.Framework;

namespace Hitpair.Tests
{
    public sealed class SettingsAssetTests
    {
        [Test]
        public void The_settings_are_loaded_from_Resources_and_are_null_without_an_asset()
        {
            using (new InstalledSettings(it => it.Plane = TriggerPlane.XZ))
            {
                Assert.AreEqual(TriggerPlane.XZ, HitpairSettings.Load().Plane);
            }
            Assert.IsTrue(HitpairSettings.Load() is null);
        }
    }
}
