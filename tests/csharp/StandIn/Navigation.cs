namespace UnityEngine.AI
{
    /// <summary>It goes nowhere by itself, and accepts writes to its transform.</summary>
    public sealed class NavMeshAgent : Behaviour { }
}
