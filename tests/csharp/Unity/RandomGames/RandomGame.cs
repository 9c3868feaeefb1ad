using System;
using System.Collections.Generic;
using System.Linq;
using Hitpair.Editor;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;
using Random = System.Random;

namespace Hitpair.Tests
{
    /// <summary>
    /// A seeded game that is built of Unity's colliders, and played either so or after the converter has run. Unity
    /// promises no order within a step, so what its handlers do depends on the messages and not on their order.
    /// </summary>
    internal abstract class RandomGame
    {
        private static readonly int[] Layers = { 0, 9, 27, 31 };

        protected Random Dice;

        /// <summary>
        /// The objects that move and change, the static ones, and the inactive ones that are spawned.
        /// </summary>
        private readonly List<GameObject> _actors = new List<GameObject>(), _level = new List<GameObject>();
        private readonly List<GameObject> _prefabs = new List<GameObject>(), _bullets = new List<GameObject>();
        private readonly List<string> _heard = new List<string>();
        private readonly int _seed;
        private Scene _main, _apart;
        private int _names, _changesDue;

        protected RandomGame(int seed) => (_seed, Dice) = (seed, new Random(seed));

        /// <summary>The one that is being played, since a cloned script has no way to it.</summary>
        public static RandomGame Current { get; private set; }

        public bool IsConverted { get; private set; }

        protected abstract LocalPhysicsMode OwnPhysics { get; }

        /// <summary>Starts in edit mode. Returns the sorted Enters and Stays of each step.</summary>
        public List<string[]> Play(int steps, bool converts)
        {
            (Current, IsConverted) = (this, converts);
            Build();
            if (converts) Convert();
            Headless.EnterPlayMode();
            _main = SceneManager.GetActiveScene();
            _apart = SceneManager.CreateScene("Apart", new CreateSceneParameters(OwnPhysics));
            var log = new List<string[]>();
            for (int step = 0; step < steps; step++)
            {
                Dice = new Random(_seed * 1000 + step);
                _actors.RemoveAll(it => !it);
                Walk();
                for (int i = 0; i < 5; i++) Change(isInHandler: false);
                SwitchOneOfEach();
                Fire();
                Simulate(_apart);
                _changesDue = 3;
                Headless.Frame();
                log.Add(_heard.OrderBy(it => it, StringComparer.Ordinal).ToArray());
                _heard.Clear();
            }
            return log;
        }

        /// <summary>
        /// A bullet kills. Besides, the first few Enters of a step each change the game, whichever they are.
        /// </summary>
        public void HearEnter(GameObject self, GameObject other)
        {
            if (ConvertedGameTests.WasPooledInThisStep(other)) return;
            _heard.Add($"{self.name} Enter {other.name}");
            if (other.CompareTag("Bullet") && self.CompareTag("Enemy")) SetSimulated(self, _ => false);
            if (self.scene == _main && _changesDue-- > 0) Change(isInHandler: true);
        }

        public void HearStay(GameObject self, GameObject other) => _heard.Add($"{self.name} Stay {other.name}");

        public static void HearExit(GameObject self, GameObject other)
        {
            if (self.CompareTag("Bullet") && other && other.CompareTag("Arena")) self.SetActive(false);
        }

        protected float Between(float low, float high) => low + (high - low) * (float)Dice.NextDouble();

        protected abstract Vector3 Point(float reach);

        protected abstract Quaternion Turn();

        /// <summary>A round one of that radius or, for 0, one of any kind.</summary>
        protected abstract void AddCollider(GameObject target, bool isTrigger, float radius = 0);

        /// <summary>Without a velocity, it is a body of any kind.</summary>
        protected abstract void AddBody(GameObject target, Vector3? velocity = null);

        /// <summary>Null if it has none.</summary>
        protected abstract Component BodyOn(GameObject target);

        protected abstract void ChangeBody(Component body);

        protected abstract void SetSimulated(GameObject target, Func<bool, bool> change);

        protected abstract void Resize(GameObject target);

        /// <summary>
        /// For an object whose collider was solid at first, so that it is still there after converting.
        /// </summary>
        protected abstract void ToggleIsTrigger(GameObject target);

        protected abstract bool IsEnabled(GameObject target, bool toggles = false);

        protected abstract void IgnoreColliders(GameObject one, GameObject other, bool ignore);

        protected abstract void OverrideCollider(GameObject target, int include, int exclude, int priority);

        protected abstract void IgnoreLayers(int first, int second, bool ignore);

        protected abstract void Simulate(Scene scene);

        /// <summary>The trigger that has replaced its collider, or null.</summary>
        protected static HitpairShape TriggerOf(GameObject target) =>
            target.TryGetComponent(out HitpairShape shape) && !(shape is HitpairColliderProxy) ? shape : null;

