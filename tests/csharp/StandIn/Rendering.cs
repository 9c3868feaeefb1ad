using System;
using System.Collections.Generic;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;

// Textures and buffers hold their bytes, and what shaders are given can be looked up. Nothing is drawn.
namespace UnityEngine
{
    public enum TextureFormat { RGBA32 }
    public enum FilterMode { Point }
    public enum TextureWrapMode { Clamp }

    [System.Flags]
    public enum HideFlags
    {
        None = 0,
        HideInInspector = 2,
        DontSaveInEditor = 4,
        DontSaveInBuild = 16,
        DontUnloadUnusedAsset = 32,
        DontSave = DontSaveInEditor | DontSaveInBuild | DontUnloadUnusedAsset,
    }

    public partial class Object { public HideFlags hideFlags; }

    public static class SystemInfo
    {
        public static bool supportsAsyncGPUReadback = true, supportsComputeShaders = true;
        public static int maxTextureSize = 16384;
        public static CopyTextureSupport copyTextureSupport = CopyTextureSupport.Basic;
    }

    public class Texture : Object
    {
        /// <summary>What the GPU holds.</summary>
        public byte[] Uploaded;
        public int width, height;
        public GraphicsFormat graphicsFormat;
        public TextureDimension dimension = TextureDimension.Tex2D;
        public FilterMode filterMode;
        public TextureWrapMode wrapMode;
    }

    public sealed class Texture2D : Texture
    {
        /// <summary>How many texels have gone to the GPU, in textures and buffers.</summary>
        public static long TexelsSent;

        public int Uploads;

        private NativeArray<uint> _texels;

        private Texture2D() { }

        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear)
        {
            graphicsFormat = linear && !mipChain ? GraphicsFormat.R8G8B8A8_UNorm : GraphicsFormat.R8G8B8A8_SRGB;
            (this.width, this.height, Uploaded) = (width, height, new byte[4 * width * height]);
            _texels = new NativeArray<uint>(width * height, Allocator.Persistent);
        }

        public static Texture2D blackTexture { get; } = new Texture2D();

        public NativeArray<T> GetRawTextureData<T>() where T : unmanaged => Live(_texels).As<T>();

        public void Apply(bool updateMipmaps)
        {
            Live(_texels).CopyBytes(Uploaded);
            Uploads++;
            TexelsSent += width * height;
        }

