using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// The place of an object or a component in a prefab. The asset, Prefab Mode and the contents that are loaded for
    /// editing are separate objects, and an address finds the same thing in each.
    /// </summary>
    internal sealed class PrefabAddress
    {
        // The steps down from the root. Names can repeat, so they only confirm what the indices find.
        private readonly List<(int Index, string Name)> _steps = new List<(int, string)>();
        private readonly Type _type;
        private readonly int _rank;

        /// <param name="root">The prefab's root, if that is not the top of the hierarchy.</param>
        public PrefabAddress(GameObject target, GameObject root = null)
        {
            for (var at = target.transform; at.parent && at.gameObject != root; at = at.parent)
            {
                _steps.Add((at.GetSiblingIndex(), at.name));
            }
            _steps.Reverse();
        }

        /// <param name="original">A component that is not a copy from another prefab.</param>
        public PrefabAddress(Component original, GameObject root = null) : this(original.gameObject, root)
        {
            _type = original.GetType();
            _rank = Originals(original.gameObject).IndexOf(original);
        }

        public GameObject FindObject(GameObject root)
        {
            if (!root) return null;
            var at = root.transform;
            foreach (var (index, name) in _steps)
            {
                if (index >= at.childCount || at.GetChild(index).name != name) return null;
                at = at.GetChild(index);
            }
            return at.gameObject;
        }

        public Component FindComponent(GameObject root)
        {
            var target = FindObject(root);
            return target ? Originals(target).ElementAtOrDefault(_rank) : null;
        }

        /// <summary>Copies are not counted, since they come and go as other prefabs are converted.</summary>
        private List<Component> Originals(GameObject target) => target.GetComponents<Component>()
            .Where(it => it && it.GetType() == _type && !Prefabs.SourceOf(it)).ToList();
    }
}
