using System;
using Unity.Profiling;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The takeover of one physics engine. Unity finds its trigger pairs before it moves the bodies, and sends the
    /// messages afterwards. So this searches just before a physics step, and sends just after it.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "Any error hands back.")]
    internal sealed class Takeover : IDisposable
    {
        private static readonly ProfilerMarker SearchMarker = new ProfilerMarker("Hitpair.Takeover.Search");
        private static readonly ProfilerMarker SendMarker = new ProfilerMarker("Hitpair.Takeover.Send");

        public readonly PhysicsEngine Engine;
        public readonly ServedLayers Layers;
        public readonly ColliderTracker Colliders;
        public readonly TriggerPairs Pairs;

        private readonly Messenger _messenger;
        private bool _isChecked, _hasSearched, _hasEnded;

        public Takeover(PhysicsEngine engine)
        {
            Engine = engine;
            Layers = new ServedLayers(engine);
            Colliders = new ColliderTracker(this);
            Pairs = new TriggerPairs(this);
            _messenger = new Messenger(this, Pairs);
        }

        /// <summary>Why it has left everything to Unity for the rest of the session, or null.</summary>
        public string Failure { get; private set; }

        /// <summary>Hands every pair back for a while, without forgetting which are wanted.</summary>
        public bool IsPaused { get; set; }

        /// <summary>
        /// If set, it leaves Unity in charge, looks at all layers, and tells this of each message that it would send.
        /// </summary>
        public Action<Receiver, EventKind, TrackedCollider> Shadow
        {
            get => _messenger.Shadow;
            set => _messenger.Shadow = value;
        }

        public void Serve(int first, int second, bool serve)
        {
            Layers.Wanted[first, second] = serve;
            // At once, since the game may be about to switch the pair in the matrix itself.
            if (!serve) Layers.Silence(first, second, false);
        }

        /// <summary>Runs at both places where Unity may step physics, and searches at the one where it will.</summary>
        public void BeforePhysics(PhysicsTiming place)
        {
            var chosen = Shadow != null ? LayerPairs.All : IsPaused ? LayerPairs.None : Layers.Wanted;
            if (_hasEnded || (chosen.Layers == 0 && Colliders.Found.Count == 0 && Layers.Silenced.Layers == 0)) return;
            try
            {
                var timing = Engine.Timing;
                if (timing != place && timing != PhysicsTiming.Script) return;
                _messenger.IsBusy = _hasSearched = true;
                using (SearchMarker.Auto()) Search(chosen);
            }
            catch (Exception error)
            {
                Fail($"an internal error, please report it: {error}");
            }
            if (_hasSearched) _messenger.SendEarlyExits();
        }

        public void AfterPhysics()
        {
            if (!_hasSearched) return;
            _hasSearched = false;
            try
            {
                if (!_hasEnded) using (SendMarker.Auto()) _messenger.SendStep();
            }
            catch (Exception error)
            {
                Fail($"an internal error, please report it: {error}");
                _messenger.SendEarlyExits();
            }
            _messenger.IsBusy = false;
        }

        /// <summary>Ends the pairs of an object that is being deactivated or destroyed.</summary>
        public void Withdraw(Receiver receiver)
        {
            if (_hasEnded) return;
            try
            {
                foreach (var collider in receiver.Colliders)
                {
                    if (collider.IsPresent) Pairs.Withdraw(collider, Engine.SendsExitOnDisable);
                }
            }
            catch (HitpairException error)
            {
                Fail($"an internal error, please report it: {error}");
                if (!_messenger.IsBusy) _messenger.SendEarlyExits();
            }
            _messenger.SendWithdrawn();
        }

        public void Dispose()
        {
            _hasEnded = true;
            Layers.HandAllBack();
            Pairs.Dispose();
            Colliders.Dispose();
        }

        private void Search(LayerPairs chosen)
        {
            Layers.Survey(chosen);
            // The shadow has no step to follow while a script simulates, but it does while another scene has physics.
            bool rests = Shadow == null ? Layers.IsBlocked : Engine.Timing == PhysicsTiming.Script;
            Colliders.Find(rests ? LayerPairs.None : Layers.Open, mayLookLocally: Shadow == null);
            if (Shadow == null)
            {
                if (!_isChecked) Check();
                if (_hasEnded) return;
                Layers.Apply(Colliders);
            }
            Colliders.UpdateWorld(Shadow == null ? Layers.Silenced : Layers.Open);
            Colliders.Registry.World.Step();
            Pairs.Update(isShadow: Shadow != null);
        }

        /// <summary>The check switches a pair of layers off, so it waits for one that is about to be served.</summary>
        private void Check()
        {
            foreach (var (first, second) in Layers.Open)
            {
                if (Layers.ObstacleTo(first, second, Colliders) != Obstacle.None) continue;
                _isChecked = true;
                string failure = StartupCheck.FindFailure(this, first, second);
                if (failure != null) Fail($"a failed start-up check: {failure}");
                return;
            }
        }

        private void Fail(string cause)
        {
            (_hasEnded, Failure) = (true, cause);
            Layers.HandAllBack();
            Pairs.HandAllBack();
            Debug.LogError($"Hitpair's {Engine.Name} takeover leaves every layer to Unity, after {cause}");
        }
    }
}
