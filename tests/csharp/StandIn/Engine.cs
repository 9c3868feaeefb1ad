using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed class SerializeField : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string path) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class HeaderAttribute : Attribute { public HeaderAttribute(string text) { } }
    public sealed class DefaultExecutionOrder : Attribute
    {
        public readonly int order;

        public DefaultExecutionOrder(int order) => this.order = order;
    }
    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when) { }
    }
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public sealed class RequireComponent : Attribute
    {
        public Type m_Type0, m_Type1, m_Type2;

        public RequireComponent(Type type) => m_Type0 = type;
    }

    // Colliders hold their settings, and detect nothing.
    public sealed partial class Rigidbody : Component
    {
        public bool isKinematic; public LayerMask includeLayers, excludeLayers;
    }
    public sealed class SphereCollider : Collider { public Vector3 center; public float radius = 0.5f; }
    public sealed class CapsuleCollider : Collider
    {
        public Vector3 center; public float radius = 0.5f, height = 1; public int direction = 1;
    }
    public sealed class BoxCollider : Collider { public Vector3 center, size = Vector3.one; }
    public sealed partial class CharacterController : Collider
    {
        public Vector3 center; public float radius = 0.5f, height = 2;
    }
    public sealed partial class MeshCollider : Collider { }

    public partial class Collider : Component
    {
        public bool enabled = true, isTrigger;
        public LayerMask includeLayers, excludeLayers;

        public Rigidbody attachedRigidbody => gameObject.GetComponentInParent<Rigidbody>();
    }

    public static partial class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        private static readonly bool[] Ignored = new bool[32 * 32];

        public static bool GetIgnoreLayerCollision(int a, int b) => Ignored[32 * a + b];
        public static void IgnoreLayerCollision(int a, int b, bool ignore) =>
            Ignored[32 * a + b] = Ignored[32 * b + a] = ignore;
    }

    public static partial class Time
    {
        public static float maximumDeltaTime = 0.33f, fixedDeltaTime = 0.02f, unscaledDeltaTime = 0.02f;
        public static float deltaTime = 0.02f, time;
    }

    public enum LogType { Error, Exception }
    public sealed class WaitForFixedUpdate { }
    public sealed partial class Mesh : Object { }
    public sealed class MeshFilter : Component { public Mesh sharedMesh = new Mesh(); }
    public sealed partial class MeshRenderer : Component
    {
        public bool enabled = true; public Material sharedMaterial = new Material((Shader)null);
    }
    public sealed partial class Material : Object
    {
        public bool enableInstancing;

        public Material(Material source) { }
    }
    public sealed partial class Camera : Behaviour { public static Camera main => null; }

    public static partial class Graphics
    {
        public static int InstancesDrawn;

        public static void DrawMeshInstanced(Mesh mesh, int part, Material material, Matrix4x4[] matrices, int count) =>
            InstancesDrawn += count <= 1023 && material.enableInstancing
                ? count : throw new InvalidOperationException();
    }

    public static partial class GUILayout
    {
        public static void Label(string text) => Headless.Output.Add(text);
        public static bool Button(string text) => Headless.Pressed(text);
    }

    public static partial class Gizmos
    {
        public static Color color;
        public static Matrix4x4 matrix = Matrix4x4.identity;

        public static void DrawWireSphere(Vector3 at, float radius) =>
            Headless.Output.Add($"sphere {matrix.MultiplyPoint(at)} {radius}");
        public static void DrawWireCube(Vector3 at, Vector3 size) =>
            Headless.Output.Add($"cube {matrix.MultiplyPoint(at)} {size}");
        public static void DrawLine(Vector3 a, Vector3 b) =>
            Headless.Output.Add($"line {matrix.MultiplyPoint(a)} {matrix.MultiplyPoint(b)}");
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T>(T argument);

    public class UnityEvent<T>
    {
        private readonly List<UnityAction<T>> _listeners = new List<UnityAction<T>>();

        public void AddListener(UnityAction<T> call) => _listeners.Add(call);
        public void Invoke(T argument) => _listeners.ForEach(call => call(argument));
    }
}

namespace Unity.Profiling
{
    public struct ProfilerMarker
    {
        public ProfilerMarker(string name) { }

        public AutoScope Auto() => default;

        public struct AutoScope : IDisposable { public void Dispose() { } }
    }
}
