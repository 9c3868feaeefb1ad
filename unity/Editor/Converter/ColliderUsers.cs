using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hitpair.Editor
{
    /// <summary>Tells that something uses a collider. <paramref name="how"/> reads on from the user's name.</summary>
    internal delegate void UseFound(Component collider, Object user, string how);

    /// <summary>
    /// Finds the colliders that an object uses, and would miss if they were destroyed. Where it cannot be sure, it
    /// takes a collider as used.
    /// </summary>
    internal sealed class ColliderUsers
    {
        private readonly UseFound _found;
        private readonly AnimatedColliders _animated;
        private readonly Dictionary<Type, List<ColliderLookup>> _lookups = new Dictionary<Type, List<ColliderLookup>>();
        private readonly HashSet<Object> _searchedData = new HashSet<Object>();

        public ColliderUsers(UseFound found) => (_found, _animated) = (found, new AnimatedColliders(found));

        public void Search(Component user)
        {
            if (user is HitpairColliderProxy proxy) _found(Colliders.MirroredBy(proxy), user, "mirrors it");
            // Hitpair's other scripts look for solid colliders only.
            if (user is MonoBehaviour && user.GetType().Assembly != typeof(HitpairShape).Assembly) SearchCode(user);
#if HITPAIR_PHYSICS_2D
            if (user is Effector2D)
            {
                foreach (var collider in user.GetComponents<Collider2D>().Where(it => it.usedByEffector))
                {
                    _found(collider, user, "acts through it");
                }
            }
            if (user is BoxCollider2D box && box.autoTiling && user.TryGetComponent(out SpriteRenderer sprite))
            {
                _found(box, sprite, "sets its size by Auto Tiling");
            }
#endif
            var referred = SearchFields(user);
            _animated.Search(user, referred);
            // A ScriptableObject that is not an asset is saved with the scene, and can refer to the scene's objects.
            for (int i = 0; i < referred.Count; i++)
            {
                if (!(referred[i] is ScriptableObject data) || EditorUtility.IsPersistent(data)) continue;
                if (_searchedData.Add(data)) referred.AddRange(SearchFields(data));
            }
        }

        public void Search(ScriptableObject asset) => SearchFields(asset);

        /// <summary>Returns whatever else the fields refer to.</summary>
        private List<Object> SearchFields(Object user)
        {
            var others = new List<Object>();
            foreach (var (target, property) in SerializedReferences.Of(user))
            {
                if (Colliders.IsCollider(target)) _found((Component)target, user, Describe(property.propertyPath));
                else others.Add(target);
            }
            return others;
        }

        private static string Describe(string propertyPath)
        {
            int calls = propertyPath.IndexOf(".m_PersistentCalls.", StringComparison.Ordinal);
            return calls < 0
                ? $"refers to it in {propertyPath.Replace(".Array.data[", "[")}"
                : $"refers to it in the event {propertyPath.Substring(0, calls).Replace(".Array.data[", "[")}";
        }

        private void SearchCode(Component script)
        {
            var type = script.GetType();
            if (!_lookups.TryGetValue(type, out var lookups)) _lookups[type] = lookups = ColliderLookup.AllOf(type);
            foreach (var lookup in lookups)
            {
                foreach (var collider in lookup.Run(script)) _found(collider, script, lookup.How);
            }
        }
    }
}
