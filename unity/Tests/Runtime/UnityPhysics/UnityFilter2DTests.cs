#if HITPAIR_PHYSICS_2D
using NUnit.Framework;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityFilter2DTests : UnityFilterTests
    {
        public UnityFilter2DTests() : base(new PhysicsApi2D())
        {
        }
    }
}
#endif
