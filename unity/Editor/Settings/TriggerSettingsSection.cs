using UnityEditor;

namespace Hitpair.Editor
{
    /// <summary>The part of the settings page that gives <see cref="HitpairTriggers"/> its starting values.</summary>
    internal static class TriggerSettingsSection
    {
#if HITPAIR_PHYSICS_2D
        private const bool HasPhysics2D = true;
#else
        private const bool HasPhysics2D = false;
#endif

        private static readonly string[] Fields =
            { "m_Timing", "m_Plane", "m_UsePhysics2D", "m_UseArticulationBodies" };

        public static void Draw(SerializedObject settings)
        {
            foreach (string field in Fields) EditorGUILayout.PropertyField(settings.FindProperty(field));
            foreach (string problem in SettingsProblems.OfValues((HitpairSettings)settings.targetObject, HasPhysics2D))
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }
        }
    }
}
