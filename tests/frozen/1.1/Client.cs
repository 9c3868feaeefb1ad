// A program written against what Hitpair 1.1 added to the C# core. Never edit it.
#pragma warning disable
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Hitpair;

internal static class Client
{
    private static readonly Float3[] Floor = { V(-9, 0, -9), V(0, 0, 9), V(9, 0, -9) };
    private static readonly Hit[] Hits = new Hit[2];
    private static int s_Passed, s_Failed;

    private static int Main()
    {
        EachKindOfGeometryPairs();
        ABulletHitsAMeshAgainAfterARestore();
        ACrowdIsSeenAndPushedApart();
        ABoatBouncesAndOnlyChangesArePacked();
        Console.WriteLine($"The C# client of 1.1: {s_Passed} passed, {s_Failed} failed");
        return s_Failed == 0 ? 0 : 1;
    }

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        s_Passed += holds ? 1 : 0;
        s_Failed += holds ? 0 : 1;
        if (!holds) Console.WriteLine($"FAILED at line {line}");
    }

    private static Float3 V(float x, float y, float z) => new Float3(x, y, z);

    private static Column At(float x, float y, float z) => Column.Repeat(V(x, y, z));

    private static bool About(float actual, float expected) => Math.Abs(actual - expected) <= 0.02f;

    private static void EachKindOfGeometryPairs()
    {
        float[] square = { 0, -2, 2, -2, 2, 2, 0, 2 };
        var heights = new SampleGrid(new float[,] { { 0, 0, 0 }, { 0, float.NaN, 0 } }) { Voids = true };
        using var finder = new HitpairFinder();
        using var hull = HitpairGeometry.FromPoints(Floor);
        using var ground = HitpairGeometry.FromHeights(heights, surface: new[,] { { false, true } });
        using var polygon = HitpairGeometry.FromOutlines(square, new[] { 4 });
        using var chain = HitpairGeometry.FromOutlines(square, lengths: new[] { 4 }, fill: FillRule.None, radius: 0.1f);
        GeometryId[] ids = { hull.Id, ground.Id, polygon.Id, chain.Id };
        var shapes = new Bodies
        {
            Positions = new Float3[4], Shapes = Shape.Geometry, Geometries = ids, Scales = At(-10, 1, 1),
        };
        int Found(float x) => finder.FindBetween(shapes, new Bodies(At(x, 0, 0), 0.5f)).Count;
        Check(Found(15) == 1 && Found(-5) == 2 && Found(-15) == 3 && Found(-20) == 4 && Found(-99) == 0);
        finder.Compact();
    }

    private static void ABulletHitsAMeshAgainAfterARestore()
    {
        using var world = new HitpairWorld();
        using var mesh = HitpairGeometry.FromTriangles(points: Floor, indices: new[] { 0, 1, 2 });
        BodyId level = world.Add(new Bodies { Positions = At(0, 0, 0), Shapes = Shape.Geometry, Geometries = mesh });
        BodyId bullet = world.Add(new Bodies(At(1, 5, 0), 0.5f) { Flags = BodyFlags.Swept | BodyFlags.Turning });
        world.Compact();
        byte[] snapshot = null;
        int size = world.Save(ref snapshot);
        var hashes = new ulong[2];
        for (int turn = 0; turn < 2; turn++)
        {
            world.Update(bullet, new Bodies { Positions = At(1, -5, 0) });
            world.Step();
            Check(world.TryGetImpact(level, bullet, out Contact impact) && About(impact.Point.X, 1));
            Check(About(world.Impacts(world.Events(EventKind.Enter))[0].Point.Y, 0));
            hashes[turn] = world.StateHash;
            world.Restore(turn == 0 ? snapshot : snapshot.Take(size).ToArray());
        }
        Check(hashes[0] == hashes[1] && hashes[0] != world.StateHash);

        var clear = new bool[2];
        world.LineOfSight(Queries.Points(At(0, 1, 0)), new[] { V(0, -1, 0), V(0, 2, 0) }, clear);
        Check(!clear[0] && clear[1]);
        var resting = new Queries(new Bodies(At(0, 0.5f, 0), 0.5f)) { SkipLeaving = true };
        resting.Directions = new[] { V(1, 0, 0), V(0, -1, 0) };
        Check(world.Cast(resting, Hits) == 1 && Hits[0].Query == 1);
    }

    private static void ACrowdIsSeenAndPushedApart()
    {
        using var world = new HitpairWorld();
        var (ids, moves) = (new BodyId[2], new Float3[2]);
        world.Add(new Bodies(new[] { V(0, 0, 0), V(0.5f, 0.1f, 0) }, 0.5f), ids);
        Check(About(world.ContactInPlane(ids[0], ids[1], TriggerPlane.XZ).Depth, 0.5f));
        var cone = new Queries { Shapes = { Positions = At(0.4f, 0, 0) }, Directions = At(1, 0, 0), ConeAngles = 120f };
        Check(world.Nearest(cone, 2, Hits) == 1 && Hits[0].Body == ids[1]);
        var apart = new Separation { Layers = 1, Iterations = 20, Plane = TriggerPlane.XZ, Weights = new[] { 1, 1e6f } };
        world.Separate(ids, moves, apart);
        Check(moves[0].X < -0.2f && moves[0].Y == 0 && About(moves[1].X, 0));
    }

    private static void ABoatBouncesAndOnlyChangesArePacked()
    {
        var grid = new SampleGrid(new float[,] { { 20, -20 }, { 20, -20 } }) { SpacingX = 40, SpacingZ = 40 };
        using var sdf = HitpairSdf.FromDistances(grid);
        Boat[] boats = { new Boat(V(19, 0, 20), V(1, 0, 0)) };
        var helm = new Helm(At(1, 0, 0), 0.5f) { TurnRates = 0f, LookAheads = 0f, Bounces = 1f };
        for (int step = 0; step < 8; step++) sdf.Steer(boats, helm, 0.1f);
        Check(boats[0].Position.X < 19.45f);

        var (texels, whole, areas, revision) = (new byte[16], new byte[16], new TexelArea[1], sdf.Info.Revision);
        sdf.Pack(1, 32, texels);
        sdf.AddObstacle(new Bodies(At(5, 0, 5), 0.5f));
        Check(sdf.PackChanges(version: 1, range: 32, revision, texels, areas) > 0);
        sdf.Pack(1, 32, whole);
        Check(areas[0].X + areas[0].Width <= 2 && areas[0].Z + areas[0].Height <= 2 && texels.SequenceEqual(whole));
    }
}
