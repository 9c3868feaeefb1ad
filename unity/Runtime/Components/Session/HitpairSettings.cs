using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// What Project Settings > Hitpair stores: the values that the triggers start with. A project has at most one such
    /// asset, in a Resources folder so that players have it too.
    /// </summary>
    public sealed class HitpairSettings : ScriptableObject
    {
        /// <summary>The asset's path inside a Resources folder, without the extension.</summary>
        internal const string ResourceName = "HitpairSettings";

        [SerializeField, Tooltip("When the triggers are stepped: after physics, after LateUpdate, or only by " +
            "HitpairTriggers.Step.")]
        private StepTiming m_Timing;
        [SerializeField, Tooltip("Shapes on 2D colliders or bodies make the game 2D, whatever is left unset below.")]
        private bool m_Detect2D = true;
        [SerializeField, Tooltip("For a 2D game, the plane that shapes and queries are flattened onto.")]
        private TriggerPlane m_Plane;
        [SerializeField, Tooltip("Every shape follows the layer collision matrix of 2D physics.")]
        private bool m_UsePhysics2D;

        internal StepTiming Timing { get => m_Timing; set => m_Timing = value; }

        internal TriggerPlane Plane { get => m_Plane; set => m_Plane = value; }

        internal bool UsePhysics2D { get => m_UsePhysics2D; set => m_UsePhysics2D = value; }

        internal bool Detect2D { get => m_Detect2D; set => m_Detect2D = value; }

        /// <summary>The project's settings, or null if it has never changed one.</summary>
        internal static HitpairSettings Load() => Resources.Load<HitpairSettings>(ResourceName);
    }
}
