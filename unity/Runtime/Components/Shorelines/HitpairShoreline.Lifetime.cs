using System;
using Unity.Profiling;
using UnityEngine;

namespace Hitpair
{
    // Unity disables every script before it reloads assemblies or quits, so OnDisable frees all that is native.
    public sealed partial class HitpairShoreline
    {
        private static readonly ProfilerMarker FollowMarker = new ProfilerMarker("Hitpair.Follow");
        private static readonly ProfilerMarker SteerMarker = new ProfilerMarker("Hitpair.Steer");
        private static readonly ProfilerMarker UploadMarker = new ProfilerMarker("Hitpair.Upload");

        internal readonly ObstacleSet Obstacles = new ObstacleSet();

        private readonly Fleet _fleet = new Fleet();
        private ShorelineField _field;
        private HitpairGpuField _gpu;
        private HitpairSdf _retired;
        [NonSerialized] private string _updateFailure, _uploadFailure;

        public HitpairShoreline() => SeaLevels.Follow(this);

        private bool CanRun => this && Application.isPlaying && enabled && gameObject.activeInHierarchy;

        internal void Stop()
        {
            if (ReferenceEquals(main, this)) HitpairGpuField.UnbindGlobally();
            Lists.Remove(ShorelineScene.Shorelines, this);
            Obstacles.Leave();
            _gpu?.Dispose();
            _retired = _field?.Sdf ?? _retired;
            _field?.Dispose();
            (_gpu, _field, _updateFailure, _uploadFailure) = (null, null, null, null);
        }

        /// <summary>Also for a call from the Awake of a script that Unity enables before this one.</summary>
        private ShorelineField Started()
        {
            if (_field != null) return _field;
            if (!CanRun)
            {
                throw new InvalidOperationException($"The shoreline \"{name}\" must be enabled, and in play mode.");
            }
            _field = new ShorelineField(this);
            ShorelineScene.Shorelines.Add(this);
            return _field;
        }

        /// <summary>The first build waits for the first use, so that scripts can set things up.</summary>
        private ShorelineField Built()
        {
            if (!isReady) Advance(true);
            return _field;
        }

        private void Advance(bool now)
        {
            var started = Started();
            try
            {
                started.Advance(now);
            }
            finally
            {
                Obstacles.Sync(started.Sdf);
            }
        }

        private void OnEnable() => Started();

        private void OnDisable() => Stop();

        private void Update()
        {
            if (_field == null) return;
            try
            {
                using (FollowMarker.Auto()) Advance(false);
                _updateFailure = null;
            }
            catch (Exception error) when (error is HitpairException || error is NotSupportedException)
            {
                LogOnce(error, ref _updateFailure);
            }
            using (SteerMarker.Auto()) _fleet.Steer(this, _field.Sdf, Time.deltaTime);
        }

        private void LateUpdate()
        {
            if (_field == null) return;
            if (_gpu?.Upload != m_Upload)
            {
                _gpu?.Dispose();
                _gpu = new HitpairGpuField(m_Upload);
            }
            (_gpu.CalmDistance, _gpu.OpenDistance) = (m_CalmDistance, m_OpenDistance);
            try
            {
                using (UploadMarker.Auto()) _gpu.Update(_field.Sdf);
                _uploadFailure = null;
            }
            catch (Exception error) when (error is HitpairException || error is NotSupportedException)
            {
                LogOnce(error, ref _uploadFailure);
            }
            if (ReferenceEquals(main, this)) _gpu.BindGlobally();
        }

        /// <summary>A failure that lasts, such as a bad setting, is logged once rather than in every frame.</summary>
        private void LogOnce(Exception error, ref string last)
        {
            if (error.Message != last) Debug.LogException(error, this);
            last = error.Message;
        }
    }
}
