using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The listening scripts on one GameObject and, for a shape's own audience, that shape's C# events.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is logged.")]
    internal sealed class ObjectAudience : Audience<HitpairShape>
    {
        private static readonly Action<Exception> Report = error => Debug.LogException(error);
        private static readonly List<IHitpairListener> Found = new List<IHitpairListener>();

        /// <summary>For an owner's audience, the owner's number in the world.</summary>
        public long Number;
        public bool IncludesScripts = true;

        private readonly Driver _driver;
        private readonly GameObject _object;
        private readonly HitpairShape _shape;
        /// <summary>It is replaced on a change, so a handler may cause one during a call.</summary>
        private Script[] _scripts = Array.Empty<Script>();
        /// <summary>If exactly one script and no C# event wants Stay, which is usual, that script.</summary>
        private IHitpairStay _onlyStay;
        private Component _onlyStayComponent;
        private int _searchedInStep;

        public ObjectAudience(Driver driver, GameObject target, HitpairShape shape) =>
            (_driver, _object, _shape) = (driver, target, shape);

        protected internal override bool IsActive => _object && _object.activeInHierarchy;

        public void FindListeners()
        {
            _searchedInStep = _driver.StepCount;
            if (IncludesScripts && _object) _object.GetComponents(Found);
            bool same = Found.Count == _scripts.Length;
            for (int i = 0; same && i < Found.Count; i++) same = ReferenceEquals(Found[i], _scripts[i].Component);
            if (!same)
            {
                _scripts = new Script[Found.Count];
                for (int i = 0; i < Found.Count; i++) _scripts[i] = new Script(Found[i]);
            }
            Found.Clear();
            UpdateWants();
        }

        public void UpdateWants()
        {
            int scripts = 0;
            foreach (var script in _scripts)
            {
                if (script.Stay == null) continue;
                (_onlyStay, _onlyStayComponent) = (script.Stay, script.Component);
                scripts++;
            }
            bool hasHandlers = _shape is object && !_shape.StayHandlers.IsEmpty;
            if (scripts != 1 || hasHandlers) (_onlyStay, _onlyStayComponent) = (null, null);
            _driver.Dispatcher.Stays.SetWanted(this, scripts > 0 || hasHandlers);
        }

        protected internal override void Enter(HitpairShape self, HitpairShape other, float time)
        {
            // A script that was added since the last look must not miss the start of an overlap.
            if (_searchedInStep != _driver.StepCount) FindListeners();
            var overlap = new HitpairOverlap(self, other, time, ExitReason.None);
            foreach (var script in _scripts)
            {
                try
                {
                    if (script.Component) script.Enter?.OnHitpairEnter(overlap);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, script.Component);
                }
            }
            _shape?.EnterHandlers.Invoke(overlap, Report);
        }

        protected internal override void Stay(HitpairShape self, HitpairShape other)
        {
            if (_onlyStay == null) StayEach(new HitpairOverlap(self, other));
            else if (_onlyStayComponent) _onlyStay.OnHitpairStay(new HitpairOverlap(self, other));
        }

        protected internal override void ReportFromStay(Exception error) =>
            Debug.LogException(error, _onlyStayComponent);

        protected internal override void Exit(HitpairShape self, HitpairShape other, ExitReason reason)
        {
            var overlap = new HitpairOverlap(self, other, 1, reason);
            foreach (var script in _scripts)
            {
                try
                {
                    if (script.Component) script.Exit?.OnHitpairExit(overlap);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, script.Component);
                }
            }
            _shape?.ExitHandlers.Invoke(overlap, Report);
        }

        private void StayEach(HitpairOverlap overlap)
        {
            foreach (var script in _scripts)
            {
                try
                {
                    if (script.Component) script.Stay?.OnHitpairStay(overlap);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, script.Component);
                }
            }
            _shape?.StayHandlers.Invoke(overlap, Report);
        }

        private readonly struct Script
        {
            public readonly Component Component;
            public readonly IHitpairEnter Enter;
            public readonly IHitpairStay Stay;
            public readonly IHitpairExit Exit;

            public Script(IHitpairListener listener) => (Component, Enter, Stay, Exit) =
                ((Component)listener, listener as IHitpairEnter, listener as IHitpairStay, listener as IHitpairExit);
        }
    }
}
