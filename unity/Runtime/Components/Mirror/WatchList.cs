using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The enabled shapes that are not static. Unity announces neither a new layer nor a change to a collider, so every
    /// step reads those: one call into the engine for a trigger, and a few more for a proxy.
    /// </summary>
    internal sealed class WatchList
    {
        private Entry[] _entries = new Entry[64];
        private int _count;

        public void Set(Registration member)
        {
            if (member.WatchedPlace < 0) member.WatchedPlace = _count++;
            if (_count > _entries.Length) Array.Resize(ref _entries, Growth.For(_count));
            ref var entry = ref _entries[member.WatchedPlace];
            (entry.Object, entry.Layer) = (member.Shape.KnownObject, member.Shape.KnownLayer);
            (entry.Member, entry.Proxy) = (member, member.Shape as HitpairColliderProxy);
        }

        /// <summary>Its entry stays parked for a while, as in a <see cref="TransformTable"/>.</summary>
        public void Remove(Registration member)
        {
            if (member.WatchedPlace >= 0) _entries[member.WatchedPlace].Object = null;
        }

        public void MarkChanges()
        {
            var (entries, parked) = (_entries, 0);
            for (int i = 0, count = _count; i < count; i++)
            {
                ref var entry = ref entries[i];
                if (entry.Object is null) parked++;
                else if (!entry.Object || entry.Object.layer != entry.Layer) entry.Member.MarkChanged();
                else if (entry.Proxy is object && entry.Proxy.HasChanged()) entry.Member.MarkChanged();
            }
            if (5 * parked > _count) DropParked();
        }

        private void DropParked()
        {
            int kept = 0;
            for (int i = 0; i < _count; i++)
            {
                _entries[i].Member.WatchedPlace = _entries[i].Object is null ? -1 : kept;
                if (_entries[i].Object is object) _entries[kept++] = _entries[i];
            }
            Array.Clear(_entries, kept, _count - kept);
            _count = kept;
        }

        private struct Entry
        {
            public GameObject Object;
            public HitpairColliderProxy Proxy;
            public Registration Member;
            public int Layer;
        }
    }
}
