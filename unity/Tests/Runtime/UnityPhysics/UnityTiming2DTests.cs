#if HITPAIR_PHYSICS_2D
using NUnit.Framework;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityTiming2DTests : UnityTimingTests
    {
        public UnityTiming2DTests() : base(new PhysicsApi2D())
        {
        }
    }
}
#endif
