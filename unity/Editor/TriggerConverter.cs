using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Replaces trigger colliders with Hitpair's, as one step of undo, and says what is left to do by hand.
    /// </summary>
    internal static class TriggerConverter
    {
        private const string Title = "Convert Triggers to Hitpair", Menu = "Tools/Hitpair/Convert Selected Triggers";

        private static readonly string[] Moments = { "Enter", "Stay", "Exit" };

        [MenuItem(Menu, true)]
        private static bool CanConvert() => !Application.isPlaying && Selection.gameObjects.Length > 0;

        [MenuItem(Menu)]
        internal static void ConvertSelection()
        {
            var notes = new List<(string Text, UnityEngine.Object Context)>();
            var colliders = new List<Collider>();
            foreach (var selected in Selection.gameObjects)
            {
                var found = selected.GetComponentsInChildren<Collider>(true);
                if (!EditorUtility.IsPersistent(selected)) colliders.AddRange(found);
                else notes.Add(($"\"{selected.name}\" is a prefab asset. Open it, and convert it there.", selected));
            }
            var triggers = colliders.Distinct().Where(collider => collider.isTrigger).ToList();
            var solids = colliders.Distinct().Where(collider => !collider.isTrigger && !HasProxy(collider)).ToList();
            bool withProxies = solids.Any(HitpairColliderProxy.CanMirror) && EditorUtility.DisplayDialog(
                Title,
                $"Hitpair's triggers see a solid collider only if it has a proxy, and {solids.Count} in the " +
                "selection have none. The colliders themselves stay as they are.",
                "Add Proxies",
                "Skip");

            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName(Title);
            int group = Undo.GetCurrentGroup(), converted = 0, mirrored = 0;
            foreach (var collider in triggers.Concat(solids))
            {
                string name = $"The {collider.GetType().Name} of \"{collider.name}\"", obstacle = ObstacleTo(collider);
                if (obstacle != null) notes.Add(($"{name} was not converted: {obstacle}", collider));
                if (obstacle != null || !(collider.isTrigger || withProxies)) continue;
#if UNITY_2022_2_OR_NEWER
                var body = collider.attachedRigidbody;
                if (collider.includeLayers != 0 || (body && body.includeLayers != 0))
                {
                    notes.Add(($"{name} had Include Layers, which were not converted.", collider.gameObject));
                }
#endif
                converted += collider.isTrigger ? 1 : 0;
                mirrored += collider.isTrigger ? 0 : 1;
                if (collider.isTrigger) Replace(collider);
                else Add<HitpairColliderProxy>(collider, proxy => proxy.source = collider);
            }
            Undo.CollapseUndoOperations(group);

            notes.AddRange(CollidersOf2D());
            notes.AddRange(ScriptsWithTriggerMethods());
            foreach (var (text, context) in notes) Debug.LogWarning($"Hitpair: {text}", context);
            string rest = notes.Count == 0 ? "" : $" The console lists {notes.Count} things to see to by hand.";
            EditorUtility.DisplayDialog(
                Title, $"Converted {converted} triggers and added {mirrored} proxies.{rest}", "OK");
        }

        private static bool HasProxy(Collider collider) =>
            collider.GetComponents<HitpairColliderProxy>().Any(proxy => proxy.source == collider);

        private static string ObstacleTo(Collider collider)
        {
            if (!HitpairColliderProxy.CanMirror(collider) || (collider.isTrigger && collider is CharacterController))
            {
                return "Hitpair has only spheres, capsules and boxes.";
            }
            if (!collider.isTrigger) return null;
            var others = collider.GetComponents<Collider>().Where(other => other != collider).ToList();
            bool Needs(Type type) =>
                type != null && type.IsInstanceOfType(collider) && !others.Any(type.IsInstanceOfType);
            var dependent = collider.GetComponents<MonoBehaviour>().FirstOrDefault(script => script && script.GetType()
                .GetCustomAttributes<RequireComponent>(true).Any(
                    it => Needs(it.m_Type0) || Needs(it.m_Type1) || Needs(it.m_Type2)));
            return dependent ? $"{dependent.GetType().Name} requires it." : null;
        }

        private static void Replace(Collider collider)
        {
            switch (collider)
            {
                case SphereCollider sphere:
                    Add<HitpairSphereTrigger>(collider, it => (it.center, it.radius) = (sphere.center, sphere.radius));
                    break;
                case CapsuleCollider capsule:
                    Add<HitpairCapsuleTrigger>(collider, it => (it.center, it.radius, it.height, it.direction) =
                        (capsule.center, capsule.radius, capsule.height, capsule.direction));
                    break;
                case BoxCollider box:
                    Add<HitpairBoxTrigger>(collider, it => (it.center, it.size) = (box.center, box.size));
                    break;
            }
            Undo.DestroyObjectImmediate(collider);
        }

        private static void Add<T>(Collider collider, Action<T> copy) where T : HitpairShape
        {
            var shape = Undo.AddComponent<T>(collider.gameObject);
            Undo.RegisterCompleteObjectUndo(shape, Title);
            copy(shape);
            if (collider.gameObject.isStatic && !shape.attachedRigidbody) shape.motion = ShapeMotion.Static;
            if (collider.isTrigger) shape.enabled = collider.enabled;
#if UNITY_2022_2_OR_NEWER
            if (collider.isTrigger) shape.excludeLayers = HitpairColliderProxy.ExcludedBy(collider);
#endif
            EditorUtility.SetDirty(shape);
        }

        /// <summary>They are known by name, so that the package does not need the 2D physics module.</summary>
        private static IEnumerable<(string, UnityEngine.Object)> CollidersOf2D() =>
            from component in Selection.gameObjects.SelectMany(it => it.GetComponentsInChildren<Component>(true))
                .Distinct()
            where component && component.GetType().Name.EndsWith("Collider2D", StringComparison.Ordinal)
            select (
                $"The {component.GetType().Name} of \"{component.name}\" was not converted: add a Hitpair trigger by " +
                "hand, and set HitpairTriggers.Plane to XY.",
                (UnityEngine.Object)component);

        /// <summary>
        /// Both sides of an overlap are told, so any loaded script may have relied on a converted trigger.
        /// </summary>
        private static IEnumerable<(string, UnityEngine.Object)> ScriptsWithTriggerMethods() =>
            from script in Resources.FindObjectsOfTypeAll<MonoBehaviour>()
            group script by script.GetType() into scripts
            let methods = Moments.Where(when => HasMethod(scripts.Key, $"OnTrigger{when}")).ToList()
            where methods.Count > 0
            orderby scripts.Key.Name
            select (
                $"{scripts.Key.Name} still has OnTrigger{string.Join(" and OnTrigger", methods)}, which " +
                $"Hitpair does not call. Implement IHitpair{string.Join(" and IHitpair", methods)}.",
                (UnityEngine.Object)scripts.First());

        private static bool HasMethod(Type type, string name) =>
            type != typeof(MonoBehaviour) && (HasMethod(type.BaseType, name) || type
                .GetMethods(
                    BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
                .Any(method => method.Name == name));
    }
}
