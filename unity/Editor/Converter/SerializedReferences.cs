using System;
using System.Collections.Generic;
using UnityEditor;
using Object = UnityEngine.Object;

namespace Hitpair.Editor
{
    /// <summary>
    /// Lists what an object's saved data refers to, in fields, lists, nested classes and UnityEvents.
    /// </summary>
    internal static class SerializedReferences
    {
        /// <summary>Unity's own link from a copy to its source in a prefab.</summary>
        private const string SourceLink = "m_CorrespondingSourceObject";

        private static readonly SerializedPropertyType[] TypesWithReferences =
        {
            SerializedPropertyType.Generic, SerializedPropertyType.ObjectReference,
            SerializedPropertyType.ManagedReference, SerializedPropertyType.ExposedReference,
        };

        /// <summary>Each property is good only until the next one is asked for.</summary>
        public static IEnumerable<(Object Target, SerializedProperty Property)> Of(Object holder)
        {
            using var serialized = new SerializedObject(holder);
            var property = serialized.GetIterator();
            var entered = new HashSet<long>();
            // NextVisible would pass over the fields that are hidden in the inspector.
            for (bool enter = true; property.Next(enter); enter = CanHoldReferences(property, entered))
            {
                if (property.propertyType != SerializedPropertyType.ObjectReference) continue;
                var target = property.objectReferenceValue;
                if (target && property.name != SourceLink) yield return (target, property);
            }
        }

        private static bool CanHoldReferences(SerializedProperty property, HashSet<long> entered)
        {
            switch (property.propertyType)
            {
                case SerializedPropertyType.ManagedReference:
                    // Fields with SerializeReference can form a cycle, which the iterator would follow for ever.
#if UNITY_2022_2_OR_NEWER
                    return entered.Add(property.managedReferenceId);
#else
                    const int deepest = 10;
                    return property.depth < deepest;
#endif
                case SerializedPropertyType.Generic when property.isArray && property.name != "Array":
                    // An array of numbers can be very long, and all its elements are of one type. The elements
                    // hang under a child named Array, which is reached only if this test was passed.
                    return property.arraySize > 0 && Array.IndexOf(
                        TypesWithReferences, property.GetArrayElementAtIndex(0).propertyType) >= 0;
                default:
                    return property.propertyType == SerializedPropertyType.Generic
                        || property.propertyType == SerializedPropertyType.ExposedReference;
            }
        }
    }
}
