using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>The part of the Hitpair window that compares the takeover with Unity, and measures it.</summary>
    internal static class TakeoverPanel
    {
        private const int MostLayerPairs = 20;

        // They outlive the window, which Unity may close when it maximizes the Game view.
        private static Comparison _comparison;
        private static Measurement _measurement;

        public static void Draw()
        {
            if (Application.isPlaying) DrawButtons();
            else Note("In play mode, the takeover can be compared with Unity and measured here.");
            if (_measurement != null) Show(_measurement);
            if (_comparison == null) return;
            ShowTraffic(_comparison);
            Show(_comparison.Differences);
        }

        private static void Note(string text) => EditorGUILayout.HelpBox(text, MessageType.Info);

        private static void Warn(string text) => EditorGUILayout.HelpBox(text, MessageType.Warning);

        private static void ShowObject(Object shown)
        {
            if (shown) EditorGUILayout.ObjectField(shown, typeof(Object), true);
        }

        private static void DrawButtons()
        {
            EditorGUILayout.LabelField("Pairs served", $"{HitpairTakeover.PairCount}");
            if (_comparison?.IsRunning == true)
            {
                if (GUILayout.Button("Stop comparing")) _comparison.Stop();
                foreach (string problem in _comparison.Problems()) Warn(problem);
            }
            else if (_measurement?.IsRunning == true)
            {
                if (GUILayout.Button("Stop measuring")) _measurement.Stop();
            }
            else
            {
                bool compares = GUILayout.Button("Compare with Unity");
                bool measures = GUILayout.Button("Measure on and off");
                if (!(compares || measures) || !(TakeoverSession.Start() is TakeoverSession session)) return;
                if (compares) (_comparison, _measurement) = (new Comparison(session), null);
                else _measurement = new Measurement(session);
            }
        }

        private static void Show(Measurement measurement)
        {
            if (measurement.IsRunning)
            {
                EditorGUILayout.LabelField("Measuring", $"{measurement.FramesDone} of {Measurement.Frames} frames");
                Note("At each switch between Unity and Hitpair, pairs that are inside get an Exit and a new Enter.");
                return;
            }
            foreach (var (name, off, on) in measurement.Results())
            {
                EditorGUILayout.LabelField(name, $"{off:F3} ms off, {on:F3} ms on");
            }
            if (measurement.FramesDone < Measurement.Frames) Warn("The measurement was stopped early.");
            else if (!measurement.HasServed) Warn("No pair of layers was served, so both figures are Unity's.");
        }

        private static void ShowTraffic(Comparison comparison)
        {
            EditorGUILayout.LabelField("Busiest pairs of layers", EditorStyles.boldLabel);
            var rows = comparison.Rank();
            Note(rows.Count == 0 ? "No trigger has overlapped anything."
                : "A tick here lasts until play mode ends. To keep it, tick it in Project Settings > Hitpair.");
            foreach (var row in rows.Take(MostLayerPairs))
            {
                var takeover = row.Takeover;
                string label = $"{takeover.Engine.Name} {ServedLayers.Name(row.First)} and " +
                    $"{ServedLayers.Name(row.Second)}: {row.PairsPerStep:0.##} pairs a step, " +
                    (row.Obstacle == null ? "can be served" : "stays with Unity");
                bool wanted = takeover.Layers.Wanted[row.First, row.Second];
                bool ticked = wanted, isLive = TakeoverSession.Current?.All.Contains(takeover) == true;
                if (isLive) ticked = EditorGUILayout.ToggleLeft(label, wanted);
                else GUILayout.Label(label);
                if (ticked != wanted) takeover.Serve(row.First, row.Second, ticked);
                if (row.Obstacle == null) continue;
                Warn($"Hitpair would leave it to Unity: {row.Obstacle}");
                ShowObject(row.Culprit);
            }
        }

        private static void Show(DifferenceList differences)
        {
            EditorGUILayout.LabelField("Messages", EditorStyles.boldLabel);
            EditorGUILayout.LabelField("The same", $"{differences.Agreed}");
            EditorGUILayout.LabelField("Different", $"{differences.Count}");
            long unlisted = differences.Count;
            foreach (var row in differences.Rows)
            {
                Warn(row.Times == 1 ? row.Text : $"{row.Text} ({row.Times} times so far)");
                ShowObject(row.Receiver);
                unlisted -= row.Times;
            }
            if (unlisted > 0) Note($"{unlisted} more are not listed.");
        }
    }
}
