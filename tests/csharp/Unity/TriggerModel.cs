using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>What the manual says of sphere triggers on a line, by brute force.</summary>
    internal sealed class TriggerModel
    {
        public readonly List<Ball> Balls = new List<Ball>();
        public readonly List<Hearer> Hearers = new List<Hearer>();
        public readonly HashSet<(Ball, Ball)> Ignored = new HashSet<(Ball, Ball)>();
        /// <summary>The overlaps of the step under way or else the last one, each from both sides.</summary>
        public List<Meeting> Overlaps = new List<Meeting>(), EarlierOverlaps;
        /// <summary>Whether a handler has changed anything in this step.</summary>
        public bool WasMeddled;

        /// <summary>Ends a shape's life if it is off. Call it after anything that may have disabled one.</summary>
        public void NoteDisabled()
        {
            foreach (var ball in Balls.Where(it => !it.IsOn))
            {
                ball.Lives.ForEach(life => life.HasParted = true);
                ball.Lives.Clear();
                ball.Life = null;
                Ignored.RemoveWhere(pair => pair.Item1 == ball || pair.Item2 == ball);
            }
        }

        /// <summary>A query makes new shapes count. A new owner of an old one waits for the step.</summary>
        public void Flush() => Balls.ForEach(ball => ball.Flush());

        public void Step()
        {
            foreach (var hearer in Hearers) hearer.CheckParted();
            foreach (var ball in Balls.Where(it => it.IsOn))
            {
                ball.Flush(isStep: true);
                ball.Life.WasStepped = true;
            }
            var alive = Balls.Where(it => it.IsOn).ToList();
            EarlierOverlaps = Overlaps;
            Overlaps = (from a in alive from b in alive where Meet(a, b) select new Meeting(a.Life, b.Life)).ToList();
            WasMeddled = false;
            HitpairTriggers.Step();
            foreach (var hearer in Hearers) hearer.CheckStep();
            foreach (var ball in Balls.Where(it => it.IsOn && !WasMeddled))
            {
                Assert.AreEqual(Overlaps.Count(pair => pair.Self == ball.Life), ball.Shape.overlapCount);
            }
        }

        private bool Meet(Ball a, Ball b) =>
            a != b && Vector3.Distance(a.Shape.transform.position, b.Shape.transform.position) <= 1
            && (a.Life.Owner is null || a.Life.Owner != b.Life.Owner)
            && (a.Shape.motion != ShapeMotion.Static || b.Shape.motion != ShapeMotion.Static)
            && (a.Shape.excludeLayers & 1 << b.Shape.gameObject.layer) == 0
            && (b.Shape.excludeLayers & 1 << a.Shape.gameObject.layer) == 0
            && !Ignored.Contains((a, b)) && !Ignored.Contains((b, a));

        public sealed class Ball
        {
            public HitpairShape Shape;
            public Life Life;
            /// <summary>Its lives since it was last enabled.</summary>
            public readonly List<Life> Lives = new List<Life>();

            public bool IsOn => Shape && Shape.enabled && Shape.gameObject.activeInHierarchy;

            public void Flush(bool isStep = false)
            {
                if (!IsOn || (!isStep && Life?.WasStepped == true)) return;
                var owner = Shape.gameObject.GetComponentInParent<Rigidbody>();
                if (Life != null && Life.Owner == owner && Life.OncePerOwner == Shape.oncePerOwner) return;
                Lives.Add(Life = new Life { Ball = this, Owner = owner, OncePerOwner = Shape.oncePerOwner });
            }
        }

        /// <summary>A shape from when it is enabled or gets an owner, until either changes.</summary>
        public sealed class Life
        {
            public Ball Ball;
            public Rigidbody Owner;
            public bool OncePerOwner, WasStepped;
            /// <summary>Its shape has been disabled, so its own side has heard all its Exits.</summary>
            public bool HasParted;

            public bool GoesOn => Ball.Life == this;
        }

        /// <summary>A listener of one shape or of one owner, which checks each call against the model.</summary>
        public sealed class Hearer
        {
            private readonly List<Entry> _inside = new List<Entry>();
            private readonly HashSet<object> _stayed = new HashSet<object>();
            private readonly TriggerModel _model;
            private readonly Component _subject;

            /// <summary>It has been added between two steps, so it joins the overlaps that have begun.</summary>
            public Hearer(TriggerModel model, Component subject)
            {
                (_model, _subject) = (model, subject);
                model.Hearers.Add(this);
                // It may or may not hear the Exit of one that has already ended.
                _inside.AddRange(Mine().Select(pair => new Entry(pair, pair.Other.Ball.Shape, !BothGoOn(pair))));
            }

            public int Calls { get; private set; }

            /// <summary>How many Exits it is still due.</summary>
            public int Due => _subject ? _inside.Count(it => !it.IsOptional) : 0;

            public void Enter(HitpairOverlap call)
            {
                var pair = Find(call);
                Assert.IsTrue(!_inside.Any(it => it.Key.Equals(Key(pair))), "a second Enter");
                _inside.Add(new Entry(pair, call.Other, false));
                CheckOverlaps(call.Self);
            }

            public void Stay(HitpairOverlap call)
            {
                var pair = Find(call);
                Assert.IsTrue(BothGoOn(pair) && _inside.Any(it => it.Key.Equals(Key(pair))), "a Stay out of turn");
                Assert.IsTrue(_stayed.Add(Key(pair)), "a second Stay");
            }

            public void Exit(HitpairOverlap call)
            {
                _model.NoteDisabled();
                bool HasEnded(object key) => !Mine().Any(pair => !pair.Self.HasParted && Key(pair).Equals(key));
                // Once per owner, an overlap may end and begin again in one step, unless its shapes only moved.
                bool MayRestart(object key) =>
                    key is Merged && (call.Reason != ExitReason.Separated || _model.WasMeddled)
                    && !Mine().Intersect(_model.EarlierOverlaps)
                        .Any(pair => !pair.Self.HasParted && Key(pair).Equals(key));
                // One pair of shapes can name several overlaps, so the surest match is taken.
                int place = -1, leastDoubt = int.MaxValue;
                for (int index = 0; index < _inside.Count; index++)
                {
                    var it = _inside[index];
                    if (!ReferenceEquals(it.Self.Ball.Shape, call.Self)) continue;
                    if (!ReferenceEquals(it.Other, call.Other) || !(HasEnded(it.Key) || MayRestart(it.Key))) continue;
                    int doubt = (HasEnded(it.Key) ? 0 : 2) + (it.IsOptional ? 1 : 0);
                    if (doubt < leastDoubt) (place, leastDoubt) = (index, doubt);
                }
                Assert.IsTrue(place >= 0, "an Exit that is not due");
                _inside.RemoveAt(place);
                if (call.Self) CheckOverlaps(call.Self);
                Calls++;
            }

            /// <summary>An overlap that is merged with those of the owner's other shapes may go on.</summary>
            public void CheckParted()
            {
                bool IsOwed(Entry it) =>
                    !it.IsOptional && it.Self.HasParted && !(it.Key is Merged && _subject is Rigidbody);
                Assert.IsTrue(!_inside.Any(IsOwed), "an Exit that is left for the next life");
            }

            public void CheckStep()
            {
                CheckParted();
                if (_subject)
                {
                    Assert.IsTrue(Mine().Where(BothGoOn).All(pair => _stayed.Contains(Key(pair))), "a lost Stay");
                    var keys = new HashSet<object>(Mine().Select(Key));
                    Assert.IsTrue(
                        _inside.All(it => it.IsOptional || !it.Self.GoesOn || keys.Contains(it.Key)), "a lost Exit");
                }
                _stayed.Clear();
            }

            private sealed class Entry
            {
                public readonly object Key;
                public readonly Life Self;
                public readonly HitpairShape Other;
                public readonly bool IsOptional;

                public Entry(Meeting pair, HitpairShape other, bool isOptional) =>
                    (Key, Self, Other, IsOptional) = (Hearer.Key(pair), pair.Self, other, isOptional);
            }

            private static void CheckOverlaps(HitpairShape shape)
            {
                var others = new List<HitpairShape>();
                shape.GetOverlaps(others);
                Assert.AreEqual(others.Count, shape.overlapCount);
            }

            private static bool BothGoOn(Meeting pair) => pair.Self.GoesOn && pair.Other.GoesOn;

            private static object Key(Meeting pair) =>
                pair.Self.OncePerOwner ? new Merged((object)pair.Other.Owner ?? pair.Other) : (object)pair;

            private IEnumerable<Meeting> Mine() => _model.Overlaps.Where(
                pair => ReferenceEquals(pair.Self.Ball.Shape, _subject) || ReferenceEquals(pair.Self.Owner, _subject));

            private Meeting Find(HitpairOverlap call)
            {
                Calls++;
                Assert.IsTrue(_subject.gameObject.activeInHierarchy, "a call while inactive");
                return Mine().Single(pair => ReferenceEquals(pair.Self.Ball.Shape, call.Self)
                    && ReferenceEquals(pair.Other.Ball.Shape, call.Other));
            }
        }

        /// <summary>All overlaps with one owner, or with one shape that has none.</summary>
        private readonly struct Merged
        {
            public Merged(object party) => Party = party;

            public object Party { get; }
        }

        /// <summary>One side of an overlap.</summary>
        public sealed class Meeting
        {
            public readonly Life Self, Other;

            public Meeting(Life self, Life other) => (Self, Other) = (self, other);

            public override bool Equals(object obj) => obj is Meeting it && it.Self == Self && it.Other == Other;

            public override int GetHashCode() => Self.GetHashCode() ^ ~Other.GetHashCode();
        }
    }
}
