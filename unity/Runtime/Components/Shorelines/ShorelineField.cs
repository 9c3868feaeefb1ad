using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Keeps a field as a shoreline's settings describe it. A fixed field is a window that covers every tile, so both
    /// kinds join tiles and rebuild in the background alike.
    /// </summary>
    internal sealed class ShorelineField : IDisposable
    {
        /// <summary>Texels of sea around a fixed field's tiles, so that a shore on their border is inside it.</summary>
        private const int Border = 16;
        private const int MaxSize = 8192;

        private readonly HitpairShoreline _settings;
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA2213", Justification = "Retire disposes it.")]
        private HitpairSdf _window = HitpairSdf.CreateWindow(new WindowOptions { Size = 16, Threads = 1 });
        /// <summary>What the window was built with. Null while it has no field.</summary>
        private WindowOptions? _options;
        private HitpairSdf _given;
        /// <summary>Its own tiles, made when they are first needed, and those that the window follows.</summary>
        private GroundTiles _own, _followed;

        public ShorelineField(HitpairShoreline settings) => _settings = settings;

        /// <summary>Those of the ground that it shares, or else its own.</summary>
        public GroundTiles Ground =>
            _settings.ground ? _settings.ground.Started() : _own ??= new GroundTiles(withHoles: false);

        /// <summary>A field of the user's, which stands in for the window until it is disposed.</summary>
        public HitpairSdf Given { get => _given != null && !_given.IsDisposed ? _given : null; set => _given = value; }

        public HitpairSdf Sdf => Given ?? _window;

        public bool IsReady => Given != null || _options != null;

        /// <summary>One frame's work or, with <paramref name="now"/>, all. The old field outlasts a failure.</summary>
        public void Advance(bool now)
        {
            var shared = _settings.ground;
            if (Given != null || (shared && !shared.CanRun)) return;
            if (shared) _own?.Sync(useTerrains: false, null);
            else Ground.Sync(_settings.useTerrains, _settings.terrains);
            // A first field without the heights that are on their way would let boats sail through the land.
            if ((_followed != Ground && Ground.IsWaiting) || !Plan(out var options, out var focus)) return;
            if (_followed == Ground && _options is WindowOptions built && Bits.Same(built, options))
            {
                // A focus that has left the whole window was teleported, and there is nothing around it to wait with.
                now |= _window.Sample(focus.x, focus.z).Outside;
                _window.Follow(Ground.Terrain, focus.x, focus.z, _settings.seaLevel, now);
                _window.SetOpenSea(!_settings.followFocus);
                return;
            }
            var other = HitpairSdf.CreateWindow(options);
            try
            {
                other.Follow(Ground.Terrain, focus.x, focus.z, _settings.seaLevel, true);
                other.SetOpenSea(!_settings.followFocus);
                (_window, other, _options, _followed) = (other, _window, options, Ground);
            }
            finally
            {
                other.Dispose();
            }
        }

        public void ShiftOrigin(Vector3 newOrigin)
        {
            _own?.ShiftOrigin(newOrigin);
            // Without a field, a window lies as far away as anything can.
            if (_options != null) _window.ShiftOrigin(newOrigin.ToFloat3());
            Given?.ShiftOrigin(newOrigin.ToFloat3());
        }

        public void Dispose()
        {
            _own?.Dispose();
            _window.Retire();
        }

        /// <summary>False for a fixed field that has never had a tile to cover.</summary>
        private bool Plan(out WindowOptions options, out Vector3 focus)
        {
            options = new WindowOptions
            {
                Size = _settings.size,
                Spacing = _settings.spacing,
                MaxDistance = _settings.maxDistance,
            };
            if (_settings.followFocus)
            {
                focus = _settings.FocusPosition;
                ReachOpenWater(ref options);
                return true;
            }
            var (min, max, spacing) = Ground.Extent;
            if (min.x > max.x)
            {
                // The last tile has gone, so the field stays where it is and becomes sea.
                var info = _window.Info;
                focus = new Vector3(info.OriginX, 0, info.OriginZ)
                    + new Vector3(info.SpacingX, 0, info.SpacingZ) * (info.Width / 2);
                (options.Size, options.Spacing) = (info.Width, Mathf.Max(info.SpacingX, info.SpacingZ));
                ReachOpenWater(ref options);
                return _options != null;
            }
            // Rounded, so that the rounding of an origin shift cannot change it.
            double size = 2 * Border + 1 + Math.Round(
                Mathf.Max(max.x - min.x, max.z - min.z) / (options.Spacing > 0 ? options.Spacing : spacing));
            if (size > MaxSize)
            {
                // The old field no longer has all the land.
                _window.SetOpenSea(false);
                throw new NotSupportedException(
                    $"A fixed field over these tiles would be {size} texels wide, above the limit of {MaxSize}. " +
                    "Follow a focus, or raise the spacing.");
            }
            (options.Size, focus) = ((int)size, (min + max) * 0.5f);
            ReachOpenWater(ref options);
            return true;
        }

        /// <summary>In a small field, the default limit on distances would keep waves from their full height.</summary>
        private void ReachOpenWater(ref WindowOptions options)
        {
            float side = options.Size * (options.Spacing > 0 ? options.Spacing : Ground.Extent.Spacing);
            float open = _settings.openDistance;
            if (options.MaxDistance == 0 && open > side / 8) options.MaxDistance = Mathf.Min(open, side);
        }
    }
}
