using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>One shape's standing with one driver.</summary>
    internal sealed class Registration : Participant<HitpairShape>
    {
        public readonly Driver Driver;
        /// <summary>Where it is in each <see cref="RegistrationList"/>, and among the movers, or else -1.</summary>
        public readonly int[] Places = { -1, -1 };
        public int MoverPlace = -1;

        /// <summary>
        /// Its own audience, with the scripts beside it and without. Those hear through the owner's audience instead
        /// when the shape is on its owner. These are two objects, so that an Exit reaches whoever heard the Enter.
        /// </summary>
        private ObjectAudience _withScripts, _eventsOnly;
        private LocalShape _local;
        private BodyRecord _described;
        private bool _changed;

        public Registration(HitpairShape shape, Driver driver) : base(shape) => Driver = driver;

        /// <summary>Null until it first joins.</summary>
        public ObjectAudience OwnListeners => (ObjectAudience)Own;

        private bool IsEnabled => Places[0] >= 0 && !Driver.IsDisposed;

        public void Enable()
        {
            if (IsEnabled) return;
            Driver.Enabled.Set(this, true);
            MarkChanged();
        }

        public void Disable()
        {
            if (!IsEnabled) return;
            Driver.Enabled.Set(this, false);
            Driver.Watched.Set(this, false);
            Leave();
        }

        public void MarkChanged()
        {
            if (_changed || !IsEnabled) return;
            _changed = true;
            Driver.Reconsider(this);
        }

        public void Refresh()
        {
            if (!IsEnabled) return;
            MarkChanged();
            FindListeners();
        }

        public void Teleport()
        {
            if (!IsEnabled) return;
            Reconsider();
            Driver.Roster.Teleport(this);
        }

        /// <summary>Marks it as changed if it is no longer as the world has it.</summary>
        public void Poll()
        {
            if (_changed) return;
            if (!Shape || Shape.IsAvailable != IsPresent
                || (IsPresent && (OwnerChanged(FindOwner()) || RecordChanged())))
            {
                MarkChanged();
            }
        }

        /// <summary>Joins, leaves or updates the world to suit the shape. A new owner starts a new life.</summary>
        public void Reconsider()
        {
            _changed = false;
            if (!Shape) Disable();
            if (!IsEnabled) return;
            Driver.Watched.Set(this, Shape.IsPassive && Shape.motion != ShapeMotion.Static);
            var (available, owner) = (Shape.IsAvailable, FindOwner());
            if (IsPresent && (!available || OwnerChanged(owner))) Leave();
            if (!available) return;
            if (!IsPresent) Join(owner);
            Driver.Roster.MarkChanged(this);
        }

        public void FindListeners()
        {
            OwnListeners?.FindListeners();
            ((ObjectAudience)OwnersAudience)?.FindListeners();
        }

        protected internal override BodyRecord Describe() => _described = Record(_local = Shape.Local);

        protected internal override void OnApplied()
        {
            if (Shape.motion == ShapeMotion.Static) Driver.Movers.Remove(this);
            else Driver.Movers.Set(this, _local);
        }

        private void Join(GameObject owner)
        {
            // Those of the last life may be owed exits, whether or not they belong to this one.
            Driver.Dispatcher.Repay(Own);
            Driver.Dispatcher.Repay(OwnersAudience);
            var owners = owner is null ? null : Driver.Owners.AudienceOf(owner);
            (Shape.KnownOwner, OwnersAudience, Owner) = (owner, owners, owners?.Number ?? 0);
            OncePerOwner = Shape.oncePerOwner;
            Own = ReferenceEquals(owner, Shape.KnownObject)
                ? _eventsOnly ??= new ObjectAudience(Driver, owner, Shape) { IncludesScripts = false }
                : _withScripts ??= new ObjectAudience(Driver, Shape.KnownObject, Shape);
            FindListeners();
            Driver.Dispatcher.Repay(Own);
            Driver.Dispatcher.Repay(OwnersAudience);
            Driver.Roster.Join(this);
        }

        private void Leave()
        {
            Driver.Movers.Remove(this);
            Driver.Roster.Leave(this);
        }

        private GameObject FindOwner()
        {
            if (Shape.owner) return Shape.owner;
            var body = Shape.attachedRigidbody;
            return body ? body.gameObject : null;
        }

        private bool OwnerChanged(GameObject owner) =>
            !ReferenceEquals(owner, Shape.KnownOwner) || OncePerOwner != Shape.oncePerOwner;

        /// <summary>A mover's pose is gathered in every step anyway, so only its own fields count.</summary>
        private bool RecordChanged()
        {
            var local = Shape.Local;
            if (!Bits.Same(local, _local)) return true;
            var record = Traits(local);
            record.Placed = MoverPlace >= 0 ? _described.Placed : Shape.Place(local, HitpairTriggers.Plane);
            return !Bits.Same(record, _described);
        }

        private BodyRecord Record(in LocalShape local)
        {
            var record = Traits(local);
            record.Placed = Shape.Place(local, HitpairTriggers.Plane);
            return record;
        }

        private BodyRecord Traits(in LocalShape local)
        {
            int layer = Shape.KnownObject.layer;
            return new BodyRecord
            {
                Shape = local.Shape,
                Layers = 1 << layer,
                Mask = Driver.LayerMask(layer) & ~Shape.ExcludedLayers,
                Flags = (Shape.IsPassive ? BodyFlags.Passive : 0)
                    | (Shape.motion == ShapeMotion.Static ? BodyFlags.Static : 0)
                    | (Shape.motion == ShapeMotion.Swept ? BodyFlags.Swept : 0),
            };
        }
    }

    /// <summary>An unordered list that a registration joins and leaves in constant time.</summary>
    internal sealed class RegistrationList
    {
        private readonly List<Registration> _items = new List<Registration>();
        private readonly int _which;

        /// <param name="which">The entry of <see cref="Registration.Places"/> that is for this list.</param>
        public RegistrationList(int which) => _which = which;

        public int Count => _items.Count;

        public Registration this[int index] => _items[index];

        public void Set(Registration item, bool member)
        {
            int place = item.Places[_which];
            if (member == place >= 0) return;
            if (member) _items.Add(item);
            else Lists.RemoveBySwap(_items, place).Places[_which] = place;
            item.Places[_which] = member ? _items.Count - 1 : -1;
        }
    }
}
