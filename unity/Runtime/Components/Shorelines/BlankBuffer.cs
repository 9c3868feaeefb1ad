using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// What a shader's raw buffer is bound to while there is no field. Metal, Vulkan and Direct3D 12 skip a draw whose
    /// buffer is not bound.
    /// </summary>
    internal static class BlankBuffer
    {
        private static GraphicsBuffer _buffer;

        /// <summary>Null on a device without raw buffers, and while the player is quitting.</summary>
        public static GraphicsBuffer Get()
        {
            if (_buffer != null || PlaySession.HasEnded || !SystemInfo.supportsComputeShaders) return _buffer;
            PlaySession.AtEnd(Release);
            return _buffer = new GraphicsBuffer(GraphicsBuffer.Target.Raw, 1, sizeof(uint));
        }

#if UNITY_EDITOR
        /// <summary>The scene view draws the water in edit mode too.</summary>
        [UnityEditor.InitializeOnLoadMethod]
        private static void WatchEditMode() => UnityEditor.EditorApplication.playModeStateChanged += change =>
        {
            if (change != UnityEditor.PlayModeStateChange.EnteredEditMode) return;
            PlaySession.ResumeInEditMode();
            HitpairGpuField.UnbindGlobally();
        };
#endif

        private static void Release()
        {
            _buffer.Dispose();
            _buffer = null;
        }
    }
}
