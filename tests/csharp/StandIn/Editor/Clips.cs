using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityEngine
{
    /// <summary>It knows what it animates, and has no curves.</summary>
    public sealed class AnimationClip : Object
    {
        internal readonly List<UnityEditor.EditorCurveBinding> Bindings = new List<UnityEditor.EditorCurveBinding>();

        public AnimationClip(string name, string path, Type type)
        {
            Name = name;
            Bindings.Add(new UnityEditor.EditorCurveBinding { path = path, type = type });
        }
    }

    public sealed partial class RuntimeAnimatorController
    {
        public AnimationClip[] animationClips = Array.Empty<AnimationClip>();
    }

    public sealed class Animation : Behaviour
    {
        private List<AnimationClip> _clips = new List<AnimationClip>();

        public void AddClip(AnimationClip clip, string newName) => _clips = _clips.Append(clip).ToList();
    }
}

namespace UnityEditor
{
    public struct EditorCurveBinding { public string path; public Type type; }

    public static class AnimationUtility
    {
        public static EditorCurveBinding[] GetCurveBindings(AnimationClip clip) => clip.Bindings.ToArray();

        public static EditorCurveBinding[] GetObjectReferenceCurveBindings(AnimationClip clip) =>
            Array.Empty<EditorCurveBinding>();
    }
}
