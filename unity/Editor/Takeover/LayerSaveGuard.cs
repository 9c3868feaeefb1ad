namespace Hitpair.Editor
{
    /// <summary>
    /// Switches the served pairs on in the layer collision matrices before anything is saved in play mode. The takeover
    /// switches them off again before the next physics step, so scripts hear nothing of it.
    /// </summary>
    // Unity 2020 also has an obsolete class of this name outside every namespace.
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "CA1812", Justification = "Unity finds it.")]
    internal sealed class LayerSaveGuard : UnityEditor.AssetModificationProcessor
    {
        /// <summary>It acts on every save, since Unity does not promise to list the project's settings.</summary>
        private static string[] OnWillSaveAssets(string[] paths)
        {
            TakeoverSession.Current?.All.ForEach(takeover => takeover.Layers.HandAllBack());
            return paths;
        }
    }
}
