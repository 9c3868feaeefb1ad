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
        [SerializeField, Tooltip("For a 2D game, the plane that shapes and queries are flattened onto.")]
        private TriggerPlane m_Plane;
        [SerializeField, Tooltip("A Rigidbody2D is an owner, and the layer collision matrix is that of 2D physics.")]
        private bool m_UsePhysics2D;
        [SerializeField, Tooltip("An ArticulationBody is an owner, as a Rigidbody is.")]
        private bool m_UseArticulationBodies;

        internal StepTiming Timing { get => m_Timing; set => m_Timing = value; }

        internal TriggerPlane Plane { get => m_Plane; set => m_Plane = value; }

        internal bool UsePhysics2D { get => m_UsePhysics2D; set => m_UsePhysics2D = value; }

        internal bool UseArticulationBodies { get => m_UseArticulationBodies; set => m_UseArticulationBodies = value; }

        /// <summary>The project's settings, or null if it has never changed one.</summary>
        internal static HitpairSettings Load() => Resources.Load<HitpairSettings>(ResourceName);
    }
}
