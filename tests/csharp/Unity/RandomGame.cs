using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;
using Random = System.Random;

namespace Hitpair.Tests
{
    /// <summary>
    /// A seeded game of ordinary colliders and OnTrigger scripts, which knows nothing of Hitpair. Unity promises no
    /// order within a step, so what its handlers do depends only on the messages and not on their order.
    /// </summary>
    internal abstract class RandomGame
    {
        /// <summary>Only the last layer gets solids. Triggers are on all of them.</summary>
        public static readonly int[] Layers = { 8, 9, 31 };

        protected readonly List<GameObject> Objects = new List<GameObject>();
        protected Random Dice;

        private readonly List<string> _heard = new List<string>();
        private readonly int _seed;
        private int _names, _entersDue;

        protected RandomGame(int seed) => (_seed, Dice) = (seed, new Random(seed));

        /// <summary>The one that is being played, since a cloned script has no way to it.</summary>
        public static RandomGame Current { get; private set; }

        /// <summary>Returns the sorted messages of each step.</summary>
        public List<string[]> Play(int steps)
        {
            Current = this;
            for (int i = 0; i < 30; i++) Spawn();
            var log = new List<string[]>();
            for (int step = 0; step < steps; step++)
            {
                Objects.RemoveAll(it => !it);
                foreach (var it in Objects) it.transform.position = 0.97f * it.transform.position + Point(0.3f);
                for (int i = 0; i < 4; i++) Change(mayDisable: true);
                // Once and last, since the takeover sees a collider's switch only when the step begins.
                if (Dice.Next(3) == 0) ToggleEnabled(Any());
                // The stand-in, unlike Unity, would carry the bodies below a teleported one along.
                if (Any() is var leaf && leaf.transform.childCount == 0) MoveBody(leaf);
                (Dice, _entersDue) = (new Random(_seed * 1000 + step), 3);
                Headless.Frame();
                log.Add(_heard.OrderBy(it => it, StringComparer.Ordinal).ToArray());
                _heard.Clear();
            }
            return log;
        }

        /// <summary>The first few Enters of a step each change the game, whichever they are.</summary>
        public void Hear(Component script, string message, Component other)
        {
            _heard.Add($"{script.name} {message} {other.name}");
            if (message == "Enter" && _entersDue-- > 0) Change(mayDisable: false);
        }

        protected float Between(float low, float high) => low + (high - low) * (float)Dice.NextDouble();

        protected abstract Vector3 Point(float reach);

        protected abstract Quaternion Turn();

        protected abstract void AddCollider(GameObject target);

        protected abstract void AddBody(GameObject target);

        protected abstract void Resize(GameObject target);

        protected abstract void SetTrigger(GameObject target, bool isTrigger);

        protected abstract void ToggleEnabled(GameObject target);

        protected abstract void ToggleIgnoring(GameObject one, GameObject other);

        protected abstract void Exclude(GameObject target, int layers, int priority);

        protected abstract void MoveBody(GameObject target);

        private GameObject Any() => Objects[Dice.Next(Objects.Count)];

        private int AnyLayer() => Layers[Dice.Next(Layers.Length)];

        private void Spawn()
        {
            var made = new GameObject($"{_names++}") { layer = AnyLayer() };
            made.transform.SetPositionAndRotation(Point(3), Turn());
            if (Dice.Next(3) > 0) AddBody(made);
            AddCollider(made);
            Resize(made);
            SetTrigger(made, made.layer != 31 || Dice.Next(2) == 0);
            if (Dice.Next(3) > 0) made.AddComponent<RandomGameScript>();
            Objects.Add(made);
        }

        /// <param name="mayDisable">False in handlers, where it would cut off messages according to their
        /// order.</param>
        private void Change(bool mayDisable)
        {
            GameObject it = Any(), other = Any();
            switch (Dice.Next(mayDisable ? 15 : 12))
            {
                case 0: Spawn(); break;
                case 1 when it.transform.childCount == 0:
                    Objects.Add(Object.Instantiate(it));
                    Objects[Objects.Count - 1].name = $"{_names++}";
                    break;
                case 2: Resize(it); break;
                case 3: it.transform.localScale = Vector3.one * Between(0.5f, 1.5f); break;
                case 4: it.transform.rotation = Turn(); break;
                case 5 when !other.transform.IsChildOf(it.transform) && (mayDisable || AreActive(it, other)):
                    it.transform.SetParent(Dice.Next(3) == 0 ? null : other.transform);
                    break;
                case 6:
                    it.layer = AnyLayer();
                    if (it.layer != 31) SetTrigger(it, true);
                    break;
                case 7 when it.layer == 31: SetTrigger(it, Dice.Next(2) == 0); break;
                case 8 when it != other && AreActive(it, other): ToggleIgnoring(it, other); break;
                case 9: Exclude(it, Dice.Next(2) << AnyLayer(), Dice.Next(3)); break;
                case 10: it.transform.position = Point(3); break;
                case 11: Object.Destroy(it); break;
                case 12: it.SetActive(!it.activeSelf); break;
                case 13:
                    it.SetActive(false);
                    it.SetActive(true);
                    break;
                case 14 when !it.GetComponent<RandomGameScript>(): it.AddComponent<RandomGameScript>(); break;
            }
        }

        private static bool AreActive(GameObject one, GameObject other) =>
            one.activeInHierarchy && other.activeInHierarchy;
    }

    internal sealed class RandomGameScript : MonoBehaviour
    {
        private void OnTriggerEnter(Collider other) => RandomGame.Current.Hear(this, "Enter", other);

        private void OnTriggerStay(Collider other) => RandomGame.Current.Hear(this, "Stay", other);

        private void OnTriggerExit(Collider other) => RandomGame.Current.Hear(this, "Exit", other);

        private void OnTriggerEnter2D(Collider2D other) => RandomGame.Current.Hear(this, "Enter", other);

        private void OnTriggerStay2D(Collider2D other) => RandomGame.Current.Hear(this, "Stay", other);

        private void OnTriggerExit2D(Collider2D other) => RandomGame.Current.Hear(this, "Exit", other);
    }
}
