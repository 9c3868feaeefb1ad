using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Who hears of one body's overlaps. It is all that an event needs, so that it stays in the cache.
    /// </summary>
    internal struct Audience
    {
        public HitpairShape Shape;
        /// <summary>The listeners on the shape, and those on its owner if it has one.</summary>
        public ListenerSet Own, Owners;
        /// <summary>False once its shape has left.</summary>
        public bool IsPresent;
        /// <summary>It heard all its Exits when its shape was disabled, and hears nothing more.</summary>
        public bool HasParted;
        public bool OncePerOwner;
        /// <summary>Every kind of event that its listeners have wanted since it joined. Others are skipped.</summary>
        public Interest Interest;
        /// <summary>Its owner's number or, without one, a negative number of its own.</summary>
        public int Party;
        /// <summary>Where it is among the slots of its owner's listeners.</summary>
        public int PlaceInOwner;
        /// <summary>How many of its overlaps in the world had their Enter dropped.</summary>
        public int Unheard;
    }

    /// <summary>The audience of each slot of the <see cref="BodyRegistry"/>.</summary>
    internal sealed class Audiences
    {
        /// <summary>
        /// A query in a handler may replace this array, so keep no reference into it across a call to a listener.
        /// </summary>
        public Audience[] BySlot = new Audience[64];
        /// <summary>
        /// By slot, the shape while it is present, and else null. A Stay needs no more of the other side.
        /// </summary>
        public HitpairShape[] Present = new HitpairShape[64];

        /// <summary>One set of listeners for each object that owns shapes.</summary>
        public readonly ObjectTable<ListenerSet> Owners = new ObjectTable<ListenerSet>();

        /// <summary>The slots that may want Stay in the next round. One stays in while it overlaps something.</summary>
        public readonly SlotSet Staying = new SlotSet();

        /// <summary>
        /// The overlaps of the world whose Enter nobody heard, so that nobody hears their Stay or Exit.
        /// </summary>
        private readonly PairTable<bool> _unheard = new PairTable<bool>();

        public bool AnyUnheard => _unheard.Count > 0;

        public ListenerSet ListenersOf(GameObject owner) =>
            Owners.Find(owner) ?? Owners.Add(owner, new ListenerSet(this, owner, null, includesScripts: true));

        public void Admit(int slot, HitpairShape shape, ListenerSet own, ListenerSet owners, bool oncePerOwner)
        {
            if (slot >= BySlot.Length) Array.Resize(ref BySlot, Growth.For(slot));
            if (slot >= Present.Length) Array.Resize(ref Present, BySlot.Length);
            Present[slot] = shape;
            ref var it = ref BySlot[slot];
            (it.Shape, it.Own, it.Owners, it.IsPresent, it.OncePerOwner) = (shape, own, owners, true, oncePerOwner);
            (it.Party, it.PlaceInOwner) = owners == null ? (~slot, 0) : (owners.Number, owners.Slots.Count);
            // Overlaps that are merged must be counted in and out, whoever listens.
            it.Interest = own.Wanted | (owners?.Wanted ?? Interest.None)
                | (oncePerOwner ? Interest.Enter | Interest.Exit : Interest.None);
            own.Slots.Add(slot);
            owners?.Slots.Add(slot);
        }

        public void Leave(int slot)
        {
            ref var it = ref BySlot[slot];
            (it.IsPresent, Present[slot]) = (false, null);
            it.Own.Slots.Clear();
            if (it.Owners == null) return;
            BySlot[Lists.RemoveBySwap(it.Owners.Slots, it.PlaceInOwner)].PlaceInOwner = it.PlaceInOwner;
        }

        public void Free(int slot)
        {
            if (slot < BySlot.Length) BySlot[slot] = default;
        }

        /// <summary>A set has gained listeners for some events. It can be called at any time.</summary>
        public void AddInterest(ListenerSet listeners, Interest added)
        {
            foreach (int slot in listeners.Slots)
            {
                BySlot[slot].Interest |= added;
                if ((added & Interest.Stay) != 0) Staying.Add(slot);
            }
        }

        public bool IsUnheard(int a, int b) => _unheard.Find(Math.Min(a, b), Math.Max(a, b)) >= 0;

        public void AddUnheard(int a, int b)
        {
            _unheard.Add(Math.Min(a, b), Math.Max(a, b));
            BySlot[a].Unheard++;
            BySlot[b].Unheard++;
        }

        /// <summary>Returns whether it was unheard.</summary>
        public bool RemoveUnheard(int a, int b)
        {
            int place = _unheard.Find(Math.Min(a, b), Math.Max(a, b));
            if (place < 0) return false;
            _unheard.RemoveAt(place);
            BySlot[a].Unheard--;
            BySlot[b].Unheard--;
            return true;
        }
    }
}
