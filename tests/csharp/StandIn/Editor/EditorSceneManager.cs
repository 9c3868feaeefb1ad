using System.Collections.Generic;
using UnityEngine.SceneManagement;

namespace UnityEngine.SceneManagement
{
    public partial struct Scene { public string path => $"Assets/{name}.unity"; }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager
    {
        /// <summary>The scenes that Unity would offer to save.</summary>
        public static readonly List<Scene> Dirty = new List<Scene>();

        public static void MarkSceneDirty(Scene scene) => Dirty.Add(scene);
    }
}
