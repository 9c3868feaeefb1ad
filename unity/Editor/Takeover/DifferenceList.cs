using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>The messages that only Unity or only Hitpair sent. One that differs again keeps its row.</summary>
    internal sealed class DifferenceList
    {
        public const int MostRows = 100;

        private readonly Dictionary<(TriggerMessage, bool), Row> _rows = new Dictionary<(TriggerMessage, bool), Row>();

        /// <summary>How many messages both sent.</summary>
        public long Agreed { get; set; }

        /// <summary>How many differed, whether or not they have a row.</summary>
        public long Count { get; private set; }

        public IEnumerable<Row> Rows => _rows.Values.OrderBy(row => row.Number);

        /// <param name="surplus">How many more times Unity sent it than Hitpair. It may be negative.</param>
        public void Add(TriggerMessage message, int surplus, bool is2D)
        {
            static string Quoted(Object it) => it ? $"\"{it.name}\"" : "a destroyed object";
            var (key, times) = ((message, surplus > 0), System.Math.Abs(surplus));
            Count += times;
            if (!_rows.TryGetValue(key, out var row))
            {
                if (_rows.Count == MostRows) return;
                string text = $"Frame {Time.frameCount}: only {(surplus > 0 ? "Unity" : "Hitpair")} sent " +
                    $"OnTrigger{message.Kind}{(is2D ? "2D" : "")} to {Quoted(message.Receiver)} " +
                    $"for {Quoted(message.Other)}";
                _rows[key] = row = new Row { Number = _rows.Count, Text = text, Receiver = message.Receiver };
            }
            row.Times += times;
        }

        internal sealed class Row
        {
            public int Number;
            public string Text;
            public GameObject Receiver;
            public long Times;
        }
    }
}
