using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    [Flags]
    internal enum Interest : byte { None = 0, Enter = 1, Stay = 2, Exit = 4 }

    /// <summary>
    /// The listeners that hear an event together: the scripts on one GameObject and, for a shape's own set, that
    /// shape's C# events. One that throws is logged, and does not stop the rest.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is logged.")]
    internal sealed class ListenerSet
    {
        private static readonly List<IHitpairListener> Found = new List<IHitpairListener>();
        private static int _lastNumber;

        /// <summary>Above 0, and not that of another set. An owner's is also its number in the world.</summary>
        public readonly int Number = _lastNumber = _lastNumber % int.MaxValue + 1;
        /// <summary>The slots of the bodies that it hears of, and that are present.</summary>
        public readonly List<int> Slots = new List<int>(1);
        public Interest Wanted;
        /// <summary>
        /// Marks that keep an owner from being handled twice: the last separation that moved it, and the last step that
        /// checked its shapes for switches.
        /// </summary>
        public long MovedInRound, ListedInStep;

        /// <summary>
        /// If there is one script and no C# event, which is usual, that script. It is called directly.
        /// </summary>
        private Script _only;
        private readonly GameObject _object;
        private readonly HitpairShape _shape;
        private readonly Audiences _audiences;
        private readonly bool _includesScripts;
        /// <summary>It is replaced on a change, so a handler may cause one during a call.</summary>
        private Script[] _scripts = Array.Empty<Script>();
        /// <summary>An Enter that is on its way to several listeners. It is null while none can be.</summary>
        private Round _entering;

        /// <param name="audiences">They are told when it wants more.</param>
        /// <param name="target">The object of the scripts.</param>
        /// <param name="shape">The shape whose C# events it raises, or null for an owner's set.</param>
        /// <param name="includesScripts">False if the scripts hear through the owner's set.</param>
        public ListenerSet(Audiences audiences, GameObject target, HitpairShape shape, bool includesScripts) =>
            (_audiences, _object, _shape, _includesScripts) = (audiences, target, shape, includesScripts);

        public bool IsActive => _object && _object.activeInHierarchy;

        public void UpdateWants()
        {
            var wanted = _shape is null ? Interest.None : Of(
                !_shape.EnterHandlers.IsEmpty, !_shape.StayHandlers.IsEmpty, !_shape.ExitHandlers.IsEmpty);
            _only = _scripts.Length == 1 && wanted == Interest.None ? _scripts[0] : default;
            foreach (var it in _scripts) wanted |= Of(it.Enter != null, it.Stay != null, it.Exit != null);
            if (_only.Component is null && (wanted & Interest.Enter) != 0) _entering ??= new Round();
            var added = wanted & ~Wanted;
            Wanted = wanted;
            if (added != Interest.None) _audiences.AddInterest(this, added);
        }

        public void FindScripts()
        {
            if (!_includesScripts || !_object) return;
            _object.GetComponents(Found);
            bool same = Found.Count == _scripts.Length;
            for (int i = 0; same && i < Found.Count; i++) same = ReferenceEquals(Found[i], _scripts[i].Component);
            if (same) return;
            _scripts = new Script[Found.Count];
            for (int i = 0; i < Found.Count; i++) _scripts[i] = new Script(Found[i]);
            UpdateWants();
        }

        public void Enter(HitpairShape self, HitpairShape other, float time)
        {
            var component = _only.Component;
            if (component is null)
            {
                _entering.Begin(this, new HitpairOverlap(self, other, time, ExitReason.None));
                FinishEnter();
                return;
            }
            try
            {
                if (component) _only.Enter?.OnHitpairEnter(new HitpairOverlap(self, other, time, ExitReason.None));
            }
            catch (Exception error)
            {
                Debug.LogException(error, component);
            }
        }

        /// <summary>Tells the rest of an Enter that is under way, so that none of them hears its Exit first.</summary>
        public void FinishEnter() => _entering?.Finish();

        public void Exit(HitpairShape self, HitpairShape other, ExitReason reason)
        {
            var component = _only.Component;
            if (component is null)
            {
                ExitEach(new HitpairOverlap(self, other, 1, reason));
                return;
            }
            try
            {
                if (component) _only.Exit?.OnHitpairExit(new HitpairOverlap(self, other, 1, reason));
            }
            catch (Exception error)
            {
                Debug.LogException(error, component);
            }
        }

        /// <summary>Sends a Stay for each overlap of a body with the others, while both are present.</summary>
        public unsafe void Stay(int slot, ulong* others, ulong* end)
        {
            // A try block for each call would be slow, so after an exception the loop starts again from the next.
            while (others < end)
            {
                var component = _only.Component;
                try
                {
                    StayUntilThrown(slot, &others, end);
                    return;
                }
                catch (Exception error)
                {
                    Debug.LogException(error, component);
                }
            }
        }

        private static Interest Of(bool enter, bool stay, bool exit) =>
            (enter ? Interest.Enter : 0) | (stay ? Interest.Stay : 0) | (exit ? Interest.Exit : 0);

        /// <summary>
        /// A crowd makes tens of thousands of these calls in a step, so the loop is written out here.
        /// </summary>
        private unsafe void StayUntilThrown(int slot, ulong** next, ulong* end)
        {
            var audiences = _audiences;
            for (ulong* at = *next; at < end;)
            {
                var present = audiences.Present;
                HitpairShape self = present[slot], other = present[(int)*at];
                *next = ++at;
                if (self is null || other is null) continue;
                var only = _only.Stay;
                if (only == null) StayEach(slot, other);
                else if (_only.Component) only.OnHitpairStay(new HitpairOverlap(self, other));
            }
        }

        /// <summary>Once a listener has disabled the shape, the rest have heard its Exit, and get no Stay.</summary>
        private void StayEach(int slot, HitpairShape other)
        {
            var (scripts, overlap) = (_scripts, new HitpairOverlap(_audiences.BySlot[slot].Shape, other));
            for (int i = 0; i < scripts.Length && !_audiences.BySlot[slot].HasParted; i++)
            {
                scripts[i].Call(EventKind.Stay, overlap);
            }
            var handlers = _shape is null ? default : _shape.StayHandlers;
            for (int i = 0; i < handlers.Count && !_audiences.BySlot[slot].HasParted; i++) handlers.Call(i, overlap);
        }

        private void ExitEach(in HitpairOverlap overlap)
        {
            var scripts = _scripts;
            for (int i = 0; i < scripts.Length; i++) scripts[i].Call(EventKind.Exit, overlap);
            var handlers = _shape is null ? default : _shape.ExitHandlers;
            for (int i = 0; i < handlers.Count; i++) handlers.Call(i, overlap);
        }

        private readonly struct Script
        {
            public readonly Component Component;
            public readonly IHitpairEnter Enter;
            public readonly IHitpairStay Stay;
            public readonly IHitpairExit Exit;

            public Script(IHitpairListener listener) => (Component, Enter, Stay, Exit) =
                ((Component)listener, listener as IHitpairEnter, listener as IHitpairStay, listener as IHitpairExit);

            public void Call(EventKind kind, in HitpairOverlap overlap)
            {
                if (!Component) return;
                try
                {
                    if (kind == EventKind.Enter) Enter?.OnHitpairEnter(overlap);
                    else if (kind == EventKind.Exit) Exit?.OnHitpairExit(overlap);
                    else Stay?.OnHitpairStay(overlap);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, Component);
                }
            }
        }

        /// <summary>
        /// How far an Enter has got among a set's listeners. A handler may finish it from inside its call.
        /// </summary>
        private sealed class Round
        {
            private HitpairOverlap _overlap;
            private Script[] _scripts = Array.Empty<Script>();
            private Handlers _handlers;
            private int _next;

            public void Begin(ListenerSet set, in HitpairOverlap overlap) => (_overlap, _scripts, _handlers, _next) =
                (overlap, set._scripts, set._shape is null ? default : set._shape.EnterHandlers, 0);

            public void Finish()
            {
                while (_next < _scripts.Length) _scripts[_next++].Call(EventKind.Enter, _overlap);
                while (_next < _scripts.Length + _handlers.Count) _handlers.Call(_next++ - _scripts.Length, _overlap);
            }
        }
    }
}
