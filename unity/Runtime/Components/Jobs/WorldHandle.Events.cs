using Hitpair.Native;
using Unity.Collections;
using static Hitpair.JobCalls;
using static Hitpair.Native.NativeMethods;

namespace Hitpair
{
    // What the last step found, and how bodies meet. These calls only read, so a parallel job may make them.
    public readonly unsafe partial struct WorldHandle
    {
        public HitpairStatus GetEvents(
            EventKind kind, NativeArray<BodyPair> events, out int total, bool byOwner = false)
        {
            uint found = 0;
            var first = (NativeEvent*)Room(events);
            int status = hitpair_world_events(_handle, Code(kind, byOwner), first, (uint)events.Length, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetEventDetails(
            EventKind kind, NativeArray<EventDetail> details, out int total, bool byOwner = false)
        {
            uint found = 0;
            var first = (NativeEventDetail*)Room(details);
            int status = hitpair_world_event_details(_handle, Code(kind, byOwner), first, (uint)details.Length, &found);
            return Counted(status, found, out total);
        }

        /// <summary>One body's Enters, Stays or Exits. That body is A in each.</summary>
        public HitpairStatus GetEventsOf(BodyId id, EventKind kind, NativeArray<BodyPair> events, out int total)
        {
            uint found = 0;
            var first = (NativeEvent*)Room(events);
            int status =
                hitpair_world_events_of(_handle, id.Value, (uint)kind, first, null, (uint)events.Length, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetEventDetailsOf(
            BodyId id, EventKind kind, NativeArray<EventDetail> details, out int total)
        {
            uint found = 0, room = (uint)details.Length;
            var first = (NativeEventDetail*)Room(details);
            int status = hitpair_world_events_of(_handle, id.Value, (uint)kind, null, first, room, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetOverlapsOf(BodyId id, NativeArray<BodyId> others, out int total)
        {
            uint found = 0, room = (uint)others.Length;
            int status = hitpair_world_overlaps_of(_handle, id.Value, (ulong*)Room(others), null, room, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetOverlapUserDataOf(BodyId id, NativeArray<ulong> userData, out int total)
        {
            uint found = 0, room = (uint)userData.Length;
            int status = hitpair_world_overlaps_of(_handle, id.Value, null, (ulong*)Room(userData), room, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetInvalid(NativeArray<BodyId> ids, out int total)
        {
            uint found = 0;
            int status = hitpair_world_invalid(_handle, (ulong*)Room(ids), (uint)ids.Length, &found);
            return Counted(status, found, out total);
        }

        public HitpairStatus GetContact(BodyId a, BodyId b, out Contact contact) =>
            GetContactInPlane(a, b, TriggerPlane.None, out contact);

        public HitpairStatus GetContactInPlane(BodyId a, BodyId b, TriggerPlane plane, out Contact contact)
        {
            var pair = new NativeEvent { a = a.Value, b = b.Value };
            Contact found = default;
            int status = hitpair_world_contacts_in_plane(_handle, &pair, 1, (uint)plane, (NativeContact*)&found);
            contact = found;
            return (HitpairStatus)status;
        }

        /// <summary>A contact for each of the pairs. Give it only the part of an array that holds pairs.</summary>
        public HitpairStatus GetContacts(NativeArray<BodyPair> pairs, NativeArray<Contact> contacts) =>
            contacts.Length < pairs.Length ? HitpairStatus.TooLittleRoom : (HitpairStatus)hitpair_world_contacts(
                _handle, (NativeEvent*)Input(pairs), (uint)pairs.Length,
                (NativeContact*)Room(contacts));

        /// <summary>Returns false if the pair has no impact, or if the call fails.</summary>
        public bool TryGetImpact(BodyId a, BodyId b, out Contact impact)
        {
            var pair = new NativeEvent { a = a.Value, b = b.Value };
            Contact found = default;
            bool exists = hitpair_world_impacts(_handle, &pair, 1, (NativeContact*)&found) == 0 && found.Depth == 0;
            impact = exists ? found : default;
            return exists;
        }

        public HitpairStatus GetImpacts(NativeArray<BodyPair> pairs, NativeArray<Contact> impacts) =>
            impacts.Length < pairs.Length ? HitpairStatus.TooLittleRoom : (HitpairStatus)hitpair_world_impacts(
                _handle, (NativeEvent*)Input(pairs), (uint)pairs.Length, (NativeContact*)Room(impacts));

        private static uint Code(EventKind kind, bool byOwner) => (uint)kind | (byOwner ? HITPAIR_EVENT_BY_OWNER : 0);
    }
}
