using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>Keeps the enabled props in a <see cref="HitpairBudget"/>, and applies what it switches.</summary>
    internal sealed class BudgetRun : IDisposable
    {
        private const float Largest = 1e18f;

        public readonly HitpairBudget Budget = new HitpairBudget();
        /// <summary>
        /// Props that are new, or to be measured again. New ones stay on until a step has ranked them.
        /// </summary>
        public readonly PropList Changed = new PropList(PropList.Kind.Changed);

        private readonly PropList _moving = new PropList(PropList.Kind.Moving);
        private readonly Dictionary<BodyId, HitpairBudgetProp> _props = new Dictionary<BodyId, HitpairBudgetProp>();
        private readonly List<HitpairBudgetProp> _added = new List<HitpairBudgetProp>();
        private readonly HashSet<BodyId> _chosen = new HashSet<BodyId>();
        private BodyId[] _ids;
        private Vector3[] _positions, _velocities;
        private float[] _radii, _priorities, _lookAheads;
        private PropFlags[] _flags;

        public BudgetRun()
        {
            BudgetScene.Run = this;
            for (int i = 0; i < BudgetScene.Props.Count; i++) Changed.Add(BudgetScene.Props[i]);
        }

        public HitpairBudgetProp this[BodyId id] => _props[id];

        public void Remove(HitpairBudgetProp prop)
        {
            Changed.Remove(prop);
            _moving.Remove(prop);
            var id = prop.Id;
            prop.Id = default;
            if (_props.Remove(id)) Budget.RemoveProps(id);
        }

        /// <param name="options">The settings for this step.</param>
        /// <param name="fallback">Stands in while no focus is enabled.</param>
        public BudgetReport Step(BudgetOptions options, Transform fallback)
        {
            Budget.SetOptions(options);
            SendChanged();
            SendMoving();
            var report = Budget.Update(GatherFoci(fallback));
            var switchedOn = Budget.SwitchedOn;
            foreach (var prop in Budget.SwitchedOff) _props[prop.Id].SwitchOff();
            if (_added.Count > 0)
            {
                // Switching a new prop off and on again would cost two changes in the physics scene.
                foreach (var prop in switchedOn) _chosen.Add(prop.Id);
                foreach (var prop in _added)
                {
                    if (!_chosen.Contains(prop.Id)) prop.SwitchOff();
                }
                _added.Clear();
                _chosen.Clear();
            }
            foreach (var prop in switchedOn) _props[prop.Id].SwitchOn();
            return report;
        }

        public void Dispose()
        {
            BudgetScene.Run = null;
            foreach (var prop in _props.Values)
            {
                prop.Id = default;
                prop.SwitchOn();
            }
            _props.Clear();
            Budget.Dispose();
        }

        private void SendChanged()
        {
            Reserve(Changed.Count);
            while (Changed.Count > 0)
            {
                var prop = Changed[Changed.Count - 1];
                Changed.Remove(prop);
                if (!Describe(prop, _added.Count)) continue;
                if (prop.moves) _moving.Add(prop);
                else _moving.Remove(prop);
                if (prop.Id == default) _added.Add(prop);
                else Resend(prop, _added.Count);
            }
            if (_added.Count == 0) return;
            var batch = new Props
            {
                Count = _added.Count,
                Positions = _positions,
                Radii = _radii,
                Priorities = _priorities,
                Flags = _flags,
            };
            Budget.AddProps(batch, _ids);
            for (int i = 0; i < _added.Count; i++) _props.Add(_added[i].Id = _ids[i], _added[i]);
        }

        /// <summary>One prop with a bad number is left on, rather than failing the batch for all.</summary>
        private bool Describe(HitpairBudgetProp prop, int row)
        {
            (_positions[row], _radii[row]) = prop.Gather();
            (_priorities[row], _flags[row]) = (prop.priority, prop.pinned ? PropFlags.Pinned : PropFlags.None);
            if (_positions[row].magnitude + _radii[row] + Mathf.Abs(prop.priority) <= Largest) return true;
            Debug.LogError($"The budget leaves \"{prop.name}\" on: its place, size or priority is not finite.", prop);
            Remove(prop);
            prop.SwitchOn();
            return false;
        }

        private void Resend(HitpairBudgetProp prop, int row)
        {
            var changes = new Props
            {
                Positions = Column.Repeat(_positions[row]),
                Radii = _radii[row],
                Priorities = _priorities[row],
                Flags = Column.Repeat(_flags[row]),
            };
            Budget.UpdateProps(prop.Id, changes);
            if (!prop.isOn) prop.SwitchOff();
        }

        private void SendMoving()
        {
            if (_moving.Count == 0) return;
            Reserve(_moving.Count);
            for (int i = 0; i < _moving.Count; i++)
            {
                (_ids[i], _positions[i]) = (_moving[i].Id, _moving[i].transform.position);
            }
            Budget.UpdateProps(_ids, new Props { Count = _moving.Count, Positions = _positions });
        }

        private Foci GatherFoci(Transform fallback)
        {
            var foci = BudgetScene.Foci;
            if (foci.Count == 0) return new Foci { Positions = Column.Repeat(fallback.position) };
            Growth.Ensure(ref _positions, foci.Count);
            Growth.Ensure(ref _velocities, foci.Count);
            Growth.Ensure(ref _radii, foci.Count);
            Growth.Ensure(ref _lookAheads, foci.Count);
            for (int i = 0; i < foci.Count; i++)
            {
                (_positions[i], _velocities[i]) = (foci[i].transform.position, foci[i].velocity);
                (_radii[i], _lookAheads[i]) = (foci[i].radius, foci[i].lookAhead);
            }
            return new Foci
            {
                Count = foci.Count,
                Positions = _positions,
                Velocities = _velocities,
                Radii = _radii,
                LookAheads = _lookAheads,
            };
        }

        private void Reserve(int props)
        {
            Growth.Ensure(ref _ids, props);
            Growth.Ensure(ref _positions, props);
            Growth.Ensure(ref _radii, props);
            Growth.Ensure(ref _priorities, props);
            Growth.Ensure(ref _flags, props);
        }
    }
}
