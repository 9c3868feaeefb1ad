using System;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Jobs;

namespace Hitpair
{
    /// <summary>The shapes of one physics scene that a separation may push, and the objects that then move.</summary>
    internal sealed class Crowd : IDisposable
    {
        private const int InitialRoom = 64;

        private static long _round;

        public readonly PhysicsSpace Space;

        /// <summary>For each member, the transform that a push moves.</summary>
        private readonly TransformTable _table = new TransformTable();
        private readonly BodyPushes _bodies = new BodyPushes();
        private BodyId[] _ids = new BodyId[InitialRoom];
        private float[] _weights = new float[InitialRoom];
        private Member[] _members = new Member[InitialRoom];
        private Float3[] _moves;
        private int _waiting;

        public Crowd(PhysicsSpace space) => Space = space;

        public int TransformCount => _table.CountWithParked;

        /// <summary>Takes in or updates a shape that the world has.</summary>
        /// <param name="shape">The shape.</param>
        /// <param name="waits">It does not give way until a script has moved it.</param>
        /// <param name="wasPlaced">It was put where it is, as a new object is, which does not count as moving.</param>
        public void Set(Registration shape, bool waits, bool wasPlaced)
        {
            // A shape on a CharacterController has no owner, but the character is what moves.
            var moved = shape.Owner ? shape.Owner.transform : shape.Body.Exists ? shape.BodyTransform : shape.Transform;
            if (!ReferenceEquals(shape.CrowdEntry?.Transform, moved)) Remove(shape);
            int row = _table.RowOf(shape.CrowdEntry);
            if (row < 0)
            {
                if (_table.Count == _ids.Length) Grow();
                row = _table.Add(ref shape.CrowdEntry, moved);
            }
            ref var member = ref _members[row];
            waits &= !shape.HasWalked;
            if (waits && (wasPlaced || !member.Waits)) member.Start = moved.position;
            _waiting += (waits ? 1 : 0) - (member.Waits ? 1 : 0);
            (member.Shape, member.Waits, member.Owners) = (shape, waits, shape.Owners);
            member.Body = ReferenceEquals(moved, shape.BodyTransform) ? shape.Body : BodyOn(moved, shape);
            member.IsInterpolated = member.Body.IsInterpolated;
            member.Physics = member.Body.Exists ? member.Body.Physics : shape.Physics;
            (_ids[row], _weights[row]) = (shape.Id, waits ? float.PositiveInfinity : shape.Shape.weight);
        }

        public void Remove(Registration shape)
        {
            int row = _table.Remove(shape.CrowdEntry), last = _table.Count;
            if (row < 0) return;
            if (_members[row].Waits) _waiting--;
            (_ids[row], _weights[row], _members[row]) = (_ids[last], _weights[last], _members[last]);
            _members[last] = default;
        }

        public void Trim() => _table.Trim();

        public void ShiftOrigin(Vector3 newOrigin)
        {
            for (int row = 0; row < _table.Count; row++) _members[row].Start -= newOrigin;
        }

        public unsafe void Separate(Separation settings)
        {
            int count = _table.Count;
            if (count == 0) return;
            if (_waiting > 0) NoteWalkers();
            settings.Weights = Column.Of(_weights).Take(count);
            fixed (int* rows = _table.Rows)
            fixed (Float3* moves = Growth.Ensure(ref _moves, count))
            {
                Space.World.Separate(Column.Of(_ids).Take(count), Column.FromPointer(moves, count), settings);
                var job = new MoveJob { Rows = rows, Moves = moves };
                if (TakeMovesOfBodies(moves)) job.Schedule(_table.Transforms).Complete();
            }
            _bodies.Finish();
        }

        public void Dispose() => _table.Dispose();

        /// <summary>The body on an owner that the user has named, which need not be the shape's own.</summary>
        private static PhysicsBody BodyOn(Transform owner, Registration shape)
        {
            var body = shape.Owner ? Surroundings.FindBody(shape.Owner, PhysicsKind.None, true) : default;
            return body.Exists && ReferenceEquals(body.Component.transform, owner) ? body : default;
        }

        private void NoteWalkers()
        {
            for (int row = 0; row < _table.Count; row++)
            {
                ref var member = ref _members[row];
                if (!member.Waits) continue;
                // Far from the origin, a shift of it rounds positions.
                float rounding = 1e-4f + 1e-6f * member.Start.magnitude;
                if (Vector3.Distance(member.Shape.CrowdEntry.Transform.position, member.Start) <= rounding) continue;
                (member.Waits, member.Shape.HasWalked, _weights[row]) = (false, true, member.Shape.Shape.weight);
                _waiting--;
            }
        }

        /// <summary>
        /// Leaves one move for each owner, since its shapes share one, and carries out those of Unity's bodies. Returns
        /// whether any is left for the job.
        /// </summary>
        private unsafe bool TakeMovesOfBodies(Float3* moves)
        {
            var (members, anyLeft) = (_members, false);
            _round++;
            for (int i = 0, count = _table.Count; i < count; i++)
            {
                if (moves[i].X == 0 && moves[i].Y == 0 && moves[i].Z == 0) continue;
                ref var member = ref members[i];
                bool isRepeat = member.Owners?.MovedInRound == _round;
                if (member.Owners != null) member.Owners.MovedInRound = _round;
                if (!isRepeat && member.Physics != PhysicsKind.None) _bodies.Note(member.Physics);
                bool isDone = isRepeat || (member.Body.Exists
                    && BodyPushes.TryPush(member.Body, member.IsInterpolated, moves[i].ToVector3()));
                if (isDone) moves[i] = default;
                anyLeft |= !isDone;
            }
            return anyLeft;
        }

        private void Grow()
        {
            int room = Growth.For(_ids.Length);
            Array.Resize(ref _ids, room);
            Array.Resize(ref _weights, room);
            Array.Resize(ref _members, room);
        }

        private struct Member
        {
            /// <summary>Its owner's listeners, which stand for that owner. Null without one.</summary>
            public ListenerSet Owners;
            /// <summary>The body on the object that moves, if it has one.</summary>
            public PhysicsBody Body;
            /// <summary>The engine that must learn of a push, if any.</summary>
            public PhysicsKind Physics;
            public bool IsInterpolated, Waits;
            public Registration Shape;
            /// <summary>Where it was when it began to wait.</summary>
            public Vector3 Start;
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
