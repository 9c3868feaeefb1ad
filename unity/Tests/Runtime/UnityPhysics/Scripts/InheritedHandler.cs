using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Has no handlers but the private ones of its base class.</summary>
    [AddComponentMenu("")]
    public sealed class InheritedHandler : ParameterlessHandler
    {
    }
}
