using System;
using System.Collections.Generic;
using Object = UnityEngine.Object;

namespace Hitpair.Editor
{
    /// <summary>Counts a shadow's trigger pairs by their layers, and notes what would keep those with Unity.</summary>
    internal sealed class LayerTraffic
    {
        public readonly List<Row> Rows = new List<Row>();

        private readonly Row[] _byLayers = new Row[LayerPairs.Count * LayerPairs.Count];
        private readonly Takeover _real, _shadow;
        private long _steps;

        public LayerTraffic(Takeover real, Takeover shadow) => (_real, _shadow) = (real, shadow);

        /// <summary>Follows each search of the shadow.</summary>
        public void CountStep()
        {
            _steps++;
            var table = _shadow.Pairs.Table;
            for (int place = 0; place < table.Count; place++)
            {
                ref var pair = ref table.Entries[place].Value;
                if (pair.IsInside) RowOf(pair.A.Layer, pair.B.Layer).Pairs++;
            }
            foreach (var row in Rows)
            {
                row.PairsPerStep = (double)row.Pairs / _steps;
                if (row.Obstacle == null) FindObstacle(row);
            }
        }

        private Row RowOf(int one, int other)
        {
            var (first, second) = (Math.Min(one, other), Math.Max(one, other));
            ref var row = ref _byLayers[first * LayerPairs.Count + second];
            if (row == null) Rows.Add(row = new Row { Takeover = _real, First = first, Second = second });
            return row;
        }

        private void FindObstacle(Row row)
        {
            var colliders = _shadow.Colliders;
            var obstacle = _shadow.Layers.ObstacleTo(row.First, row.Second, colliders);
            // Only a takeover that has switched a pair off can notice the game switching it on.
            if (_real.Layers.ObstacleTo(row.First, row.Second, colliders) == Obstacle.SwitchedByGame)
            {
                obstacle = Obstacle.SwitchedByGame;
            }
            if (obstacle == Obstacle.None) return;
            (row.Obstacle, row.Culprit) = _shadow.Layers.Explain(obstacle, row.First, row.Second, colliders);
        }

        internal sealed class Row
        {
            /// <summary>The takeover that would serve these layers.</summary>
            public Takeover Takeover;
            public int First, Second;
            /// <summary>The pairs that were inside, summed over all steps.</summary>
            public long Pairs;
            public double PairsPerStep;
            /// <summary>The first that there was in any step, or null. Objects come and go, so it is kept.</summary>
            public string Obstacle;
            public Object Culprit;
        }
    }
}
