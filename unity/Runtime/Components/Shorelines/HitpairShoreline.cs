using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The distance to the shore, kept up to date as the focus moves, the tide turns and the terrain changes. It steers
    /// every <see cref="HitpairBoat"/>, and gives water shaders what they need to calm their waves.
    /// </summary>
    /// <remarks>
    /// <para>A change of tide, a terrain that is added, moved or edited, and a new tile all rebuild the field in the
    /// background, and take effect 32 frames after the rebuild starts. These rebuild at once instead: the first field,
    /// a change of the field's settings, a fixed field whose tiles now need another size, and a focus that has left the
    /// whole window. Before Unity 2022.2 a new terrain may take another 32 frames to be noticed, unless it is in
    /// <c>terrains</c>.</para>
    /// <para>Of a height texture, R8, R16 and RFloat are read as they are. RG16 is read as Unity's 16-bit height with
    /// the low byte in R. Any other format is converted to its red channel, if the device can. A device without
    /// asynchronous readback gets a <c>NotSupportedException</c>.</para>
    /// </remarks>
    // Late, so that boats take the velocities that other scripts set in the same frame's Update.
    [AddComponentMenu("Hitpair/Shoreline"), DefaultExecutionOrder(1000)]
    public sealed partial class HitpairShoreline : MonoBehaviour
    {
        /// <summary>The value that stands for a terrain's full height in <c>TerrainData.heightmapTexture</c>.</summary>
        public const float HeightmapFullScale = 32766f / 65535;

        [SerializeField, Tooltip("Land is whatever is above this world height.")]
        private float m_SeaLevel;
        [SerializeField, Tooltip("Takes heights from Unity's terrains. Scripts can add tiles either way.")]
        private bool m_UseTerrains = true;
        [SerializeField, Tooltip("If empty, every active terrain counts.")]
        private List<Terrain> m_Terrains = new List<Terrain>();
        [SerializeField, Tooltip("If set, the heights are this ground's, and the two keep one copy of each tile.")]
        private HitpairGround m_Ground;

        [Header("Field")]
        [SerializeField, Tooltip("Makes the field a window around the focus. Otherwise it covers every tile.")]
        private bool m_FollowFocus;
        [SerializeField, Tooltip("If empty, it is the main camera or, without one, this object.")]
        private Transform m_Focus;
        [SerializeField, Range(16, 8192), Tooltip("Texels along each side of a window that follows the focus.")]
        private int m_Size = 1024;
        [SerializeField, Min(0), Tooltip("The distance between texels. 0 is that of the finest tile's heights.")]
        private float m_Spacing;
        [SerializeField, Min(0), Tooltip("Distances stop at this. 0 is an eighth of the field's side, " +
            "or the waves' open distance if that is more.")]
        private float m_MaxDistance;

        [Header("Waves")]
        [SerializeField, Tooltip("The forms in which shaders get the field.")]
        private GpuUpload m_Upload = GpuUpload.Texture;
        [SerializeField, Min(0), Tooltip("Waves are flat up to this far from land. " +
            "Make it at least the longest edge of the water's mesh.")]
        private float m_CalmDistance = 2;
        [SerializeField, Min(0), Tooltip("Waves have their full height from this far out.")]
        private float m_OpenDistance = 20;

        /// <summary>
        /// The first of the enabled shorelines, if any. Shaders read it, and it steers the boats that name no other.
        /// </summary>
        public static HitpairShoreline main =>
            ShorelineScene.Shorelines.Count > 0 ? ShorelineScene.Shorelines[0] : null;

        /// <summary>Land is whatever is above this world height. A change rebuilds in the background.</summary>
        public float seaLevel { get => m_SeaLevel; set => m_SeaLevel = value; }

        public bool useTerrains { get => m_UseTerrains; set => m_UseTerrains = value; }

        /// <summary>The terrains that count while they are active. If it is empty, every active one does.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1002", Justification = "Unity serializes it.")]
        public List<Terrain> terrains => m_Terrains;

        /// <summary>
        /// If it is set, the heights are that ground's in place of the shoreline's own terrains and tiles, and the two
        /// keep one copy of each tile. While the ground is disabled, the field stays as it is.
        /// </summary>
        public HitpairGround ground { get => m_Ground; set => m_Ground = value; }

        /// <summary>Makes the field a window around <see cref="focus"/>. Otherwise it covers every tile.</summary>
        public bool followFocus { get => m_FollowFocus; set => m_FollowFocus = value; }

        /// <summary>If it is null, the focus is the main camera or, without one, this object.</summary>
        public Transform focus { get => m_Focus; set => m_Focus = value; }

        /// <summary>Texels along each side of a window that follows the focus, from 16 to 8,192.</summary>
        public int size { get => m_Size; set => m_Size = (int)Arguments.NotNegative(value, nameof(size)); }

        /// <summary>As in <see cref="WindowOptions"/>.</summary>
        public float spacing { get => m_Spacing; set => m_Spacing = value; }

        /// <summary>As in <see cref="WindowOptions"/>, but the default reaches <see cref="openDistance"/>.</summary>
        public float maxDistance { get => m_MaxDistance; set => m_MaxDistance = value; }

        public GpuUpload upload { get => m_Upload; set => m_Upload = value; }

        /// <summary>Waves are flat up to this far from land.</summary>
        public float calmDistance { get => m_CalmDistance; set => m_CalmDistance = value; }

        /// <summary>Waves have their full height from this far out.</summary>
        public float openDistance { get => m_OpenDistance; set => m_OpenDistance = value; }

        /// <summary>
        /// The field in use, for batches, casts and jobs. It is replaced when its size or its settings change, so ask
        /// for it in each frame, and do not dispose it.
        /// </summary>
        public HitpairSdf field => _field == null && _retired != null && !CanRun ? _retired : Built().Sdf;

        /// <summary>Whether it has a field. Until then every position is aground, and boats wait.</summary>
        public bool isReady => _field != null && _field.IsReady;

        /// <summary>The copy on the GPU as of the last LateUpdate, to bind to a material or a compute shader.</summary>
        public HitpairGpuField gpuField => _gpu;

        internal Vector3 FocusPosition =>
            (m_Focus ? m_Focus : Camera.main ? Camera.main.transform : transform).position;

        public SdfSample Sample(Vector3 position) => Built().Sdf.Sample(position.x, position.z);

        /// <summary>What to multiply a wave by, as the shaders' <c>HitpairWaveDamping</c> has it.</summary>
        public float WaveDamping(Vector3 position) =>
            Built().Sdf.WaveDamping(position.x, position.z, m_CalmDistance, m_OpenDistance);

        /// <summary>The obstacle that a cast through <see cref="field"/> hit, or null for the shore.</summary>
        public HitpairObstacle ObstacleOf(in Hit hit) => Obstacles.Find(hit.Body);

        /// <summary>
        /// Copies heights as the tile with this key, which is any number below 2^63, in place of the one that had it.
        /// Tiles last until the component that keeps them is disabled.
        /// </summary>
        public void SetTile(ulong key, in SampleGrid heights) => Started().Ground.SetTile(key, heights);

        /// <summary>As the other overload, from a texture that is read back over the next few frames.</summary>
        /// <param name="key">Any number below 2^63.</param>
        /// <param name="heights">Its red channel, as it is now. Row 0 has the lowest z.</param>
        /// <param name="position">Where its first texel would be at a value of 0, as for a terrain.</param>
        /// <param name="size">From its first texel to its last, and its full height.</param>
        /// <param name="fullScale">
        /// The value that stands for the full height: <see cref="HeightmapFullScale"/> for the texture of a Unity
        /// terrain, and usually 1 for any other.
        /// </param>
        public void SetTile(ulong key, Texture heights, Vector3 position, Vector3 size, float fullScale) =>
            Started().Ground.SetTile(key, heights, position, size, fullScale, this);

        /// <summary>Removes the tile with this key, if there is one, and forgets a readback for it.</summary>
        public void RemoveTile(ulong key)
        {
            if (m_Ground) m_Ground.RemoveTile(key);
            else _field?.Ground.RemoveTile(key);
        }

        /// <summary>
        /// Uses a field of your own, such as one from a mask or a packed texture, until this is called with null, the
        /// field is disposed or the shoreline is disabled. The field stays yours to dispose.
        /// </summary>
        public void UseField(HitpairSdf own)
        {
            if (own != null && own.IsDisposed) throw new ObjectDisposedException(nameof(own));
            if (own == null && _field == null && !CanRun) return;
            Started().Given = own;
            Advance(true);
        }

        /// <summary>Reads the terrains again, and returns with the field up to date.</summary>
        public void Rebuild()
        {
            if (m_Ground) m_Ground.Refresh();
            else Started().Ground.RereadTerrains();
            Advance(true);
        }

        /// <summary>
        /// Call this when every object has been moved by minus <paramref name="newOrigin"/>. The sea level moves too.
        /// A <see cref="ground"/> needs its own call. <see cref="HitpairOrigin.Shift"/> makes both.
        /// </summary>
        public void ShiftOrigin(Vector3 newOrigin)
        {
            _field?.ShiftOrigin(newOrigin);
            m_SeaLevel -= newOrigin.y;
        }
    }
}
