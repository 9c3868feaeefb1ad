using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>
    /// One physics scene, in 3D or 2D, as far as triggers go. A step reads the transforms, finds the trigger pairs by
    /// brute force, moves the bodies, and then sends the messages. It shares no code with Hitpair, so that tests can
    /// compare the two. It follows Unity's manual, and has not been compared with a running Unity.
    /// <para>Where the manual is silent, it makes these choices:</para>
    /// <list type="bullet">
    /// <item>Order. A step sends all Exits, then all Enters, then all Stays. The older collider hears first, and a
    /// collider's object before its body's. Bodies never sleep, so Stay never stops.</item>
    /// <item>Filters. A pair that a new layer or override forbids gets its Exit in the next step, and one that is still
    /// allowed goes on. Switching a pair of layers or of colliders restarts only that pair: off and on again gives Exit
    /// and Enter. A call that switches nothing does nothing. Excluding wins over including, and a collider with any
    /// override at all counts as one that has overrides.</item>
    /// <item>A collider that is disabled and enabled between two steps gets a new Enter. So does one that the step
    /// finds with another body or another <c>isTrigger</c>, and in 3D there is no Exit before it.</item>
    /// <item>Turning off <c>Rigidbody.detectCollisions</c> or <c>Rigidbody2D.simulated</c>, or moving to another
    /// physics scene, is like disabling the colliders. A CharacterController without <c>detectCollisions</c> is in no
    /// pair, but queries find it. It is a body of its own, and its skin does not count. A static Rigidbody2D sets off
    /// no static trigger.</item>
    /// <item>2D's Exit for a collider that is disabled comes inside the call that disables it.</item>
    /// <item>When a handler disables a collider, the Enters and Exits that the step has found still reach the objects
    /// that are active, but the Stays do not, and 2D's Exit comes after the other messages. A handler may not call
    /// <c>DestroyImmediate</c> or <c>Simulate</c>.</item>
    /// <item>Shapes that touch overlap, and have no contact offset. Concave meshes, terrains, edges and outlines have
    /// no inside. A concave mesh that is a trigger has no shape, and a wheel is a sphere.</item>
    /// </list>
    /// </summary>
    internal sealed class Simulation
    {
        public readonly bool Is2D;
        public readonly UnorderedList<Shape> Colliders = new UnorderedList<Shape>();
        public bool IsUnloaded;

        private static readonly Comparison<Shape> ByLeftEnd = (a, b) =>
            a.Geometry.Bounds.Min.X.CompareTo(b.Geometry.Bounds.Min.X);
        private static readonly Comparison<TriggerPair> ByAge = (x, y) =>
            x.A != y.A ? x.A.Collider.Id - y.A.Collider.Id : x.B.Collider.Id - y.B.Collider.Id;
        private static readonly Predicate<TriggerPair> HasEnded = pair => pair.HasEnded;

        /// <summary>In the order in which they began.</summary>
        private readonly List<TriggerPair> _pairs = new List<TriggerPair>();
        private readonly List<TriggerPair> _entered = new List<TriggerPair>(), _exited = new List<TriggerPair>();
        private readonly List<Shape> _candidates = new List<Shape>();
        private readonly List<BodyPose> _bodies = new List<BodyPose>();
        private Aabb[] _bounds = Array.Empty<Aabb>();
        private int _step, _switchesSeen;

        public Simulation(bool is2D) => Is2D = is2D;

        public bool SyncsByItself => Is2D ? Physics2D.AutoSync : Physics.AutoSync;

        private LayerMatrix Matrix => Is2D ? Physics2D.Matrix : Physics.Matrix;

        public void Step(float seconds)
        {
            if (TriggerMessages.AreUnderWay)
            {
                Headless.Errors.Add("Physics cannot be simulated from a physics callback.");
                return;
            }
            Sync(SyncsByItself);
            if (Application.Playing && !Headless.FindsPairsAfterMoving) FindPairs();
            MoveBodies(seconds);
            if (Application.Playing && Headless.FindsPairsAfterMoving)
            {
                Sync(SyncsByItself);
                FindPairs();
            }
            TriggerMessages.Send(_exited, _entered, _pairs);
            _exited.Clear();
            _entered.Clear();
        }

        /// <inheritdoc cref="BodyPose.Sync"/>
        public void Sync(bool isAsked = true)
        {
            foreach (var body in BodyPose.Active.Items)
            {
                if (body.Simulation == this) body.Sync(isAsked);
            }
            foreach (var shape in Colliders.Items) shape.Sync();
        }

        public void AutoSync()
        {
            if (SyncsByItself) Sync();
        }

        /// <summary>Ends the pairs of a collider that was disabled.</summary>
        public void Withdraw(Shape shape)
        {
            while (shape.Pairs.Count > 0)
            {
                var pair = shape.Pairs[0];
                pair.End();
                if (Is2D && Physics2D.CallbacksOnDisable) TriggerMessages.QueueExit(pair);
            }
            TriggerMessages.SendQueued();
        }

        /// <summary>Forgets all pairs, and tells nobody.</summary>
        public void EndSession()
        {
            foreach (var pair in _pairs) pair.End();
            _pairs.Clear();
            _candidates.Clear();
        }

        private void MoveBodies(float seconds)
        {
            bool anyMoves = false;
            foreach (var body in BodyPose.Active.Items)
            {
                if (body.Simulation != this) continue;
                body.Integrate(seconds);
                if (!body.HasNews && !body.HoldsTransform) continue;
                _bodies.Add(body);
                anyMoves |= body.HasNews || body.TransformHasMoved;
            }
            if (anyMoves) ShowBodies();
            _bodies.Clear();
        }

        private void ShowBodies()
        {
            _bodies.Sort(BodyPose.ParentsFirst);
            foreach (var body in _bodies)
            {
                if (body.HasNews || body.TransformHasMoved) body.Show();
            }
            foreach (var shape in Colliders.Items) shape.Sync();
        }

        private void FindPairs()
        {
            _step++;
            bool mayHavePairs = ReadColliders();
            foreach (var pair in _pairs)
            {
                pair.Restarts |= !Headless.KeepsPairsOfSwitchedLayers
                    && Matrix.WasSwitchedSince(_switchesSeen, pair.A.Layer, pair.B.Layer);
                if (pair.Restarts && !pair.HasEnded) Exit(pair);
            }
            _switchesSeen = Matrix.Switches;
            if (mayHavePairs) SweepAndPrune();
            foreach (var pair in _pairs)
            {
                if (pair.Step != _step && !pair.HasEnded) Exit(pair);
            }
            _pairs.RemoveAll(HasEnded);
            _entered.Sort(ByAge);
            foreach (var pair in _entered) _pairs.Add(pair);
        }

        /// <summary>Lists the candidates. Returns whether a trigger and a body are among them.</summary>
        private bool ReadColliders()
        {
            bool anyTrigger = false, anyBody = false;
            _candidates.Clear();
            foreach (var shape in Colliders.Items)
            {
                var body = shape.Body;
                bool wasTrigger = shape.IsTrigger, counts = shape.ReadSettings();
                if (!counts || wasTrigger != shape.IsTrigger || !ReferenceEquals(body, shape.Body))
                {
                    while (shape.Pairs.Count > 0)
                    {
                        if (Is2D) Exit(shape.Pairs[0]);
                        else shape.Pairs[0].End();
                    }
                }
                if (!counts) continue;
                _candidates.Add(shape);
                anyTrigger |= shape.IsTrigger;
                anyBody |= shape.CanMove;
            }
            return anyTrigger && anyBody;
        }

        /// <summary>Sorts along x, and tests each collider against those that begin before it ends.</summary>
        private void SweepAndPrune()
        {
            _candidates.Sort(ByLeftEnd);
            int count = _candidates.Count;
            if (_bounds.Length < count) _bounds = new Aabb[2 * count];
            var bounds = _bounds;
            for (int i = 0; i < count; i++) bounds[i] = _candidates[i].Geometry.Bounds;
            for (int i = 0; i < count; i++)
            {
                double right = bounds[i].Max.X, bottom = bounds[i].Min.Y, top = bounds[i].Max.Y;
                for (int j = i + 1; j < count && bounds[j].Min.X <= right; j++)
                {
                    if (bounds[j].Min.Y > top || bounds[j].Max.Y < bottom) continue;
                    if (bounds[i].Overlaps(bounds[j])) Test(_candidates[i], _candidates[j]);
                }
            }
        }

        private void Test(Shape a, Shape b)
        {
            if (!(a.IsTrigger || b.IsTrigger) || !(a.CanMove || b.CanMove) || ReferenceEquals(a.Body, b.Body)) return;
            if (a.Collider.Id > b.Collider.Id) (a, b) = (b, a);
            if (!Matrix.Allows(a, b) || a.Ignores(b) || !Geometry.Overlap(a.Geometry, b.Geometry)) return;
            var pair = a.PairWith(b);
            if (pair == null)
            {
                pair = new TriggerPair { A = a, B = b, BodyA = a.Body?.Object, BodyB = b.Body?.Object };
                a.Pairs.Add(pair);
                b.Pairs.Add(pair);
                _entered.Add(pair);
            }
            pair.Step = _step;
        }

        private void Exit(TriggerPair pair)
        {
            pair.End();
            _exited.Add(pair);
        }
    }
}
