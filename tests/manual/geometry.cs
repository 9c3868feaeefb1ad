namespace Manual.GeometryPage
{
    using Hitpair;
    using UnityEngine;

    public static class Context
    {
        private static void Spark(Vector3 at) => Debug.Log(at);

        public static void Level(
            HitpairWorld world, Mesh mesh, Vector3[] muzzles, BodyId[] bullets, Vector3[] eyes, Vector3 player,
            bool[] sees)
        {
            // Sample: FromTriangles
        }
    }
}
