using System;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Hitpair
{
    /// <summary>Why a pair of layers must stay with Unity.</summary>
    internal enum Obstacle { None, ScriptSimulation, OwnPhysicsScene, Solids, Effector, Trees, SwitchedByGame }

    /// <summary>
    /// Which pairs of layers the takeover serves. It silences Unity for those by switching them off in the layer
    /// collision matrix, and switches one on again before any physics step in which that could change something else.
    /// </summary>
    internal sealed class ServedLayers
    {
        /// <summary>The pairs that the user has chosen.</summary>
        public readonly LayerPairs Wanted = new LayerPairs();
        /// <summary>The pairs that are looked at, and that meet in the matrix as the game knows it.</summary>
        public readonly LayerPairs Open = new LayerPairs();
        /// <summary>The pairs that are served, and so are off in the matrix.</summary>
        public readonly LayerPairs Silenced = new LayerPairs();

        private readonly LayerPairs _switchedByGame = new LayerPairs();
        private readonly PhysicsEngine _engine;
        /// <summary>For each pair, a bit for each obstacle that has been logged.</summary>
        private readonly byte[,] _logged = new byte[LayerPairs.Count, LayerPairs.Count];
        private Obstacle _global;
        private string _sceneName;
        private Component _terrain;
        private int _treeLayers;

        public ServedLayers(PhysicsEngine engine) => _engine = engine;

        /// <summary>
        /// It is raised just before a pair is switched off and just after one is switched on, with the new set, so that
        /// the editor can undo them after a crash.
        /// </summary>
        public static event Action<PhysicsEngine, LayerPairs> SilencedChanged;

        /// <summary>The start-up check's scene, which holds nothing of the game's.</summary>
        public Scene ScratchScene { get; set; }

        /// <summary>Whether something keeps every pair with Unity, as of <see cref="Survey"/>.</summary>
        public bool IsBlocked => _global != Obstacle.None;

        public static string Name(int layer) =>
            LayerMask.LayerToName(layer) is string name && name.Length > 0 ? $"\"{name}\"" : $"{layer}";

        /// <summary>Sets <see cref="Open"/> from some pairs, and looks for what concerns all layers.</summary>
        public void Survey(LayerPairs pairs)
        {
            Array.Clear(Open.Masks, 0, LayerPairs.Count);
            foreach (var (first, second) in pairs)
            {
                bool meet = _engine.LayersMeet(first, second);
                if (meet && Silenced[first, second])
                {
                    _switchedByGame[first, second] = true;
                    Silence(first, second, false);
                }
                Open[first, second] = meet || Silenced[first, second];
            }
            _treeLayers = _engine.FindTreeLayers(out _terrain);
            _global = _engine.Timing == PhysicsTiming.Script ? Obstacle.ScriptSimulation : Obstacle.None;
            for (int i = 0, count = SceneManager.sceneCount; i < count && !IsBlocked; i++)
            {
                var scene = SceneManager.GetSceneAt(i);
                if (scene == ScratchScene || !_engine.HasOwnPhysics(scene)) continue;
                _global = Obstacle.OwnPhysicsScene;
                _sceneName ??= scene.name;
            }
            if (!IsBlocked) _sceneName = null;
        }

        /// <summary>Silences each open pair that has no obstacle, and hands every other back.</summary>
        public void Apply(ColliderTracker colliders)
        {
            foreach (var (first, second) in Silenced)
            {
                if (!Open[first, second]) Silence(first, second, false);
            }
            foreach (var (first, second) in Open)
            {
                var obstacle = ObstacleTo(first, second, colliders);
                Silence(first, second, obstacle == Obstacle.None);
                if (obstacle == Obstacle.None || (_logged[first, second] & 1 << (int)obstacle) != 0) continue;
                _logged[first, second] |= (byte)(1 << (int)obstacle);
                var (text, culprit) = Explain(obstacle, first, second, colliders);
                Debug.LogWarning(
                    $"Hitpair leaves the {_engine.Name} layers {Name(first)} and {Name(second)} to Unity: {text}",
                        culprit);
            }
        }

        public void HandAllBack()
        {
            foreach (var (first, second) in Silenced) Silence(first, second, false);
        }

        public void Silence(int first, int second, bool silence)
        {
            if (Silenced[first, second] == silence) return;
            Silenced[first, second] = silence;
            if (silence) SilencedChanged?.Invoke(_engine, Silenced);
            _engine.SetLayersMeet(first, second, !silence);
            if (!silence) SilencedChanged?.Invoke(_engine, Silenced);
        }

        public Obstacle ObstacleTo(int first, int second, ColliderTracker colliders) =>
            IsBlocked ? _global
            : _switchedByGame[first, second] ? Obstacle.SwitchedByGame
            : ((_treeLayers >> first | _treeLayers >> second) & 1) != 0 ? Obstacle.Trees
            : colliders.Solids[first] is object && colliders.Solids[second] is object ? Obstacle.Solids
            : (colliders.Effectors[first] ?? colliders.Effectors[second]) is object ? Obstacle.Effector
            : Obstacle.None;

        /// <summary>A sentence on an obstacle, and the object to show for it, if any.</summary>
        public (string Text, Object Culprit) Explain(Obstacle obstacle, int first, int second,
            ColliderTracker colliders)
        {
            static string Quoted(Object it) => it ? $"\"{it.name}\"" : "an object";
            var (one, other) = (colliders.Solids[first], colliders.Solids[second]);
            var effector = colliders.Effectors[first] ?? colliders.Effectors[second];
            return obstacle switch
            {
                Obstacle.ScriptSimulation =>
                    ("physics is simulated by a script, which gives no moment to step in.", null),
                Obstacle.OwnPhysicsScene =>
                    ($"the scene \"{_sceneName}\" has physics of its own, which uses the same layer matrix.", null),
                Obstacle.Solids => ($"solid colliders would pass through each other, such as {Quoted(one)}" +
                    $"{(first == second ? "" : $" and {Quoted(other)}")}. Give the triggers a layer of their own.",
                        one),
                Obstacle.Effector => ($"the trigger of {Quoted(effector)} is used by an effector.", effector),
                Obstacle.Trees => ($"the terrain {Quoted(_terrain)} has trees, which may have colliders.", _terrain),
                _ => ("the game switches this pair in the layer matrix, which Hitpair cannot follow.", (Object)null),
            };
        }
    }
}
