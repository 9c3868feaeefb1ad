#if HITPAIR_PHYSICS_2D
using NUnit.Framework;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class TakeoverTwin2DTests : TakeoverTwinTests
    {
        public TakeoverTwin2DTests() : base(new PhysicsApi2D())
        {
        }
    }
}
#endif
