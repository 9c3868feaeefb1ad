using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>The listening scripts on one GameObject and, for a shape's own set, that shape's C# events.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is logged.")]
    internal sealed class ObjectListeners : ListenerSet<HitpairShape>
    {
        private static readonly Action<Exception> Report = error => Debug.LogException(error);
        private static readonly List<IHitpairListener> Found = new List<IHitpairListener>();

        public bool IncludesScripts = true;
        /// <summary>For an owner's set, the last separation that moved the owner.</summary>
        public long MovedInRound;

        /// <summary>
        /// If there is one script and no C# event, which is usual, that script. It is called directly.
        /// </summary>
        private Script _only;
        private readonly GameObject _object;
        private readonly HitpairShape _shape;
        private readonly Driver _driver;
        /// <summary>It is replaced on a change, so a handler may cause one during a call.</summary>
        private Script[] _scripts = Array.Empty<Script>();

        /// <param name="driver">The driver that calls it.</param>
        /// <param name="target">The object of the scripts.</param>
        /// <param name="shape">The shape whose C# events it raises, or null for an owner's set.</param>
        public ObjectListeners(Driver driver, GameObject target, HitpairShape shape)
            : base(driver.Dispatcher.NextNumber()) => (_driver, _object, _shape) = (driver, target, shape);

        protected internal override bool IsActive => _object && _object.activeInHierarchy;

        public void UpdateWants()
        {
            var wanted = _shape is null ? Interest.None : Of(
                !_shape.EnterHandlers.IsEmpty, !_shape.StayHandlers.IsEmpty, !_shape.ExitHandlers.IsEmpty);
            _only = _scripts.Length == 1 && wanted == Interest.None ? _scripts[0] : default;
            foreach (var it in _scripts) wanted |= Of(it.Enter != null, it.Stay != null, it.Exit != null);
            _driver.Dispatcher.SetWanted(this, wanted);
        }

        /// <summary>It runs for both sides of every Enter, so finding what it already knows must be quick.</summary>
        protected internal override void FindListeners()
        {
            if (!IncludesScripts || !_object) return;
            if (EverWanted == Interest.None && !_object.TryGetComponent(out IHitpairListener _)) return;
            var found = Found;
            _object.GetComponents(found);
            int count = found.Count;
            if (count == 1 && ReferenceEquals(found[0], _only.Component)) return;
            bool same = count == _scripts.Length;
            for (int i = 0; same && i < count; i++) same = ReferenceEquals(found[i], _scripts[i].Component);
            if (same) return;
            _scripts = new Script[count];
            for (int i = 0; i < count; i++) _scripts[i] = new Script(found[i]);
            UpdateWants();
        }

        protected internal override void Enter(HitpairShape self, HitpairShape other, float time)
        {
            var overlap = new HitpairOverlap(self, other, time, ExitReason.None);
            if (_only.Component is null) CallEach(EventKind.Enter, overlap);
            else Call(ref _only, EventKind.Enter, overlap);
        }

        /// <summary>
        /// A crowd makes tens of thousands of these calls in a step, so the loop is written out here.
        /// </summary>
        protected internal override unsafe void Stay(StayRun<HitpairShape> run)
        {
            var registry = run.Registry;
            for (ulong* next = run.Next; next < run.End;)
            {
                ref var self = ref registry.Bodies[run.Slot];
                ref var other = ref registry.Bodies[(int)*next];
                run.Next = ++next;
                if (!(self.IsPresent & other.IsPresent)) continue;
                var only = _only.Stay;
                if (only == null) StayEach(self.Shape, other.Shape);
                else if (_only.Component) only.OnHitpairStay(new HitpairOverlap(self.Shape, other.Shape));
            }
        }

        protected internal override void ReportFromStay(Exception error) => Debug.LogException(error, _only.Component);

        protected internal override void Exit(HitpairShape self, HitpairShape other, ExitReason reason)
        {
            var overlap = new HitpairOverlap(self, other, 1, reason);
            if (_only.Component is null) CallEach(EventKind.Exit, overlap);
            else Call(ref _only, EventKind.Exit, overlap);
        }

        private static Interest Of(bool enter, bool stay, bool exit) =>
            (enter ? Interest.Enter : 0) | (stay ? Interest.Stay : 0) | (exit ? Interest.Exit : 0);

        private static void Call(ref Script script, EventKind kind, in HitpairOverlap overlap)
        {
            var component = script.Component;
            if (!component) return;
            try
            {
                if (kind == EventKind.Enter) script.Enter?.OnHitpairEnter(overlap);
                else if (kind == EventKind.Exit) script.Exit?.OnHitpairExit(overlap);
                else script.Stay?.OnHitpairStay(overlap);
            }
            catch (Exception error)
            {
                Debug.LogException(error, component);
            }
        }

        private void StayEach(HitpairShape self, HitpairShape other) =>
            CallEach(EventKind.Stay, new HitpairOverlap(self, other));

        private void CallEach(EventKind kind, in HitpairOverlap overlap)
        {
            var scripts = _scripts;
            for (int i = 0; i < scripts.Length; i++) Call(ref scripts[i], kind, overlap);
            if (_shape is null) return;
            if (kind == EventKind.Enter) _shape.EnterHandlers.Invoke(overlap, Report);
            else if (kind == EventKind.Exit) _shape.ExitHandlers.Invoke(overlap, Report);
            else _shape.StayHandlers.Invoke(overlap, Report);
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