        internal override void Detach()
        {
            base.Detach();
            _texels.Dispose();
        }
    }

    public sealed class GraphicsBuffer : IDisposable
    {
        public readonly byte[] Uploaded;

        private bool _valid = true;

        public GraphicsBuffer(Target target, int count, int stride)
        {
            Uploaded = new byte[count * stride];
            Headless.Allocations++;
        }

        public enum Target { Raw }

        public void SetData<T>(NativeArray<T> data) where T : unmanaged => SetData(data, 0, 0, data.Length);

        public unsafe void SetData<T>(NativeArray<T> data, int from, int to, int count) where T : unmanaged
        {
            if (from + count > data.Length || (to + count) * sizeof(T) > Uploaded.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            var first = (IntPtr)((T*)data.GetUnsafeReadOnlyPtr() + from);
            System.Runtime.InteropServices.Marshal.Copy(first, Uploaded, to * sizeof(T), count * sizeof(T));
            Texture2D.TexelsSent += count;
        }

        public bool IsValid() => _valid;

        public void Dispose()
        {
            _valid = false;
            Headless.Allocations--;
        }
    }

    public static partial class Graphics
    {
        public static void CopyTexture(
            Texture from, int fromElement, int fromMip, int fromX, int fromY, int width, int height, Texture to,
            int toElement, int toMip, int toX, int toY)
        {
            bool fits = fromX + width <= from.width && toX + width <= to.width;
            if (!fits || SystemInfo.copyTextureSupport == 0) throw new InvalidOperationException("It cannot copy.");
            for (int row = 0; row < height; row++)
            {
                int source = (fromY + row) * from.width + fromX, target = (toY + row) * to.width + toX;
                Array.Copy(from.Uploaded, 4 * source, to.Uploaded, 4 * target, 4 * width);
            }
        }
    }

    /// <summary>The values that a shader would see, by name.</summary>
    public sealed class ShaderValues
    {
        internal readonly Dictionary<int, Vector4> Vectors = new Dictionary<int, Vector4>();
        internal readonly Dictionary<int, object> Objects = new Dictionary<int, object>();

        public Vector4 Vector(string name) => Vectors[Shader.PropertyToID(name)];
        public T Resource<T>(string name) => (T)Objects[Shader.PropertyToID(name)];
    }

    public sealed class Shader : Object
    {
        public static readonly ShaderValues Globals = new ShaderValues();

        private static readonly List<string> Names = new List<string>();

        public static Shader Find(string name) => Headless.Counted(new Shader { Name = name });

        public static int PropertyToID(string name)
        {
            if (!Names.Contains(name)) Names.Add(name);
            return Headless.Counted(Names.IndexOf(name));
        }

        public static void SetGlobalVector(int id, Vector4 value) => Headless.Counted(Globals).Vectors[id] = value;
        public static void SetGlobalTexture(int id, Texture value) => Headless.Counted(Globals).Objects[id] = value;
        public static void SetGlobalBuffer(int id, GraphicsBuffer value) =>
            Headless.Counted(Globals).Objects[id] = value;
    }

    public sealed partial class Material
    {
        public readonly ShaderValues Values = new ShaderValues();

        public Material(Shader shader) { }

        public void SetFloat(int id, float value) => SetVector(id, new Vector4(value, 0, 0, 0));
        public void SetVector(int id, Vector4 value) => Live(Values).Vectors[id] = value;
        public void SetTexture(int id, Texture value) => Live(Values).Objects[id] = value;
        public void SetBuffer(int id, GraphicsBuffer value) => Live(Values).Objects[id] = value;
    }

    public sealed class ComputeShader : Object
    {
        public readonly ShaderValues Values = new ShaderValues();

        public void SetVector(int id, Vector4 value) => Live(Values).Vectors[id] = value;
        public void SetTexture(int kernel, int id, Texture value) => Live(Values).Objects[id] = value;
        public void SetBuffer(int kernel, int id, GraphicsBuffer value) => Live(Values).Objects[id] = value;
    }
}

namespace UnityEngine.Experimental.Rendering
{
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1707", Justification = "Unity's names.")]
    public enum GraphicsFormat { R8_UNorm, R8G8_UNorm, R16_UNorm, R32_SFloat, R8G8B8A8_UNorm, R8G8B8A8_SRGB }
}

namespace UnityEngine.Rendering
{
    public enum TextureDimension { Tex2D, Cube }
    public enum IndexFormat { UInt16, UInt32 }
    [Flags] public enum CopyTextureSupport { None = 0, Basic = 1 }

    public struct AsyncGPUReadbackRequest
    {
        public bool hasError;
        public int width, height;

        internal NativeArray<byte> Data;

        public NativeArray<T> GetData<T>() where T : unmanaged =>
            hasError ? throw new InvalidOperationException() : Data.As<T>();
    }

    /// <summary>A request ends at the start of the third frame, and fails if its texture has gone by then.</summary>
    public static class AsyncGPUReadback
    {
        private static readonly Queue<(int Due, Action End)> Pending = new Queue<(int, Action)>();
        private static int _frame;

        public static void Request(Texture source, int mip, Action<AsyncGPUReadbackRequest> callback) =>
            Request(source, mip, source.graphicsFormat, callback);

        /// <summary>As on some devices, it converts nothing.</summary>
        public static void Request(
            Texture source, int mip, GraphicsFormat format, Action<AsyncGPUReadbackRequest> callback)
        {
            var bytes = (byte[])source.Uploaded.Clone();
            void End()
            {
                using var data = new NativeArray<byte>(bytes, Allocator.TempJob);
                callback(new AsyncGPUReadbackRequest
                {
                    hasError = !source || format != source.graphicsFormat,
                    width = source.width,
                    height = source.height,
                    Data = data,
                });
            }
            Pending.Enqueue((_frame + 3, End));
        }

        internal static void Advance()
        {
            _frame++;
            while (Pending.Count > 0 && Pending.Peek().Due <= _frame) Pending.Dequeue().End();
        }
    }
}
