using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Finds the colliders on the served layers, and keeps a world in line with them. Unity announces no collider and
    /// no change to one, so every step asks physics for all of them with one huge overlap query, and reads each again.
    /// </summary>
    /// <remarks>
    /// A layer of level geometry would make that dear. If few colliders can meet such a layer, it is searched only
    /// around those, so its other colliders cost nothing.
    /// </remarks>
    internal sealed class ColliderTracker : IDisposable
    {
        /// <summary>A query around one collider costs about as much as reading this many.</summary>
        private const int CollidersPerQuery = 8;

        public readonly BodyRegistry<TrackedCollider> Registry = new BodyRegistry<TrackedCollider>();
        public readonly Movers Movers = new Movers();
        public readonly TriggerPlane Plane;
        /// <summary>The colliders of this step.</summary>
        public readonly List<TrackedCollider> Found = new List<TrackedCollider>();
        /// <summary>
        /// For each layer, a solid collider and an effector's trigger that this step found on it, if any.
        /// </summary>
        public readonly Component[] Solids = new Component[LayerPairs.Count];
        public readonly Component[] Effectors = new Component[LayerPairs.Count];

        private readonly Takeover _takeover;
        private readonly PhysicsEngine _engine;
        private readonly ObjectTable<TrackedCollider> _colliders = new ObjectTable<TrackedCollider>();
        private readonly ObjectTable<TrackedBody> _bodies = new ObjectTable<TrackedBody>();
        private readonly ObjectTable<Receiver> _receivers = new ObjectTable<Receiver>();
        private readonly List<TrackedCollider> _listed = new List<TrackedCollider>();
        private readonly List<TrackedCollider> _offset = new List<TrackedCollider>();
        /// <summary>For each layer, how many colliders it had when it was last searched whole.</summary>
        private readonly int[] _counts = new int[LayerPairs.Count];
        /// <summary>The last step's colliders, in the order in which they were found, which seldom changes.</summary>
        private TrackedCollider[] _inOrder = new TrackedCollider[64];
        private BodyId[] _offsetIds;
        private Vector3[] _offsetPositions;
        private int _searchedLocally, _lastNumber;
        private long _step;

        public ColliderTracker(Takeover takeover) =>
            (_takeover, _engine, Plane) = (takeover, takeover.Engine, takeover.Engine.Is2D ? TriggerPlane.XY : default);

        /// <summary>Finds and reads the colliders that may be in a pair between these layers.</summary>
        public void Find(LayerPairs pairs, bool mayLookLocally)
        {
            _step++;
            Found.Clear();
            Array.Clear(Solids, 0, Solids.Length);
            Array.Clear(Effectors, 0, Effectors.Length);
            int layers = pairs.Layers;
            if (layers == 0) return;
            _engine.SyncTransforms();
            FindAll(layers & ~_searchedLocally);
            int local = layers & _searchedLocally & LayersWorthSearchingLocally(pairs, layers & ~_searchedLocally);
            FindAll(layers & _searchedLocally & ~local);
            for (int i = 0, count = local == 0 ? 0 : Found.Count; i < count; i++)
            {
                int sought = pairs.Masks[Found[i].Layer] & local;
                if (sought != 0) Read(_engine.Find(Found[i].Widen(Found[i].Bounds), sought), countsLayers: false);
            }
            _searchedLocally = mayLookLocally ? LayersWorthSearchingLocally(pairs, layers & ~local) : 0;
        }

        /// <summary>Gives the world the colliders that were found, to meet by these pairs of layers.</summary>
        public void UpdateWorld(LayerPairs served)
        {
            DropThoseNotFound();
            _offset.Clear();
            for (int i = 0, count = Found.Count; i < count; i++)
            {
                var collider = Found[i];
                int mask = served.Masks[collider.Layer];
                if (mask == 0 && !collider.IsPresent) continue;
                if (collider.ReadShape(mask)) Registry.MarkChanged(collider);
                if (!collider.IsPresent) Join(collider);
                if (collider.Body != null && collider.Body.HasOffset && collider.Reader != null) _offset.Add(collider);
            }
            Registry.BeginStep();
            Movers.Gather(Registry.World, Plane);
            ApplyOffsets();
        }

        /// <summary>Its overlaps exit in the next step, unless they were withdrawn first.</summary>
        public void Leave(TrackedCollider collider)
        {
            collider.LeaveMovers();
            Registry.Leave(collider);
        }

        public void Dispose()
        {
            Movers.Dispose();
            Registry.Dispose();
        }

        private void FindAll(int layers)
        {
            if (layers == 0) return;
            for (int layer = 0; layer < LayerPairs.Count; layer++)
            {
                if ((layers >> layer & 1) != 0) _counts[layer] = 0;
            }
            Read(_engine.FindAll(layers), countsLayers: true);
        }

        /// <summary>
        /// The layers with many solids whose partners are few, hold only plain triggers, and have been searched whole.
        /// </summary>
        private int LayersWorthSearchingLocally(LayerPairs pairs, int searchedWhole)
        {
            int worth = 0;
            for (int layer = 0; layer < LayerPairs.Count; layer++)
            {
                int partners = pairs.Masks[layer], queries = 0;
                bool mayHaveSolids = Solids[layer] is object || (searchedWhole >> layer & 1) == 0;
                bool qualifies = partners != 0 && (partners & ~searchedWhole) == 0 && mayHaveSolids;
                for (int partner = 0; partner < LayerPairs.Count && qualifies; partner++)
                {
                    if ((partners >> partner & 1) == 0) continue;
                    qualifies = Solids[partner] is null && Effectors[partner] is null;
                    queries += _counts[partner];
                }
                if (qualifies && Effectors[layer] is null && CollidersPerQuery * queries < _counts[layer])
                {
                    worth |= 1 << layer;
                }
            }
            return worth;
        }

        private void Read(int count, bool countsLayers)
        {
            var results = _engine.Found;
            for (int i = 0; i < count; i++)
            {
                int place = Found.Count;
                if (place == _inOrder.Length) Array.Resize(ref _inOrder, Growth.For(place));
                var collider = _inOrder[place];
                if (!ReferenceEquals(collider?.Collider, results[i])) collider = _inOrder[place] = Track(results[i]);
                // A collider with several shapes may be listed once for each.
                if (collider.FoundInStep == _step || !Read(collider)) continue;
                collider.FoundInStep = _step;
                Found.Add(collider);
                if (countsLayers) _counts[collider.Layer]++;
            }
        }

        /// <summary>Returns false for one that can be in no trigger pair.</summary>
        private bool Read(TrackedCollider collider)
        {
            var (wasTrigger, earlierBody, body) = (collider.IsTrigger, collider.Body, collider.Body);
            var component = collider.ReadSettings();
            if (!ReferenceEquals(component, body?.Component)) body = component is null ? null : TrackBody(component);
            // Unity makes the collider's shape anew for either change, which ends its pairs as disabling it would.
            if (collider.IsPresent && (wasTrigger != collider.IsTrigger || body != earlierBody))
            {
                _takeover.Pairs.Withdraw(collider, sendsExit: _engine.Is2D);
            }
            collider.Body = body;
            collider.Layer = collider.Receiver.Object.layer;
            if (!collider.IsTrigger && Solids[collider.Layer] is null) Solids[collider.Layer] = collider.Collider;
            if (collider.IsUsedByEffector) Effectors[collider.Layer] = collider.Collider;
            if (body != null)
            {
                if (body.ReadInStep != _step) collider.Read(body);
                body.ReadInStep = _step;
                collider.IncludedLayers |= body.IncludedLayers;
                collider.ExcludedLayers |= body.ExcludedLayers;
            }
            if (collider.HasOverrides) collider.Priority = collider.ReadPriority();
            return body == null || body.Detects;
        }

        private TrackedCollider Track(Component component)
        {
            if (_colliders.Find(component) is TrackedCollider known) return known;
            var receiver = ReceiverOf(component.gameObject);
            var collider = _colliders.Add(component, _engine.Track(component, receiver));
            receiver.Colliders.RemoveAll(old => !old.Collider);
            receiver.Colliders.Add(collider);
            return collider;
        }

        private TrackedBody TrackBody(Component body) => _bodies.Find(body) ?? _bodies.Add(
            body, new TrackedBody(body, ReceiverOf(body.gameObject), _lastNumber = _lastNumber % int.MaxValue + 1));

        private Receiver ReceiverOf(GameObject target) =>
            _receivers.Find(target) ?? _receivers.Add(target, new Receiver(_takeover, target));

        private void Join(TrackedCollider collider)
        {
            collider.Owner = collider.Body?.Number ?? 0;
            Registry.Join(collider, isNew: false);
            if (!collider.IsListed) _listed.Add(collider);
            collider.IsListed = true;
        }

        /// <summary>One that is still on has only gone to another layer, or away from all that could meet it.</summary>
        private void DropThoseNotFound()
        {
            for (int i = _listed.Count - 1; i >= 0; i--)
            {
                var collider = _listed[i];
                if (collider.FoundInStep == _step) continue;
                Lists.RemoveBySwap(_listed, i);
                collider.IsListed = false;
                if (!collider.IsPresent) continue;
                if (collider.IsOn) Leave(collider);
                else _takeover.Pairs.Withdraw(collider, _engine.SendsExitOnDisable);
            }
        }

        private void ApplyOffsets()
        {
            if (_offset.Count == 0) return;
            var (ids, positions) =
                (Growth.Ensure(ref _offsetIds, _offset.Count), Growth.Ensure(ref _offsetPositions, _offset.Count));
            for (int i = 0; i < _offset.Count; i++)
            {
                (ids[i], positions[i]) = (_offset[i].Id, _offset[i].GatheredPosition() + _offset[i].Body.Offset);
            }
            Registry.World.Update(ids, new Bodies { Positions = positions, Count = _offset.Count });
        }
    }
}
