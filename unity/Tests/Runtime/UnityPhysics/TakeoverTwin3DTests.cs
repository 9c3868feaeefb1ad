using NUnit.Framework;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class TakeoverTwin3DTests : TakeoverTwinTests
    {
        public TakeoverTwin3DTests() : base(new PhysicsApi3D())
        {
        }
    }
}