        private static void Convert()
        {
            EditorUtility.Answers.Add("Add Proxies");
            Selection.gameObjects = SceneManager.GetActiveScene().GetRootGameObjects();
            TriggerConverter.ConvertSelection();
            Selection.gameObjects = Array.Empty<GameObject>();
            EditorUtility.Answers.Clear();
        }

        private T AnyOf<T>(IList<T> items) => items[Dice.Next(items.Count)];

        private GameObject Any() => AnyOf(Dice.Next(4) == 0 ? _level : _actors);

        private void Build()
        {
            // Far more shapes than a step checks in turn, so that no change is found by luck.
            for (int i = 0; i < 700; i++)
            {
                var bystander = new GameObject("bystander") { isStatic = i % 4 > 0 };
                bystander.transform.position = new Vector3(100 + 3 * i, 0, 0);
                AddCollider(bystander, i % 2 == 0, 0.5f);
            }
            for (int i = 0; i < 8; i++) _level.Add(Make(isStatic: true));
            for (int i = 0; i < 30; i++) Add(i < 8 ? _prefabs : _actors);
            _prefabs.ForEach(it => it.SetActive(false));

            var arena = new GameObject("arena") { tag = "Arena", layer = Layers[1] };
            AddCollider(arena, true, 2.5f);
            for (int i = 0; i < 6; i++)
            {
                _bullets.Add(new GameObject($"bullet {i}") { tag = "Bullet", layer = AnyOf(Layers) });
                AddCollider(_bullets[i], true, 0.2f);
                AddBody(_bullets[i], Point(1).normalized * 25);
                _bullets[i].AddComponent<RandomGameScript>();
                _bullets[i].SetActive(false);
            }
        }

        /// <summary>An object, which may have a child, or a child and a grandchild.</summary>
        private void Add(List<GameObject> roots)
        {
            var last = Make(isStatic: false);
            roots.Add(last);
            while (Dice.Next(3) == 0)
            {
                var child = Make(isStatic: false);
                child.transform.SetParent(last.transform, false);
                child.transform.localPosition = Point(0.8f);
                if (roots == _actors) roots.Add(child);
                last = child;
            }
        }

        private GameObject Make(bool isStatic)
        {
            var made = new GameObject($"{_names++}") { layer = AnyOf(Layers), isStatic = isStatic };
            made.transform.SetPositionAndRotation(Point(3), Turn());
            if (!isStatic && Dice.Next(3) > 0) AddBody(made);
            if (Dice.Next(4) == 0) made.tag = "Enemy";
            bool isTrigger = Dice.Next(3) > 0;
            AddCollider(made, isTrigger);
            if (!isTrigger) made.AddComponent<WasSolid>();
            Resize(made);
            if (Dice.Next(8) == 0) Override(made);
            if (Dice.Next(8) == 0) IsEnabled(made, toggles: true);
            if (Dice.Next(3) > 0) made.AddComponent<RandomGameScript>();
            return made;
        }

        private void Walk()
        {
            foreach (var it in _actors) it.transform.position = 0.97f * it.transform.position + Point(0.3f);
        }

        private void Fire()
        {
            var bullet = AnyOf(_bullets);
            if (bullet.activeSelf) return;
            bullet.transform.position = Point(1);
            bullet.SetActive(true);
        }

        /// <summary>Unity does not announce these, so one that is switched back before a step cannot be seen.</summary>
        private void SwitchOneOfEach()
        {
            if (Dice.Next(2) == 0) IsEnabled(Any(), toggles: true);
            if (Dice.Next(2) == 0) SetSimulated(AnyOf(_actors), isOn => !isOn || Dice.Next(2) == 0);
            if (Dice.Next(3) == 0) IgnoreLayers(AnyOf(Layers), AnyOf(Layers), Dice.Next(3) == 0);
            var root = AnyOf(_actors).transform.root.gameObject;
            if (Dice.Next(4) == 0) SceneManager.MoveGameObjectToScene(root, root.scene == _main ? _apart : _main);
        }

