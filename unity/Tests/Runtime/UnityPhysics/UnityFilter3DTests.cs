using NUnit.Framework;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityFilter3DTests : UnityFilterTests
    {
        public UnityFilter3DTests() : base(new PhysicsApi3D())
        {
        }
    }
}
