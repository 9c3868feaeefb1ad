using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>
    /// Turns a world's events into calls on audiences: exits, then enters, then stays. Whatever handlers do meanwhile,
    /// an audience hears one Exit for each Enter, and none without.
    /// </summary>
    internal sealed class Dispatcher<T> : IDisposable where T : class
    {
        public readonly Roster<T> Roster = new Roster<T>();
        public readonly StayList<T> Stays = new StayList<T>();

        private readonly Dictionary<BodyPair, object> _links = Keys.NewLinks();
        private readonly Dictionary<SharedKey, object> _shared = Keys.NewShared();
        private readonly Stack<Link<T>> _spareLinks = new Stack<Link<T>>();
        private readonly Stack<Telling<T>> _spareTellings = new Stack<Telling<T>>();
        /// <summary>Shared tellings whose last overlap ended in a step in which another begins.</summary>
        private readonly List<Telling<T>> _lingering = new List<Telling<T>>();
        private readonly List<Audience<T>> _creditors = new List<Audience<T>>();

        /// <summary>The number of overlaps whose Enter was delivered, and whose Exit is yet to come.</summary>
        public int PairCount => _links.Count;

        /// <summary>
        /// Has the exits that an audience missed while inactive delivered first in the next dispatch.
        /// </summary>
        public void Repay(Audience<T> audience)
        {
            if (audience != null && audience.Owed.Count > 0) _creditors.Add(audience);
        }

        /// <summary>Delivers the events of the world's last step.</summary>
        public void Dispatch()
        {
            var world = Roster.World;
            var (exits, exitDetails) = (world.Events(EventKind.Exit), world.EventDetails(EventKind.Exit));
            var (enters, enterDetails) = (world.Events(EventKind.Enter), world.EventDetails(EventKind.Enter));
            PayOwedExits();
            for (int i = 0; i < enters.Count && _shared.Count > 0; i++) MarkRejoining(enters[i], enterDetails[i]);
            for (int i = 0; i < exits.Count; i++) Exit(exits[i], exitDetails[i].Reason);
            for (int i = 0; i < enters.Count; i++) Enter(enters[i], enterDetails[i]);
            foreach (var telling in _lingering)
            {
                telling.Rejoining = false;
                if (telling.Links.Count == 0 && telling.Audience != null) End(telling, ExitReason.Separated);
            }
            _lingering.Clear();
            Stays.Deliver(Roster);
        }

        public void Dispose() => Roster.Dispose();

        private static Audience<T> AudienceOf(Participant<T> self, int which) =>
            which == 0 ? self.Own : self.OwnersAudience;

        /// <summary>Owners are positive, so a shape without one goes by its negated id.</summary>
        private static long PartyOf(Participant<T> other, BodyId id) =>
            other.Owner != 0 ? other.Owner : -(long)id.Value;

        private Telling<T> Shared(SharedKey key) =>
            _shared.TryGetValue(key, out object found) ? (Telling<T>)found : null;

        private void PayOwedExits()
        {
            // A handler may add to the list. Those wait, since the enters that they precede come in the next step.
            int count = _creditors.Count;
            for (int i = 0; i < count; i++)
            {
                var (audience, paid) = (_creditors[i], 0);
                while (paid < audience.Owed.Count && audience.IsActive)
                {
                    var (self, other, reason) = audience.Owed[paid++];
                    audience.Exit(self, other, reason);
                }
                audience.Owed.RemoveRange(0, paid);
            }
            _creditors.RemoveRange(0, count);
        }

        /// <summary>
        /// Keeps an owner inside when one of its shapes enters in the step in which its last other one exits.
        /// </summary>
        private void MarkRejoining(BodyPair pair, in EventDetail detail)
        {
            var (a, b) = (Roster.Find(pair.A, detail.UserDataA), Roster.Find(pair.B, detail.UserDataB));
            if (a == null || b == null) return;
            for (int i = 0; i < 4; i++)
            {
                var (self, other) = i < 2 ? (a, b) : (b, a);
                var audience = AudienceOf(self, i % 2);
                if (audience == null || !self.OncePerOwner) continue;
                var key = new SharedKey(audience, PartyOf(other, other.Id));
                var telling = Shared(key);
                if (telling == null || telling.Rejoining) continue;
                telling.Rejoining = true;
                _lingering.Add(telling);
            }
        }

        private void Enter(BodyPair pair, in EventDetail detail)
        {
            var (a, b) = (Roster.Find(pair.A, detail.UserDataA), Roster.Find(pair.B, detail.UserDataB));
            if (a == null || b == null) return;
            var link = _spareLinks.Count > 0 ? _spareLinks.Pop() : new Link<T>();
            (link.Sides[0], link.Ids[0], link.Places[0]) = (a, pair.A, a.Links.Count);
            (link.Sides[1], link.Ids[1], link.Places[1]) = (b, pair.B, b.Links.Count);
            a.Links.Add(link);
            b.Links.Add(link);
            _links.Add(pair, link);
            // Both sides are told, even if the first side's handler disables itself: a bullet's target must hear of it.
            for (int i = 0; i < 4; i++) Tell(link, i, detail.Time);
        }

        private void Tell(Link<T> link, int index, float time)
        {
            int side = index / 2;
            var (self, other) = (link.Sides[side], link.Sides[1 - side]);
            var audience = AudienceOf(self, index % 2);
            if (audience == null || (self.Id != link.Ids[side] && !audience.IsActive)) return;
            long party = self.OncePerOwner ? PartyOf(other, link.Ids[1 - side]) : 0;
            var telling = party == 0 ? null : Shared(new SharedKey(audience, party));
            bool isNew = telling == null;
            if (isNew)
            {
                telling = _spareTellings.Count > 0 ? _spareTellings.Pop() : new Telling<T>();
                (telling.Audience, telling.Self, telling.Other) = (audience, self, other);
                (telling.SelfId, telling.Party, telling.Rejoining) = (link.Ids[side], party, false);
                (telling.Place, telling.StayPlace) = (audience.Tellings.Count, -1);
                audience.Tellings.Add(telling);
                if (party != 0) _shared.Add(new SharedKey(audience, party), telling);
            }
            link.Tellings[index] = telling;
            telling.Links.Add((link, side));
            Stays.Update(telling);
            if (isNew) audience.Enter(self.Shape, other.Shape, time);
        }

        private void Exit(BodyPair pair, ExitReason reason)
        {
            if (!_links.TryGetValue(pair, out object found)) return;
            var link = (Link<T>)found;
            _links.Remove(pair);
            for (int side = 0; side < 2; side++)
            {
                var self = link.Sides[side];
                var moved = Lists.RemoveBySwap(self.Links, link.Places[side]);
                moved.Places[moved.SideOf(self)] = link.Places[side];
                link.Sides[side] = null;
            }
            for (int i = 0; i < 4; i++)
            {
                var telling = link.Tellings[i];
                if (telling == null) continue;
                link.Tellings[i] = null;
                int place = 0;
                while (telling.Links[place].Link != link) place++;
                telling.Links.RemoveAt(place);
                Stays.Update(telling);
                if (telling.Links.Count == 0 && !(telling.Rejoining && reason == ExitReason.Separated))
                {
                    End(telling, reason);
                }
            }
            _spareLinks.Push(link);
        }

        private void End(Telling<T> telling, ExitReason reason)
        {
            var (audience, self, other) = (telling.Audience, telling.Self, telling.Other);
            Lists.RemoveBySwap(audience.Tellings, telling.Place).Place = telling.Place;
            if (telling.Party != 0) _shared.Remove(new SharedKey(audience, telling.Party));
            bool active = self.Id == telling.SelfId || audience.IsActive;
            (telling.Audience, telling.Self, telling.Other) = (null, null, null);
            _spareTellings.Push(telling);
            if (active) audience.Exit(self.Shape, other.Shape, reason);
            else audience.Owed.Add((self.Shape, other.Shape, reason));
        }
    }

    internal readonly struct SharedKey
    {
        public readonly object Audience;
        public readonly long Party;

        public SharedKey(object audience, long party) => (Audience, Party) = (audience, party);
    }

    /// <summary>
    /// Makes the dispatcher's dictionaries. Without a JIT, one that is made in generic code, or has the default
    /// comparer, boxes every key.
    /// </summary>
    internal sealed class Keys : IEqualityComparer<BodyPair>, IEqualityComparer<SharedKey>
    {
        public static Dictionary<BodyPair, object> NewLinks() => new Dictionary<BodyPair, object>(new Keys());

        public static Dictionary<SharedKey, object> NewShared() => new Dictionary<SharedKey, object>(new Keys());

        public bool Equals(BodyPair x, BodyPair y) => x == y;

        public int GetHashCode(BodyPair obj) => obj.GetHashCode();

        public bool Equals(SharedKey x, SharedKey y) => x.Audience == y.Audience && x.Party == y.Party;

        public int GetHashCode(SharedKey obj) => obj.Audience.GetHashCode() * 31 + obj.Party.GetHashCode();
    }
}
