using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Matches Unity's messages with a shadow's, in any order, from the end of one physics step to the end of the next.
    /// </summary>
    /// <remarks>
    /// The shadow sends after the game's handlers have run, and a spy hears after the other scripts on its object. So
    /// when a handler switches an object or a collider off, the two see it at different moments, and the messages that
    /// depend on that moment are left out.
    /// </remarks>
    internal sealed class MessageLedger
    {
        private readonly Takeover _shadow;
        private readonly DifferenceList _differences;
        private readonly Dictionary<TriggerMessage, (int Unity, int Hitpair)> _sent =
            new Dictionary<TriggerMessage, (int, int)>();
        private readonly List<(TriggerMessage Message, int Surplus)> _unmatched = new List<(TriggerMessage, int)>();
        /// <summary>The objects that were deactivated before this step, and in it. They may be active again.</summary>
        private readonly HashSet<GameObject> _offBefore = new HashSet<GameObject>(), _offIn = new HashSet<GameObject>();
        /// <summary>Who would hear of whom, for each pair with a collider that this step switched off.</summary>
        private readonly HashSet<TriggerMessage> _interrupted = new HashSet<TriggerMessage>();
        /// <summary>For each object, the layers that the colliders that it hears for can meet.</summary>
        private readonly Dictionary<GameObject, int> _partners = new Dictionary<GameObject, int>();
        private bool _isInStep, _isInLine;

        public MessageLedger(Takeover shadow, DifferenceList differences) =>
            (_shadow, _differences) = (shadow, differences);

        public void NoteUnitys(GameObject receiver, EventKind kind, Component other)
        {
            if (Follows()) Add(new TriggerMessage(receiver, kind, other), 1, 0);
        }

        public void NoteHitpairs(Receiver receiver, EventKind kind, TrackedCollider other)
        {
            if (Follows() && receiver.IsActive) Add(new TriggerMessage(receiver.Object, kind, other.Collider), 0, 1);
        }

        public void NoteDeactivated(GameObject target)
        {
            if (Follows()) (_isInStep ? _offIn : _offBefore).Add(target);
        }

        public void BeginStep() => _isInStep = true;

        public void EndStep()
        {
            bool follows = Follows();
            if (follows) WithdrawDisabled();
            foreach (var entry in _sent)
            {
                var (unity, hitpair) = entry.Value;
                if (_isInLine) _differences.Agreed += Math.Min(unity, hitpair);
                if (unity != hitpair) _unmatched.Add((entry.Key, unity - hitpair));
            }
            _sent.Clear();
            if (follows && _unmatched.Count > 0) ReportUnmatched();
            _unmatched.Clear();
            _offBefore.Clear();
            _offIn.Clear();
            // In its first step the shadow enters the pairs that Unity entered long ago, so that step does not count.
            (_isInStep, _isInLine) = (false, follows);
        }

        private bool Follows()
        {
            bool follows = _shadow.Failure == null && _shadow.Engine.Timing != PhysicsTiming.Script;
            _isInLine &= follows;
            return follows;
        }

        /// <summary>A takeover does this after it has called a handler, which a shadow never does.</summary>
        private void WithdrawDisabled()
        {
            foreach (var collider in _shadow.Colliders.Found)
            {
                if (!collider.IsPresent || collider.IsEnabled) continue;
                _shadow.Pairs.Withdraw(collider, _shadow.Engine.SendsExitOnDisable);
            }
        }

        private void Add(TriggerMessage message, int unity, int hitpair)
        {
            _sent.TryGetValue(message, out var before);
            _sent[message] = (before.Unity + unity, before.Hitpair + hitpair);
        }

        private void ReportUnmatched()
        {
            FindInterrupted();
            FindPartners();
            foreach (var (message, surplus) in _unmatched)
            {
                var (receiver, kind) = (message.Receiver, message.Kind);
                if (!receiver || !receiver.activeInHierarchy || _offIn.Contains(receiver)) continue;
                if (kind == EventKind.Exit && _offBefore.Contains(receiver)) continue;
                if (_interrupted.Contains(new TriggerMessage(receiver, EventKind.Stay, message.Other)))
                {
                    if (kind == EventKind.Stay) continue;
                    if (kind == EventKind.Exit && surplus > 0 && _shadow.Engine.SendsExitOnDisable)
                    {
                        // The shadow sends this Exit before the next step.
                        Add(message, surplus, 0);
                        continue;
                    }
                }
                if (!_isInLine || (surplus > 0 && IsAlwaysUnitys(message))) continue;
                _differences.Add(message, surplus, _shadow.Engine.Is2D);
            }
        }

        /// <summary>Layers that are off in the matrix meet only by an override, and are never served.</summary>
        private bool IsAlwaysUnitys(TriggerMessage message) => message.Other
            && _partners.TryGetValue(message.Receiver, out int layers)
            && (layers >> message.Other.gameObject.layer & 1) == 0;

        private void FindInterrupted()
        {
            bool WentOff(TrackedCollider collider) => !collider.IsOn || _offIn.Contains(collider.Receiver.Object);
            void Note(Receiver receiver, TrackedCollider other)
            {
                if (receiver == null) return;
                _interrupted.Add(new TriggerMessage(receiver.Object, EventKind.Stay, other.Collider));
            }

            _interrupted.Clear();
            var table = _shadow.Pairs.Table;
            for (int place = 0; place < table.Count; place++)
            {
                var pair = table.Entries[place].Value;
                if (!WentOff(pair.A) && !WentOff(pair.B)) continue;
                Note(pair.A.Receiver, pair.B);
                Note(pair.BodyOfA, pair.B);
                Note(pair.B.Receiver, pair.A);
                Note(pair.BodyOfB, pair.A);
            }
        }

        private void FindPartners()
        {
            void Note(GameObject target, int layers) =>
                _partners[target] = _partners.TryGetValue(target, out int known) ? known | layers : layers;

            _partners.Clear();
            foreach (var collider in _shadow.Colliders.Found)
            {
                int layers = _shadow.Layers.Open.Masks[collider.Layer];
                Note(collider.Receiver.Object, layers);
                if (collider.Body != null) Note(collider.Body.Receiver.Object, layers);
            }
        }
    }
}
