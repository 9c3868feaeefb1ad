namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public static partial class Physics
    {
        private static readonly Geometry PlacedA = new Geometry(), PlacedB = new Geometry();

        public static int OverlapSphereNonAlloc(
            Vector3 position, float radius, Collider[] results, int layerMask = AllLayers,
            QueryTriggerInteraction queryTriggerInteraction = default) =>
            new PhysicsScene(Default).OverlapSphere(position, radius, results, layerMask, queryTriggerInteraction);

        public static int OverlapBoxNonAlloc(Vector3 center, Vector3 halfExtents, Collider[] results) =>
            OverlapBoxNonAlloc(center, halfExtents, results, Quaternion.identity);

        public static int OverlapBoxNonAlloc(
            Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation, int mask = AllLayers,
            QueryTriggerInteraction queryTriggerInteraction = default) =>
            new PhysicsScene(Default).OverlapBox(
                center, halfExtents, results, orientation, mask, queryTriggerInteraction);

        /// <summary>
        /// How to move A out of B. It is false if either is off, or if neither is convex. Of a concave mesh or a
        /// terrain, it takes the deepest of the triangles that face the other collider's centre.
        /// </summary>
        public static bool ComputePenetration(
            Collider colliderA, Vector3 positionA, Quaternion rotationA, Collider colliderB, Vector3 positionB,
            Quaternion rotationB, out Vector3 direction, out float distance)
        {
            CallWith(colliderA, colliderB);
            Geometry a = Place(colliderA, positionA, rotationA, PlacedA);
            Geometry b = Place(colliderB, positionB, rotationB, PlacedB);
            Separation deepest = default;
            a.Focus(b.Bounds);
            b.Focus(a.Bounds);
            for (int i = 0; i < a.Count && !(a.IsHollow && b.IsHollow); i++)
            {
                for (int j = 0; j < b.Count; j++)
                {
                    if ((a.IsHollow && IsBehind(b[j], a[i])) || (b.IsHollow && IsBehind(a[i], b[j]))) continue;
                    var separation = Gjk.Overlap(a[i], b[j]) ? Separation.Of(a[i], b[j], false) : default;
                    if (separation.Distance < deepest.Distance) deepest = separation;
                }
            }
            (direction, distance) = ((Vector3)deepest.Normal, (float)(0 - deepest.Distance));
            return distance > 0;
        }

        internal static bool Hits(QueryTriggerInteraction triggers) =>
            triggers == QueryTriggerInteraction.UseGlobal ? _hitsTriggers : triggers == QueryTriggerInteraction.Collide;

        private static bool IsBehind(Convex piece, Convex triangle) =>
            Double3.Dot(piece.Center - triangle.Points[0], triangle.Front) < 0;

        /// <summary>The collider keeps the scale and skew that physics last read.</summary>
        private static Geometry Place(Collider collider, Vector3 position, Quaternion rotation, Geometry geometry)
        {
            geometry.Clear();
            if (collider.Shape.Simulation == null) return geometry;
            collider.Shape.Simulation.AutoSync();
            var pose = collider.Shape.Pose;
            var from = new Placement(pose.Matrix.Column(3), pose.Rotation);
            collider.Shape.Build(geometry, pose.Carried(from, new Placement(position, rotation)));
            return geometry;
        }
    }
}
