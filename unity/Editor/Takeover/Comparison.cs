using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Compare mode. Unity serves every layer, a shadow takeover follows each physics engine without calling any
    /// script, and a spy on every object with a collider or a body reports what Unity sends.
    /// </summary>
    internal sealed class Comparison : TakeoverTrial
    {
        public readonly DifferenceList Differences = new DifferenceList();

        private readonly List<(Takeover Shadow, MessageLedger Ledger, LayerTraffic Traffic)> _engines =
            new List<(Takeover, MessageLedger, LayerTraffic)>();
        private readonly ObjectTable<MessageSpy> _spies = new ObjectTable<MessageSpy>();

        public Comparison(TakeoverSession session) : base(session)
        {
            Pause(true);
            MessageSpy.Heard3D += Follow(session.In3D, new PhysicsEngine3D()).NoteUnitys;
#if HITPAIR_PHYSICS_2D
            MessageSpy.Heard2D += Follow(session.In2D, new PhysicsEngine2D()).NoteUnitys;
#endif
            session.Searched += OnSearched;
        }

        /// <summary>The pairs of layers that have had trigger pairs, the busiest first.</summary>
        public List<LayerTraffic.Row> Rank()
        {
            var rows = new List<LayerTraffic.Row>();
            foreach (var engine in _engines) rows.AddRange(engine.Traffic.Rows);
            rows.Sort((a, b) => b.PairsPerStep.CompareTo(a.PairsPerStep));
            return rows;
        }

        /// <summary>A sentence for each physics engine that cannot be compared.</summary>
        public IEnumerable<string> Problems()
        {
            foreach (var (shadow, _, _) in _engines)
            {
                string start = $"{shadow.Engine.Name} physics is not compared";
                if (shadow.Failure != null) yield return $"{start}, after {shadow.Failure}";
                else if (shadow.Engine.Timing == PhysicsTiming.Script) yield return $"{start}: a script simulates it.";
            }
        }

        protected override void OnStepped(bool is2D, double milliseconds)
        {
            foreach (var (shadow, ledger, _) in _engines)
            {
                if (shadow.Engine.Is2D == is2D) ledger.EndStep();
            }
        }

        protected override void OnStopped()
        {
            Session.Searched -= OnSearched;
            foreach (var (shadow, ledger, _) in _engines)
            {
                MessageSpy.Heard3D -= ledger.NoteUnitys;
#if HITPAIR_PHYSICS_2D
                MessageSpy.Heard2D -= ledger.NoteUnitys;
#endif
                MessageSpy.Deactivated -= ledger.NoteDeactivated;
                // A session that has ended has disposed of its shadows.
                if (TakeoverSession.Current == Session && Session.All.Remove(shadow)) shadow.Dispose();
            }
            // This also finds those on inactive objects and on clones.
            foreach (var spy in Resources.FindObjectsOfTypeAll<MessageSpy>()) Object.DestroyImmediate(spy);
        }

        private MessageLedger Follow(Takeover real, PhysicsEngine engine)
        {
            var shadow = new Takeover(engine);
            var ledger = new MessageLedger(shadow, Differences);
            shadow.Shadow = ledger.NoteHitpairs;
            MessageSpy.Deactivated += ledger.NoteDeactivated;
            _engines.Add((shadow, ledger, new LayerTraffic(real, shadow)));
            Session.All.Add(shadow);
            return ledger;
        }

        private void OnSearched(bool is2D)
        {
            foreach (var (shadow, ledger, traffic) in _engines)
            {
                if (shadow.Engine.Is2D != is2D || shadow.Failure != null) continue;
                foreach (var collider in shadow.Colliders.Found)
                {
                    SpyOn(collider.Receiver.Object);
                    if (collider.Body != null) SpyOn(collider.Body.Receiver.Object);
                }
                traffic.CountStep();
                ledger.BeginStep();
            }
        }

        private void SpyOn(GameObject target)
        {
            if (!target) return;
            var spy = _spies.Find(target);
            if (!spy)
            {
                // A clone has a spy already, and a second one would report each message twice.
                if (!target.TryGetComponent(out spy)) spy = target.AddComponent<MessageSpy>();
                _spies.Add(target, spy);
            }
            // A game may disable every script on an object, and a disabled spy misses a deactivation.
            spy.enabled = true;
        }
    }
}
