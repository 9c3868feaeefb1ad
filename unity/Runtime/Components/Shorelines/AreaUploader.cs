using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hitpair
{
    /// <summary>Packs the areas of a field that have changed, and uploads only those where that pays.</summary>
    internal sealed class AreaUploader : IDisposable
    {
        private const int AtlasSide = 256;

        private readonly TexelArea[] _areas = new TexelArea[256];
        private readonly List<Piece> _pieces = new List<Piece>();
        /// <summary>Unity uploads only whole textures, so areas go up in this one, and the GPU copies them.</summary>
        private Texture2D _atlas;
        private int _count, _width;
        private bool _whole;

        public void Pack(HitpairSdf field, float range, ulong since, NativeArray<uint> texels)
        {
            _width = field.Info.Width;
            _count = field.PackChanges(HitpairSdf.PackingVersion, range, since, texels.AsColumn(), _areas);
            long changed = 0;
            for (int i = 0; i < Math.Min(_count, _areas.Length); i++) changed += _areas[i].Width * _areas[i].Height;
            _whole = _count > _areas.Length || changed > texels.Length / 4;
        }

        public void Upload(NativeArray<uint> texels, GraphicsBuffer buffer)
        {
            if (_whole) buffer.SetData(texels);
            for (int i = 0; !_whole && i < _count; i++)
            {
                var area = _areas[i];
                for (int z = area.Z; z < area.Z + area.Height; z++)
                {
                    buffer.SetData(texels, z * _width + area.X, z * _width + area.X, area.Width);
                }
            }
        }

        /// <summary>The areas must have been packed into this texture's own memory.</summary>
        public void Upload(Texture2D texture)
        {
            bool canCopy = (SystemInfo.copyTextureSupport & CopyTextureSupport.Basic) != 0;
            if (_whole || !canCopy || texture.width * texture.height <= 2 * AtlasSide * AtlasSide)
            {
                texture.Apply(false);
                return;
            }
            // The pieces fill the atlas as words fill a page.
            int x = 0, z = 0, lineHeight = 0;
            for (int i = 0; i < _count; i++)
            {
                var area = _areas[i];
                for (int top = 0; top < area.Height; top += AtlasSide)
                {
                    for (int left = 0; left < area.Width; left += AtlasSide)
                    {
                        int width = Math.Min(AtlasSide, area.Width - left);
                        int height = Math.Min(AtlasSide, area.Height - top);
                        if (x + width > AtlasSide) (x, z, lineHeight) = (0, z + lineHeight, 0);
                        if (z + height > AtlasSide)
                        {
                            Flush(texture);
                            (x, z, lineHeight) = (0, 0, 0);
                        }
                        _pieces.Add(new Piece
                        {
                            X = area.X + left,
                            Z = area.Z + top,
                            AtlasX = x,
                            AtlasZ = z,
                            Width = width,
                            Height = height,
                        });
                        (x, lineHeight) = (x + width, Math.Max(lineHeight, height));
                    }
                }
            }
            if (_pieces.Count > 0) Flush(texture);
        }

        public void Dispose()
        {
            if (_atlas) UnityEngine.Object.DestroyImmediate(_atlas);
            _atlas = null;
        }

        private void Flush(Texture2D texture)
        {
            if (!_atlas)
            {
                _atlas = new Texture2D(AtlasSide, AtlasSide, TextureFormat.RGBA32, mipChain: false, linear: true)
                {
                    hideFlags = HideFlags.DontSave,
                };
            }
            // Unity may move a texture's memory whenever the texture changes, so both are asked for anew.
            var (from, to) = (texture.GetRawTextureData<uint>(), _atlas.GetRawTextureData<uint>());
            foreach (var it in _pieces)
            {
                for (int row = 0; row < it.Height; row++)
                {
                    NativeArray<uint>.Copy(
                        from, (it.Z + row) * _width + it.X, to, (it.AtlasZ + row) * AtlasSide + it.AtlasX, it.Width);
                }
            }
            _atlas.Apply(false);
            foreach (var it in _pieces)
            {
                Graphics.CopyTexture(
                    _atlas, 0, 0, it.AtlasX, it.AtlasZ, it.Width, it.Height, texture, 0, 0, it.X, it.Z);
            }
            _pieces.Clear();
        }

        private struct Piece
        {
            public int X, Z, AtlasX, AtlasZ, Width, Height;
        }
    }
}