        /// <param name="isInHandler">It then disables nothing, which would cut off messages by their order.</param>
        private void Change(bool isInHandler)
        {
            GameObject it = AnyOf(_actors), other = AnyOf(_actors), any = Any();
            switch (Dice.Next(isInHandler ? 15 : 20))
            {
                case 0: Spawn(AnyOf(_prefabs)); break;
                case 1 when !isInHandler
                    || it.GetComponentsInChildren<Transform>(true).All(part => StaysOn(part.gameObject)):
                    Spawn(it);
                    break;
                case 2: Resize(it); break;
                case 3: it.transform.localScale = Vector3.one * Between(0.7f, 1.3f) + Point(0.3f) * Dice.Next(2); break;
                case 4: it.transform.rotation = Turn(); break;
                case 5 when !other.transform.IsChildOf(it.transform) && it.scene == other.scene
                    && (!isInHandler || (StaysOn(it) && StaysOn(other))):
                    it.transform.SetParent(Dice.Next(3) == 0 ? null : other.transform);
                    break;
                case 6: case 7: any.layer = AnyOf(Layers); break;
                case 8 when any.GetComponent<WasSolid>(): ToggleIsTrigger(any); break;
                case 9 when it != any && IsOn(it) && IsOn(any): Ignore(it, any, Dice.Next(4) > 0); break;
                case 10: Override(any); break;
                case 11 when _actors.Count > 25: Object.Destroy(it); break;
                case 12 when !BodyOn(it) && (!isInHandler || StaysOn(it)): AddBody(it); break;
                case 13 when BodyOn(it): Object.Destroy(BodyOn(it)); break;
                case 14 when BodyOn(it) && !isInHandler: ChangeBody(BodyOn(it)); break;
                case 15: any.SetActive(!any.activeSelf || Dice.Next(2) == 0); break;
                case 16 when any.activeSelf:
                    any.SetActive(false);
                    any.SetActive(true);
                    break;
                case 17 when !any.GetComponent<RandomGameScript>(): any.AddComponent<RandomGameScript>(); break;
                case 18 when TriggerMayBlink(any):
                    IsEnabled(any, toggles: true);
                    IsEnabled(any, toggles: true);
                    break;
                case 19: it.transform.position = Point(3); break;
            }
        }

        private static bool TriggerMayBlink(GameObject target) => !target.GetComponent<WasSolid>();

        /// <summary>Whether it is on, and no bullet can kill it in this step, before or after a change to it.</summary>
        private bool StaysOn(GameObject target) =>
            target.activeInHierarchy && target.transform.GetComponentsInParent<Transform>(true).All(
                it => !it.CompareTag("Enemy") && IsSimulated(it.gameObject));

        private bool IsSimulated(GameObject target)
        {
            bool isSimulated = true;
            SetSimulated(target, isOn => isSimulated = isOn);
            return isSimulated;
        }

        private bool IsOn(GameObject target) => target.activeInHierarchy && IsEnabled(target);

        private void Spawn(GameObject original)
        {
            if (_actors.Count > 45) return;
            var made = Object.Instantiate(original, Point(3), Turn());
            made.SetActive(true);
            foreach (var part in made.GetComponentsInChildren<Transform>(true))
            {
                part.name = $"{_names++}";
                _actors.Add(part.gameObject);
            }
        }

        private void Ignore(GameObject one, GameObject other, bool ignore)
        {
            var (first, second) = (one.GetComponent<HitpairShape>(), other.GetComponent<HitpairShape>());
            if (IsConverted) HitpairTriggers.IgnoreCollision(first, second, ignore);
            else IgnoreColliders(one, other, ignore);
        }

        private void Override(GameObject target)
        {
            var (include, exclude) = (Dice.Next(3) / 2 << AnyOf(Layers), Dice.Next(2) << AnyOf(Layers));
            int priority = Dice.Next(3) / 2;
            if (!(TriggerOf(target) is HitpairShape it)) OverrideCollider(target, include, exclude, priority);
            else (it.includeLayers, it.excludeLayers, it.layerOverridePriority) = (include, exclude, priority);
        }

        /// <summary>Marks an object whose collider gets a proxy, and is not replaced.</summary>
        private sealed class WasSolid : MonoBehaviour
        {
        }
    }

    /// <summary>
    /// A script before the conversion and after it. Only the half for the game's engine is listened to.
    /// </summary>
    internal sealed class RandomGameScript : MonoBehaviour, IHitpairEnter, IHitpairStay, IHitpairExit
    {
        private static RandomGame Converted => RandomGame.Current.IsConverted ? RandomGame.Current : null;

        private static RandomGame Original => RandomGame.Current.IsConverted ? null : RandomGame.Current;

        public void OnHitpairEnter(HitpairOverlap other) => Converted.HearEnter(gameObject, other.gameObject);

        public void OnHitpairStay(HitpairOverlap other) => Converted.HearStay(gameObject, other.gameObject);

        public void OnHitpairExit(HitpairOverlap other) => RandomGame.HearExit(gameObject, other.gameObject);

        private void OnTriggerEnter(Collider other) => Original?.HearEnter(gameObject, other.gameObject);

        private void OnTriggerStay(Collider other) => Original?.HearStay(gameObject, other.gameObject);

        private void OnTriggerExit(Collider other) => Exit(other);

        private void OnTriggerEnter2D(Collider2D other) => Original?.HearEnter(gameObject, other.gameObject);

        private void OnTriggerStay2D(Collider2D other) => Original?.HearStay(gameObject, other.gameObject);

        private void OnTriggerExit2D(Collider2D other) => Exit(other);

        private void Exit(Component other)
        {
            if (Original != null && other) RandomGame.HearExit(gameObject, other.gameObject);
        }
    }
}
