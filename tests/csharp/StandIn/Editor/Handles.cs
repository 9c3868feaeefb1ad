using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public static partial class Handles
    {
        public static Matrix4x4 matrix = Matrix4x4.identity;

        public readonly struct DrawingScope : IDisposable
        {
            private readonly Matrix4x4 _outer;

            public DrawingScope(Matrix4x4 matrix) => (_outer, Handles.matrix) = (Handles.matrix, matrix);

            public void Dispose() => matrix = _outer;
        }
    }

    public static partial class EditorGUI
    {
        internal static bool Changed;

        public static void BeginChangeCheck() => Changed = false;
        public static bool EndChangeCheck() => Changed;
    }
}

namespace UnityEditor.EditorTools
{
    public sealed class EditorToolAttribute : Attribute
    {
        public EditorToolAttribute(string displayName, Type targetType) =>
            (this.displayName, this.targetType) = (displayName, targetType);

        public string displayName { get; }
        public Type targetType { get; }
    }

    public abstract class EditorTool : ScriptableObject
    {
        public IEnumerable<Object> targets;

        public virtual GUIContent toolbarIcon => null;

        public virtual void OnToolGUI(EditorWindow window) { }
    }
}

namespace UnityEditor.IMGUI.Controls
{
    /// <summary>A box with a grip on each face. A drag moves one face, and leaves the opposite one in place.</summary>
    public abstract class PrimitiveBoundsHandle
    {
        /// <summary>The world center and the size of each handle that was drawn, before any drag.</summary>
        public static readonly List<(Vector3 Center, Vector3 Size)> Drawn = new List<(Vector3, Vector3)>();
        /// <summary>
        /// The drag to come: which entry of <see cref="Drawn"/>, and how far its positive face moves.
        /// </summary>
        public static (int Handle, int Axis, float Distance)? Drag;

        private Vector3 _size;

        [Flags] public enum Axes { None = 0, X = 1, Y = 2, Z = 4, All = 7 }

        public Vector3 center { get; set; }
        public Axes axes { get; set; } = Axes.All;

        /// <summary>As in Unity, it is never negative, and reads as zero along a disabled axis.</summary>
        private protected Vector3 Size
        {
            get => new Vector3(IsOn(0) ? _size.x : 0, IsOn(1) ? _size.y : 0, IsOn(2) ? _size.z : 0);
            set => _size = Vector3.Max(value, -value);
        }

        public void SetColor(Color color) { }

        public void DrawHandle()
        {
            Drawn.Add((Handles.matrix.MultiplyPoint(center), Size));
            var (handle, axis, distance) = Drag ?? (-1, 0, 0);
            if (handle != Drawn.Count - 1 || !IsOn(axis)) return;
            var (low, high) = (center - _size / 2, center + _size / 2);
            high[axis] = Mathf.Max(high[axis] + distance, low[axis] + LeastSize(axis));
            (center, _size) = ((low + high) / 2, Reshape(high - low, axis));
            (Drag, EditorGUI.Changed) = (null, true);
        }

        private protected bool IsOn(int axis) => ((int)axes >> axis & 1) != 0;

        private protected virtual float LeastSize(int axis) => 0;

        private protected virtual Vector3 Reshape(Vector3 size, int dragged) => size;
    }

    public class BoxBoundsHandle : PrimitiveBoundsHandle
    {
        public Vector3 size { get => Size; set => Size = value; }
    }

    public class SphereBoundsHandle : PrimitiveBoundsHandle
    {
        public float radius
        {
            get => Mathf.Max(Size.x, Mathf.Max(Size.y, Size.z)) / 2;
            set => Size = Vector3.one * (2 * value);
        }

        private protected override Vector3 Reshape(Vector3 size, int dragged) => Vector3.one * size[dragged];
    }

    /// <summary>As in Unity, its height is never less than its diameter, whichever is set last.</summary>
    public class CapsuleBoundsHandle : PrimitiveBoundsHandle
    {
        private int _along = 1;

        public enum HeightAxis { X, Y, Z }

        public HeightAxis heightAxis
        {
            get => (HeightAxis)_along;
            set
            {
                var (length, width) = (height, 2 * radius);
                _along = (int)value;
                Size = Sized(length, width);
            }
        }

        public float height
        {
            get => IsOn(_along) ? Mathf.Max(Size[_along], 2 * radius) : 0;
            set => Size = Sized(Mathf.Abs(value), 2 * radius);
        }

        /// <summary>As in Unity, it is zero while only one axis is enabled, and that one is across it.</summary>
        public float radius
        {
            get
            {
                int first = (_along + 1) % 3, second = (_along + 2) % 3;
                return IsOn(_along) || (IsOn(first) && IsOn(second)) ? Size[IsOn(first) ? first : second] / 2 : 0;
            }
            set => Size = Sized(Size[_along], 2 * value);
        }

        private protected override float LeastSize(int axis) => axis == _along ? 2 * radius : 0;

        private protected override Vector3 Reshape(Vector3 size, int dragged) =>
            dragged == _along ? size : Sized(size[_along], size[dragged]);

        private Vector3 Sized(float length, float width)
        {
            var size = Vector3.one * width;
            size[_along] = Mathf.Max(length, width);
            return size;
        }
    }
}
