using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UnityEngine
{
    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public static partial class Resources
    {
        private static readonly KeyValuePair<string, Object> OfSamples = new KeyValuePair<string, Object>(
            "Samples/Shared/Resources/HitpairSample.mat", new Material(null) { enableInstancing = true });

        /// <summary>As in Unity, it finds only what lies in a folder named Resources.</summary>
        public static T Load<T>(string path) where T : Object => Headless.Assets.Append(OfSamples)
            .Where(it => Path.ChangeExtension(it.Key, null).EndsWith($"/Resources/{path}", StringComparison.Ordinal))
            .Select(it => it.Value).OfType<T>().FirstOrDefault();
    }

    public static partial class Headless
    {
        /// <summary>The project's assets by path. They outlive a play session, so a test removes its own.</summary>
        public static readonly SortedDictionary<string, Object> Assets =
            new SortedDictionary<string, Object>(StringComparer.Ordinal);
    }
}
