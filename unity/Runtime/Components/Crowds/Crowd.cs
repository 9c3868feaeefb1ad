using System;
using System.Collections.Generic;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine.Jobs;

namespace Hitpair
{
    /// <summary>
    /// The shapes that a <see cref="HitpairSeparation"/> may push, and the transforms that then move.
    /// </summary>
    internal sealed class Crowd : IDisposable
    {
        private const int InitialRoom = 64;

        private readonly List<HitpairSeparation> _separations = new List<HitpairSeparation>();
        /// <summary>For each member: its owner's transform, or else its own.</summary>
        private readonly TransformTable _table = new TransformTable();
        private BodyId[] _ids = new BodyId[InitialRoom];
        private float[] _weights = new float[InitialRoom];
        /// <summary>For each member, its owner's listeners if it has an owner.</summary>
        private ObjectListeners[] _owners = new ObjectListeners[InitialRoom];
        private Float3[] _moves;
        /// <summary>The layers of all separations together.</summary>
        private int _layers;
        private long _round;

        public int TransformCount => _table.CountWithParked;

        public void Add(HitpairSeparation separation) => _separations.Add(separation);

        public void Remove(HitpairSeparation separation) => _separations.Remove(separation);

        /// <summary>Follows the separations' layers. If those have changed, every shape must be reconsidered.</summary>
        public bool UpdateLayers()
        {
            int before = _layers;
            _layers = 0;
            foreach (var separation in _separations) _layers |= separation.layers;
            return _layers != before;
        }

        /// <summary>Takes in, updates or drops a shape that the world has.</summary>
        public void Reconsider(Registration member)
        {
            var shape = member.Shape;
            if ((_layers & 1 << shape.KnownLayer) == 0 || shape.motion == ShapeMotion.Static || !shape.CheckMovable())
            {
                Remove(member);
                return;
            }
            int row = _table.RowOf(member.InCrowd);
            if (row < 0)
            {
                if (_table.Count == _ids.Length) Grow();
                var moved = shape.KnownOwner ? shape.KnownOwner.transform : shape.KnownTransform;
                row = _table.Add(ref member.InCrowd, moved);
            }
            (_ids[row], _weights[row]) = (member.Id, shape.weight);
            _owners[row] = (ObjectListeners)member.OwnersListeners;
        }

        public void Remove(Registration member)
        {
            int row = _table.Remove(member.InCrowd), last = _table.Count;
            if (row < 0) return;
            (_ids[row], _weights[row], _owners[row]) = (_ids[last], _weights[last], _owners[last]);
            _owners[last] = null;
        }

        public unsafe void Separate(BodyRegistry<HitpairShape> registry)
        {
            _table.Trim();
            foreach (var separation in _separations)
            {
                if (_table.Count == 0 || !separation.TryGetSettings(out var settings)) continue;
                // A shape that a handler has just disabled must not push, nor a new one from where it was spawned.
                registry.HideLeavers();
                registry.PlaceNewcomers();
                settings.Weights = Column.Of(_weights).Take(_table.Count);
                fixed (int* rows = _table.Rows)
                fixed (Float3* moves = Growth.Ensure(ref _moves, _table.Count))
                {
                    var ids = Column.Of(_ids).Take(_table.Count);
                    registry.World.Separate(ids, Column.FromPointer(moves, _table.Count), settings);
                    if (!KeepOneMoveForEachOwner(moves)) continue;
                    new MoveJob { Rows = rows, Moves = moves }.Schedule(_table.Transforms).Complete();
                }
            }
        }

        public void Dispose() => _table.Dispose();

        /// <summary>The shapes of an owner share a move and a transform. Returns whether there is any move.</summary>
        private unsafe bool KeepOneMoveForEachOwner(Float3* moves)
        {
            var (owners, anyMoved) = (_owners, false);
            _round++;
            for (int i = 0, count = _table.Count; i < count; i++)
            {
                if (moves[i].X == 0 && moves[i].Y == 0 && moves[i].Z == 0) continue;
                anyMoved = true;
                if (owners[i] == null) continue;
                if (owners[i].MovedInRound == _round) moves[i] = default;
                owners[i].MovedInRound = _round;
            }
            return anyMoved;
        }

        private void Grow()
        {
            int room = Growth.For(_ids.Length);
            Array.Resize(ref _ids, room);
            Array.Resize(ref _weights, room);
            Array.Resize(ref _owners, room);
        }

#if HITPAIR_BURST
        [Unity.Burst.BurstCompile]
#endif
        private unsafe struct MoveJob : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public int* Rows;
            [NativeDisableUnsafePtrRestriction] public Float3* Moves;

            public void Execute(int index, TransformAccess transform)
            {
                if (Rows[index] < 0) return;
                var move = Moves + Rows[index];
                if ((move->X == 0 && move->Y == 0 && move->Z == 0) || !transform.isValid) return;
                var position = transform.position;
                position.x += move->X;
                position.y += move->Y;
                position.z += move->Z;
                transform.position = position;
            }
        }
    }
}
