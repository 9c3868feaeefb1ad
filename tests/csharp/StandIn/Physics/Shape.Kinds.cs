namespace UnityEngine
{
    internal sealed class Shape3D : Shape
    {
        private readonly Collider _collider;

        public Shape3D(Collider collider) : base(collider) => _collider = collider;

        public override bool IsPresent => !(FindBody() is Rigidbody body) || body.DetectCollisions;

        protected override BodyPose Carrier => FindBody() switch
        {
            Rigidbody body => body.Pose,
            ArticulationBody link => link.Pose,
            _ => null,
        };

        protected override int Sources => _collider.Sources;

        public override bool ReadSettings()
        {
            Body = FindBody();
            CanMove = Body is object;
            IsTrigger = _collider.IsTrigger;
            Layer = _collider.Object.Layer;
            Priority = _collider.Priority;
            Include = _collider.IncludeLayers.value;
            Exclude = _collider.ExcludeLayers.value;
            switch (Body)
            {
                case Rigidbody body:
                    Include |= body.IncludeLayers.value;
                    Exclude |= body.ExcludeLayers.value;
                    return body.DetectCollisions;
                case ArticulationBody link:
                    Include |= link.IncludeLayers.value;
                    Exclude |= link.ExcludeLayers.value;
                    return true;
                default:
                    return !(Body is CharacterController controller) || controller.DetectCollisions;
            }
        }

        public override void Build(Geometry geometry, in PhysicsPose pose) => _collider.Build(geometry, pose);

        private Component FindBody() => _collider is CharacterController ? _collider : _collider.FindBody();
    }

    internal sealed class Shape2D : Shape
    {
        private readonly Collider2D _collider;

        public Shape2D(Collider2D collider) : base(collider) => _collider = collider;

        public override bool IsPresent => (_collider.FindBody()?.Simulated ?? true) && !_collider.FindComposite();

        protected override BodyPose Carrier => _collider.FindBody()?.Pose;

        protected override int Sources => _collider.Sources;

        public override bool ReadSettings()
        {
            var body = _collider.FindBody();
            Body = body;
            CanMove = body && body.BodyType != RigidbodyType2D.Static;
            IsTrigger = _collider.IsTrigger;
            Layer = _collider.Object.Layer;
            Priority = _collider.Priority;
            Include = _collider.IncludeLayers.value | (body ? body.IncludeLayers.value : 0);
            Exclude = _collider.ExcludeLayers.value | (body ? body.ExcludeLayers.value : 0);
            return IsPresent;
        }

        public override void Build(Geometry geometry, in PhysicsPose pose) => _collider.Build(geometry, pose);
    }
}
