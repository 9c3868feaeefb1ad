using System.Linq;
using Hitpair.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Hitpair.Tests
{
    public sealed class PlayerBuildTests
    {
        [Test]
        public void A_platform_without_a_library_is_stopped_and_told_what_can_help()
        {
            Install(BuildTarget.Android, ("libother.so", "ARM64"));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
            StringAssert.Contains("cargo xtask install", Refusal(BuildTarget.Android));
            StringAssert.Contains("HITPAIR_SKIP_BUILD_CHECK", Refusal(BuildTarget.Android));
            StringAssert.Contains("does not support tvOS.", Refusal(BuildTarget.tvOS));
            Assert.IsFalse(Refusal(BuildTarget.tvOS).Contains("cargo"));
            Install(BuildTarget.tvOS, ("libhitpair.a", ""));
            Build(BuildTarget.tvOS);
        }

        [Test]
        public void WebGL_is_stopped_in_a_Unity_that_takes_only_bitcode()
        {
            Install(BuildTarget.WebGL, ("libhitpair.a", ""));
            StringAssert.Contains("needs Unity 2021.2", Refusal(BuildTarget.WebGL));
        }

        [Test]
        public void Android_needs_a_library_for_each_ticked_cpu()
        {
            Install(BuildTarget.Android, ("libhitpair.so", "ARM64"), ("libhitpair.so", "X86_64"));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64 | AndroidArchitecture.X86_64;
            Build(BuildTarget.Android);
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.X86;
            StringAssert.Contains("does not support Android on X86.", Refusal(BuildTarget.Android));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.All;
            StringAssert.Contains("no native library for Android on ARMv7", Refusal(BuildTarget.Android));
        }

        [Test]
        public void A_desktop_needs_a_library_for_its_architecture()
        {
            const BuildTarget Windows = BuildTarget.StandaloneWindows64, Mac = BuildTarget.StandaloneOSX;
            Install(Windows, ("hitpair.dll", "x86_64"));
            Build(Windows);
            StringAssert.Contains("library for StandaloneWindows64 on ARM64", Refusal(Windows, "ARM64"));
            Install(Windows, ("hitpair.dll", "x86_64"), ("hitpair.dll", "ARM64"));
            Build(Windows, "arm64");

            Install(Mac, ("libhitpair.dylib", "ARM64"));
            Build(Mac, "ARM64");
            StringAssert.Contains("on x86_64", Refusal(Mac, "x64ARM64"));
            Install(Mac, ("libhitpair.dylib", "AnyCPU"));
            Build(Mac, "x64ARM64");

            Install(BuildTarget.StandaloneLinux64, ("libhitpair.so", "x86_64"));
            StringAssert.Contains("does not support", Refusal(BuildTarget.StandaloneLinux64, "ARM64"));
        }

        [Test]
        public void An_iOS_player_gets_only_the_library_of_its_SDK()
        {
            string Included(iOSSdkVersion sdk)
            {
                PlayerSettings.iOS.sdkVersion = sdk;
                Build(BuildTarget.iOS);
                return PluginImporter.All.Single(plugin => plugin.ShouldIncludeInBuild()).assetPath;
            }
            Install(BuildTarget.iOS, ("libhitpair.a", "ARM64"), ("libhitpair_simulator.a", "AnyCPU"));
            Assert.AreEqual("libhitpair.a", Included(iOSSdkVersion.DeviceSDK));
            Assert.AreEqual("libhitpair_simulator.a", Included(iOSSdkVersion.SimulatorSDK));
            Install(BuildTarget.iOS, ("libhitpair.a", "ARM64"));
            StringAssert.Contains("iOS on the simulator", Refusal(BuildTarget.iOS));
        }

        private static void Install(BuildTarget target, params (string Path, string Cpu)[] libraries) =>
            PluginImporter.All = libraries
                .Select(it => new PluginImporter { assetPath = it.Path, Cpu = it.Cpu, Target = target }).ToArray();

        private static void Build(BuildTarget target, string architecture = "")
        {
            string platform = BuildPipeline.GetBuildTargetName(target);
            EditorUserBuildSettings.SetPlatformSettings(platform, "Architecture", architecture);
            new PlayerBuildCheck().OnPreprocessBuild(new BuildReport { summary = { platform = target } });
        }

        private static string Refusal(BuildTarget target, string architecture = "") =>
            Assert.Throws<BuildFailedException>(() => Build(target, architecture)).Message;
    }
}
