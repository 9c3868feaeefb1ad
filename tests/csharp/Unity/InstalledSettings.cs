using System;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Gives the project a settings asset until it is disposed.</summary>
    internal sealed class InstalledSettings : IDisposable
    {
        private const string Path = "Assets/Resources/" + HitpairSettings.ResourceName + ".asset";

        public InstalledSettings(Action<HitpairSettings> change)
        {
            var settings = ScriptableObject.CreateInstance<HitpairSettings>();
            change(settings);
            Headless.Assets.Add(Path, settings);
        }

        public void Dispose() => Headless.Assets.Remove(Path);
    }
}
