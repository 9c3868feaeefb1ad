using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>Two colliders whose bodies in the world overlap.</summary>
    internal struct ColliderPair
    {
        public TrackedCollider A, B;
        /// <summary>The objects of their bodies when it began, unless those are their own.</summary>
        public Receiver BodyOfA, BodyOfB;
        /// <summary>It has had its Enter, and not yet its Exit.</summary>
        public bool IsInside;
    }

    /// <summary>
    /// Decides which of the world's overlaps are trigger pairs by Unity's rules, and lists what began and what ended.
    /// Unity does not announce <c>IgnoreCollision</c>, so each overlap is judged again in every step.
    /// </summary>
    internal sealed unsafe class TriggerPairs : IDisposable
    {
        /// <summary>By the two slots, the lower first.</summary>
        public readonly PairTable<ColliderPair> Table = new PairTable<ColliderPair>();
        public readonly List<ColliderPair> Entered = new List<ColliderPair>(), Exited = new List<ColliderPair>();
        /// <summary>Those that end because Unity serves them from now on. Their Exit must precede its Enter.</summary>
        public readonly List<ColliderPair> HandedBack = new List<ColliderPair>();
        /// <summary>Those that end with an Exit because a collider was disabled.</summary>
        public readonly List<ColliderPair> Withdrawn = new List<ColliderPair>();

        private readonly UnmanagedBuffer<EventDetail> _events = new UnmanagedBuffer<EventDetail>();
        private readonly Takeover _takeover;

        public TriggerPairs(Takeover takeover) => _takeover = takeover;

        /// <summary>How many were inside after the last update.</summary>
        public int Count { get; private set; }

        private BodyRegistry<TrackedCollider> Registry => _takeover.Colliders.Registry;

        /// <summary>Follows a step of the world.</summary>
        /// <param name="isShadow">Unity's matrix is as the game left it, so no pair is brought back by an
        /// override.</param>
        public void Update(bool isShadow)
        {
            for (int i = 0, count = _events.Read(Registry.World, EventKind.Exit); i < count; i++)
            {
                var exit = _events.Items + i;
                int place = Find((int)exit->UserDataA, (int)exit->UserDataB);
                ref var pair = ref Table.Entries[place].Value;
                if (pair.IsInside)
                {
                    End(ref pair, !isShadow && exit->Reason != ExitReason.Separated && UnityServes(pair));
                }
                Table.RemoveAt(place);
            }
            for (int i = 0, count = _events.Read(Registry.World, EventKind.Enter); i < count; i++)
            {
                Add((int)_events.Items[i].UserDataA, (int)_events.Items[i].UserDataB);
            }
            Registry.EndStep();

            var (entries, inside) = (Table.Entries, 0);
            for (int place = 0, count = Table.Count; place < count; place++)
            {
                ref var pair = ref entries[place].Value;
                TrackedCollider a = pair.A, b = pair.B;
                bool hasOverrides = a.HasOverrides || b.HasOverrides;
                bool isUnitys = hasOverrides && !isShadow && Allows(a, b, layersMeet: false);
                bool isInside = !isUnitys && (!hasOverrides || Allows(a, b, _takeover.Layers.Open[a.Layer, b.Layer]))
                    && !a.Ignores(b) && (a.IsExact && b.IsExact ? !a.IsHollow || !b.IsHollow : a.Touches(b));
                if (isInside) inside++;
                if (isInside == pair.IsInside) continue;
                if (isInside) Begin(ref pair);
                else End(ref pair, isUnitys);
            }
            Count = inside;
        }

        /// <summary>Ends the pairs of a collider that is disabled, or that Unity treats as if it were.</summary>
        public void Withdraw(TrackedCollider collider, bool sendsExit)
        {
            if (collider.Id != default && Registry.WasStepped(collider.Slot))
            {
                foreach (ulong other in Registry.World.OverlapUserDataOf(collider.Id))
                {
                    ref var pair = ref Table.Entries[Find(collider.Slot, (int)other)].Value;
                    if (pair.IsInside && sendsExit) Withdrawn.Add(pair);
                    pair.IsInside = false;
                }
            }
            _takeover.Colliders.Leave(collider);
        }

        /// <summary>Ends every pair whose Enter was sent, for Unity to take.</summary>
        public void HandAllBack()
        {
            var unsent = new HashSet<(TrackedCollider, TrackedCollider)>(Entered.ConvertAll(pair => (pair.A, pair.B)));
            Entered.Clear();
            HandedBack.AddRange(Exited);
            Exited.Clear();
            for (int place = 0; place < Table.Count; place++)
            {
                ref var pair = ref Table.Entries[place].Value;
                if (pair.IsInside && !unsent.Contains((pair.A, pair.B))) HandedBack.Add(pair);
                pair.IsInside = false;
            }
            Count = 0;
        }

        public void Dispose() => _events.Dispose();

        /// <summary>
        /// Unity's rule for layer overrides. Each side decides by the matrix and its own overrides. If they differ, a
        /// side with overrides wins over one without, and then the higher priority. A tie is no contact.
        /// </summary>
        private static bool Allows(TrackedCollider a, TrackedCollider b, bool layersMeet)
        {
            bool Wants(TrackedCollider own, int layer) =>
                (layersMeet || (own.IncludedLayers >> layer & 1) != 0) && (own.ExcludedLayers >> layer & 1) == 0;
            bool byA = Wants(a, b.Layer), byB = Wants(b, a.Layer);
            if (byA == byB || !b.HasOverrides) return byA;
            if (!a.HasOverrides) return byB;
            return a.Priority != b.Priority && (a.Priority > b.Priority ? byA : byB);
        }

        private static Receiver BodyOf(TrackedCollider collider) =>
            collider.Body?.Receiver == collider.Receiver ? null : collider.Body?.Receiver;

        /// <summary>
        /// A collider that has gone to a layer that is not served was not read, so this asks for the layers.
        /// </summary>
        private bool UnityServes(in ColliderPair pair) => pair.A.Receiver.Object && pair.B.Receiver.Object
            && _takeover.Engine.LayersMeet(pair.A.Receiver.Object.layer, pair.B.Receiver.Object.layer);

        private int Find(int a, int b) => a < b ? Table.Find(a, b) : Table.Find(b, a);

        private void Add(int a, int b)
        {
            int place = Table.Add(Math.Min(a, b), Math.Max(a, b));
            ref var pair = ref Table.Entries[place].Value;
            (pair.A, pair.B) = (Registry.Bodies[Math.Min(a, b)].Shape, Registry.Bodies[Math.Max(a, b)].Shape);
            (pair.BodyOfA, pair.BodyOfB) = (BodyOf(pair.A), BodyOf(pair.B));
        }

        private void Begin(ref ColliderPair pair)
        {
            pair.IsInside = true;
            Entered.Add(pair);
            pair.A.Receiver.Watch();
            pair.B.Receiver.Watch();
        }

        private void End(ref ColliderPair pair, bool isUnitys)
        {
            pair.IsInside = false;
            (isUnitys ? HandedBack : Exited).Add(pair);
        }
    }
}
