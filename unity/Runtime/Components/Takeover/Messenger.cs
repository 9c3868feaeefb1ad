using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Sends <c>OnTrigger</c> messages as Unity does: to the scripts on each collider's object and on its body's,
    /// whether or not they are enabled, but only while the object is active.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is logged.")]
    internal sealed class Messenger
    {
        /// <summary>If set, it is told of each message in place of the scripts.</summary>
        public Action<Receiver, EventKind, TrackedCollider> Shadow;
        /// <summary>
        /// While it is set, the Exits of disabled colliders wait for the messages that are already due.
        /// </summary>
        public bool IsBusy;

        private readonly Takeover _takeover;
        private readonly TriggerPairs _pairs;
        /// <summary>A receiver's scripts are looked up once in each round.</summary>
        private long _round;
        private bool _anyCalled;

        public Messenger(Takeover takeover, TriggerPairs pairs) => (_takeover, _pairs) = (takeover, pairs);

        /// <summary>
        /// Before physics: the Exits that Unity would have sent by now, or that must precede its Enters.
        /// </summary>
        public void SendEarlyExits()
        {
            Send(_pairs.Withdrawn, EventKind.Exit);
            Send(_pairs.HandedBack, EventKind.Exit);
        }

        /// <summary>After physics: the rest.</summary>
        public void SendStep()
        {
            _anyCalled = false;
            Send(_pairs.Exited, EventKind.Exit);
            Send(_pairs.Entered, EventKind.Enter);
            if (_takeover.Engine.SendsStay) SendStays();
            if (_anyCalled) WithdrawDisabled();
            Send(_pairs.Withdrawn, EventKind.Exit);
        }

        public void SendWithdrawn()
        {
            if (IsBusy) return;
            IsBusy = true;
            Send(_pairs.Withdrawn, EventKind.Exit);
            IsBusy = false;
        }

        /// <summary>A handler may add to the list.</summary>
        private void Send(List<ColliderPair> pairs, EventKind kind)
        {
            _round++;
            for (int i = 0; i < pairs.Count; i++)
            {
                var pair = pairs[i];
                Send(pair.A, pair.BodyOfA, kind, pair.B);
                Send(pair.B, pair.BodyOfB, kind, pair.A);
            }
            pairs.Clear();
        }

        private void SendStays()
        {
            long round = ++_round;
            var entries = _pairs.Table.Entries;
            for (int place = 0, count = _pairs.Table.Count; place < count; place++)
            {
                ref var pair = ref entries[place].Value;
                if (!pair.IsInside) continue;
                TrackedCollider a = pair.A, b = pair.B;
                bool isHeard = WantsStay(a.Receiver, round) | WantsStay(b.Receiver, round) || Shadow != null
                    || (pair.BodyOfA != null && WantsStay(pair.BodyOfA, round))
                    || (pair.BodyOfB != null && WantsStay(pair.BodyOfB, round));
                // An object that a handler deactivates says so, but a collider that it disables does not.
                if (!isHeard || !a.IsEnabled || !b.IsEnabled) continue;
                SendStay(ref pair, a, pair.BodyOfA, b);
                SendStay(ref pair, b, pair.BodyOfB, a);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool WantsStay(Receiver receiver, long round)
        {
            if (receiver.SearchedInRound != round) receiver.FindScripts(round);
            return receiver.Stay.Length > 0;
        }

        /// <summary>While the pair is inside, its objects are known to be active, which saves asking Unity.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void SendStay(ref ColliderPair pair, TrackedCollider own, Receiver body, TrackedCollider other)
        {
            var handlers = own.Receiver.Stay;
            bool isPlain = pair.IsInside && body == null && Shadow == null && own.CallbackLayers == ~0;
            if (!isPlain || handlers.Length > 1) Send(own, body, EventKind.Stay, other);
            else if (handlers.Length == 1) Call(handlers[0], other);
        }

        private void Send(TrackedCollider own, Receiver body, EventKind kind, TrackedCollider other)
        {
            if ((own.CallbackLayers >> other.Layer & 1) == 0) return;
            Send(own.Receiver, kind, other);
            if (body != null) Send(body, kind, other);
        }

        private void Send(Receiver receiver, EventKind kind, TrackedCollider other)
        {
            if (Shadow != null)
            {
                Shadow(receiver, kind, other);
                return;
            }
            if (receiver.SearchedInRound != _round) receiver.FindScripts(_round);
            var handlers =
                kind == EventKind.Enter ? receiver.Enter : kind == EventKind.Stay ? receiver.Stay : receiver.Exit;
            for (int i = 0; i < handlers.Length && receiver.IsActive; i++) Call(handlers[i], other);
        }

        private void Call(Handler handler, TrackedCollider other)
        {
            _anyCalled = true;
            try
            {
                if (handler.Script) other.PassTo(handler);
            }
            catch (Exception error)
            {
                Debug.LogException(error, handler.Script);
            }
        }

        /// <summary>
        /// A collider that a handler has disabled may be on again by the next step, and then enters anew.
        /// </summary>
        private void WithdrawDisabled()
        {
            bool sendsExit = _takeover.Engine.SendsExitOnDisable;
            foreach (var collider in _takeover.Colliders.Found)
            {
                if (!collider.IsPresent || collider.IsEnabled) continue;
                _pairs.Withdraw(collider, sendsExit);
            }
        }
    }
}
