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
        private static bool _quitting;

        /// <summary>Null on a device without raw buffers, and while the player is quitting.</summary>
        public static GraphicsBuffer Get()
        {
            if (_buffer != null || _quitting || !SystemInfo.supportsComputeShaders) return _buffer;
            Application.quitting += Release;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Release;
#endif
            return _buffer = new GraphicsBuffer(GraphicsBuffer.Target.Raw, 1, sizeof(uint));
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void BeginSession() => _quitting = false;

#if UNITY_EDITOR
        /// <summary>The scene view draws the water in edit mode too.</summary>
        [UnityEditor.InitializeOnLoadMethod]
        private static void WatchEditMode() => UnityEditor.EditorApplication.playModeStateChanged += change =>
        {
            if (change != UnityEditor.PlayModeStateChange.EnteredEditMode) return;
            _quitting = false;
            HitpairGpuField.UnbindGlobally();
        };
#endif

        private static void Release()
        {
            Application.quitting -= Release;
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= Release;
#endif
            _buffer.Dispose();
            (_buffer, _quitting) = (null, true);
        }
    }
}
