namespace Manual.ProbePage
{
    using Hitpair;
    using UnityEngine;

    public abstract class Context
    {
        public abstract void StartVault(Vector3 ledge, Vector3 landing, Vector3 direction);
        public abstract ProbeHit FirstHit(ProbeCast cast);

        public void Component(HitpairTraversalProbe probe, Vector3 wantedVelocity)
        {
            // Sample: StartVault
        }

        public void Rounds(HitpairProbe probe, Float3 feet, Float3 direction, ProbeHit[] hits)
        {
            // Sample: probe.Begin
        }
    }
}
