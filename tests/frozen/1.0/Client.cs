// A program written against Hitpair 1.0's C# core. Never edit it. Its argument is the texture that client.c describes.
#pragma warning disable
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Hitpair;

internal static class Client
{
    private static readonly Float3[] Row = { V(0, 0, 0), V(1, 0, 0), V(2, 0, 0) };
    private static readonly Column East = Column.Repeat(V(1, 0, 0));
    private static readonly ulong[] Names = { 10, 11, 0x1200000000 };
    private static readonly Hit[] Hits = new Hit[3];
    private static int s_Passed, s_Failed;

    private struct Ball
    {
        public Float3 Position;
        public float Radius;
    }

    private static int Main(string[] arguments)
    {
        Check(HitpairLibrary.Version.Contains("."));
        AFinderFindsWhatTouches();
        EveryEnterGetsOneExit();
        TheStoredIslandOpensWhole(File.ReadAllBytes(arguments[0]));
        FieldsAreBuiltFromGrids();
        ATerrainIsGroundAndAShore();
        ABudgetKeepsTheNearestAndThePinned();
        AProbeVaultsAFence();
        AWalkerPassesABush();
        Console.WriteLine($"The C# client of 1.0: {s_Passed} passed, {s_Failed} failed");
        return s_Failed == 0 ? 0 : 1;
    }

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        s_Passed += holds ? 1 : 0;
        s_Failed += holds ? 0 : 1;
        if (!holds)
            Console.WriteLine($"FAILED at line {line}");
    }

    private static bool Fails(HitpairStatus status, Action call)
    {
        try
        {
            call();
            return false;
        }
        catch (HitpairException error)
        {
            return error.Status == status;
        }
    }

    private static bool About(float actual, float expected, float slack = 0.01f) =>
        Math.Abs(actual - expected) <= slack;

    private static Float3 V(float x, float y, float z) => new Float3(x, y, z);

    private static Column At(float x, float y, float z) => new[] { V(x, y, z) };

    private static SampleGrid Square(Array samples) =>
        new SampleGrid(samples) { OriginX = -8, OriginZ = -8, SpacingX = 16, SpacingZ = 16 };

    private static void AFinderFindsWhatTouches()
    {
        var finder = new HitpairFinder(new HitpairOptions { Sorted = true, Threads = 2, MaxPairs = 2 });
        Results<Pair> pairs = finder.Find(Row, 0.5f);
        var (a, b) = pairs[1];
        Check(pairs.Count == 2 && pairs[0].A == 0 && pairs[0].B == 1 && a == 1 && b == 2);
        foreach (Contact contact in finder.Contacts(pairs))
            Check(About(contact.Depth, 0) && About(contact.Normal.X, 1));
        Check(About(finder.Contact(new Pair(0, 2)).Point.X, 1));

        var row = new Bodies(Row, 0.5f);
        var post = new Bodies { Positions = At(1, 2, 0), Shapes = Shape.Box, HalfExtents = At(0.1f, 2, 0.1f) };
        Check(finder.FindBetween(row, post).Single().A == 1 && finder.InvalidOthers.Count == 0);
        (post.Shapes, post.Radii, post.Rotations) = (Shape.Capsule, 0.5f, new[] { 0f, 0, 1, 1 });
        Check(finder.FindBetween(bodies: row, others: post).Count == 0);
        Check(finder.Find(new Bodies(Row, 0.5f) { Layers = 1, Masks = 2u }).Count == 0);
        Check(finder.Find(new Bodies(Row, 0.5f) { Flags = BodyFlags.Static | BodyFlags.Passive }).Count == 0);
        Ball[] balls = Row.Select(at => new Ball { Position = at, Radius = at.X < 2 ? 0.5f : -1 }).ToArray();
        Check(finder.Find(Column.Field(balls, 0), Column.Field(balls, 12)).Count == 1 && finder.Invalid.Single() == 2);
        Check(finder.Find(Column.Of(Row).Take(2), 0.5f).ToArray().Length == 1);
        unsafe
        {
            fixed (Float3* first = Row)
                Check(finder.Find(Column.FromPointer(first, 3), 0.5f).Count == 2);
        }

        Check(Fails(HitpairStatus.TooManyPairs, () => finder.Find(Row, 5f)));
        finder.Dispose();
        Check(finder.IsDisposed);
    }

    private static void EveryEnterGetsOneExit()
    {
        using var world = new HitpairWorld(new HitpairOptions { Sorted = true, OwnerEvents = true });
        var ids = new BodyId[3];
        world.Add(new Bodies(Row, 0.5f) { Owners = new ulong[] { 7, 8, 7 }, UserData = Names }, ids);
        Queries ray = Queries.Rays(At(-3, 0, 0), East);
        Check(world.Cast(ray, Hits) == 1 && Hits[0].Body == ids[0] && Hits[0].Query == 0);
        Check(About(Hits[0].Distance, 2.5f) && About(Hits[0].Point.X, -0.5f) && About(Hits[0].Normal.X, -1));
        Check(world.CastAll(ray, Hits) == 3 && Hits[2].UserData == Names[2]);
        Check(world.Nearest(Queries.Points(At(-3, 0, 0), maxDistances: 4f), k: 3, Hits) == 2 && Hits[1].Body == ids[1]);
        var inside = new Queries(new Bodies(At(2, 0, 0), 0.25f)) { Contacts = true };
        Check(world.Overlap(inside, Hits) == 1 && About(Hits[0].Distance, -0.75f));
        Check(world.Cast(new Queries(inside.Shapes) { Directions = East, SkipInside = true }, Hits) == 0);

        world.Step();
        Results<BodyPair> enters = world.Events(EventKind.Enter);
        Check(enters.Count == 2 && enters.All(pair => pair.A.Value < pair.B.Value));
        Check(world.Contacts(enters).Count == 2 && About(world.Contact(ids[2], ids[0]).Depth, -1));
        Check(world.Events(EventKind.Enter, byOwner: true).Count == 1);
        Check(world.OverlapsOf(ids[0]).Single() == ids[1] && world.OverlapUserDataOf(ids[0]).Single() == Names[1]);
        world.Ignore(ids[1], ids[0]);
        world.Step();
        Check(world.EventDetails(EventKind.Exit).Single().Reason == ExitReason.Filtered);
        Check(world.Events(EventKind.Stay).Count == 1);
        world.Remove(new[] { ids[0], ids[2] });
        Check(Fails(HitpairStatus.UnknownId, () => world.Remove(ids)) && world.Contains(ids[1]) && world.Count == 1);
        world.Step();
        EventDetail exit = world.EventDetails(EventKind.Exit).Single();
        Check(exit.Reason == ExitReason.Removed && exit.OwnerA + exit.OwnerB == 15);
        Check(exit.UserDataA + exit.UserDataB == Names[1] + Names[2]);

        world.ShiftOrigin(V(1, 0, 0));
        BodyId shot = world.Add(new Bodies(At(0, 9, 0), 0.5f) { Flags = BodyFlags.Swept });
        world.Update(shot, new Bodies { Positions = At(0, -9, 0) });
        world.Step();
        Check(About(world.EventDetails(EventKind.Enter).Single().Time, 8 / 18f));
        world.Teleport(shot, new Bodies { Positions = At(0, 9, 0) });
        world.Step();
        Check(world.EventDetails(EventKind.Exit).Single().Reason == ExitReason.Separated && world.Invalid.Count == 0);
    }

    private static void TheStoredIslandOpensWhole(byte[] stored)
    {
        var grid = new SampleGrid(stored, 32, 24, GridFormat.Rgba32);
        (grid.OriginX, grid.OriginZ, grid.SpacingX, grid.SpacingZ) = (-20, -20, 1.5f, 2);
        using HitpairSdf sdf = HitpairSdf.FromPacked(grid, version: 1, range: 16);
        SdfSample sample = sdf.Sample(17, -3);
        Check(About(sample.Distance, 5, 0.15f) && About(sample.Normal.X, 1) && !sample.Outside);
        var values = new float[2];
        sdf.Sample(new[] { V(2, 0, 3), V(8, 0, 5) }, values);
        Check(About(values[0], -4, 0.15f) && About(values[1], 0, 0.15f) && sdf.Sample(99, 0).Outside);
        Check(sdf.Info.Width == 32 && sdf.Info.Height == 24 && sdf.Info.SpacingX == 1.5f && !sdf.Info.Rebuilding);
        var again = new byte[stored.Length];
        sdf.Pack(1, 16, again);
        Check(HitpairSdf.PackingVersion >= 1 && !again.Where((value, at) => at % 4 < 2 && value != stored[at]).Any());

        sdf.WaveDamping(new[] { V(-15, 0, -3), V(2, 0, 3) }, 2, 12, values);
        Check(About(values[0], 0.5f, 0.03f) && values[1] == 0 && sdf.WaveDamping(26, 26, 2, 12) == 1);
        Check(sdf.Cast(Queries.Rays(At(-15, 0, -3), East), Hits) == 1 && About(Hits[0].Distance, 7, 0.15f));
        Boat[] boats = { new Boat(V(-15, 0, -3), V(1, 0, 0)) };
        var helm = new Helm(East, 0.5f) { HalfLengths = 0.5f, TurnRates = 0f, LookAheads = 0f };
        sdf.Steer(boats, helm, seconds: 1);
        Check(About(boats[0].Position.X, -14) && About(boats[0].Speed, 1) && About(boats[0].Heading.X, 1));
        sdf.Steer(boats, helm, seconds: 8);
        Check(boats[0].Status.HasFlag(BoatStatus.Touching));

        BodyId buoy = sdf.AddObstacle(new Bodies(At(-12, 0, -3), 0.5f));
        sdf.UpdateObstacles(buoy, new Bodies { Positions = At(-15, 0, -3) });
        Check(About(sdf.Sample(-15, -3).Distance, -0.5f) && sdf.Info.Obstacles == 1);
        sdf.RemoveObstacles(buoy);
        sdf.ShiftOrigin(V(100, 0, 0));
        Check(About(sdf.Sample(-115, -3).Distance, 7, 0.15f));
    }

    private static void FieldsAreBuiltFromGrids()
    {
        using HitpairSdf known = HitpairSdf.FromDistances(Square(new float[,] { { -8, -8 }, { 8, 8 } }));
        Check(About(known.Sample(0, 3).Distance, 3) && About(known.Sample(0, 10).Distance, 6));
        using HitpairSdf masked = HitpairSdf.FromMask(Square(new byte[,] { { 1, 1 }, { 0, 0 } }));
        Check(About(masked.Sample(0, 3).Distance, 3, 0.2f));
        SampleGrid raw = Square(new ushort[,] { { 0, 0 }, { 256, 256 } });
        (raw.Flipped, raw.Scale, raw.Offset) = (true, 1 / 64f, 7);
        using HitpairSdf built = HitpairSdf.FromHeights(raw, 10, new SdfOptions { MaxDistance = 6, Threads = 1 });
        Check(About(built.Sample(0, -8).Distance, -4, 0.2f) && About(built.Sample(0, 8).Distance, 6));
    }

    private static void ATerrainIsGroundAndAShore()
    {
        using var terrain = new HitpairTerrain();
        terrain.SetTile(5, Square(new float[,] { { 8, 8 }, { -8, -8 } }));
        Check(terrain.Cast(Queries.Rays(At(0, 5, -2), At(0, -1, 0)), Hits) == 1 && About(Hits[0].Distance, 3));
        Check(terrain.Contacts(new Queries(new Bodies(At(0, 0, 0), 0.5f)), Hits) == 1 && Hits[0].UserData == 5);
        using var window = HitpairSdf.CreateWindow(new WindowOptions { Size = 64, Spacing = 1, MaxDistance = 8 });
        window.Follow(terrain, 0, 0, seaLevel: 0, now: true);
        Check(About(window.Sample(0, 3).Distance, 3, 0.05f));
        terrain.ShiftOrigin(V(0, 1, 0));
        GroundSample ground = terrain.Sample(0, -2);
        Check(About(ground.Height, 1) && About(ground.Normal.Z, 0.707f));
        terrain.SetHoles(5, new bool[1, 1]);
        Check(float.IsNegativeInfinity(terrain.Sample(0, -2).Height));
        terrain.RemoveTile(5);
    }

    private static void ABudgetKeepsTheNearestAndThePinned()
    {
        using var budget = new HitpairBudget();
        budget.SetOptions(new BudgetOptions { MaxActive = 1, MaxToggles = 10, Hysteresis = 0.1f, Range = 50 });
        var ids = new BodyId[3];
        budget.AddProps(new Props { Positions = Row, Radii = 0.1f, Priorities = 0f, UserData = Names }, ids);
        budget.ShiftOrigin(V(1, 0, 0));
        var foci = new Foci { Positions = At(0, 0, 0), Velocities = East, Radii = 0.5f, LookAheads = 0.1f };
        BudgetReport report = budget.Update(foci);
        Check(report.Active == 1 && report.Needed == 1 && report.Pending == 0);
        Check(budget.SwitchedOn.Single().Id == ids[1]);
        budget.UpdateProps(ids[2], new Props { Flags = Column.Repeat(PropFlags.Pinned) });
        Check(budget.Update(foci).Missing == 1 && budget.SwitchedOff.Single().Id == ids[1]);
        budget.RemoveProps(ids[0]);
        Check(budget.Active.Single().UserData == Names[2]);
    }

    private static void AProbeVaultsAFence()
    {
        using var world = new HitpairWorld();
        world.Add(new Bodies { Positions = At(0, -1, 0), Shapes = Shape.Box, HalfExtents = At(9, 1, 9) });
        world.Add(new Bodies(At(1.125f, 0.5f, 0), 0f) { Shapes = Shape.Box, HalfExtents = At(0.125f, 0.5f, 9) });
        using var probe = new HitpairProbe(new ProbeOptions { VaultHeight = 1.1f, AlwaysNear = true });
        Traversal way = probe.Run(Row[0], Row[1], world);
        Check(way.Verdict == Verdict.Vault && way.Tier == ProbeTier.Near && About(way.WallNormal.X, -1));
        Check(About(way.Height, 1, 0.05f) && About(way.Ledge.X, 1, 0.05f) && way.Landing.X > 1.25f);
        Check(probe.Trace(new ProbeCast[1], new ProbeHit[1]) == way.Casts);

        // A host that answers from the same world gets the same verdict.
        for (Results<ProbeCast> casts = probe.Begin(Row[0], Row[1]); casts.Count > 0;)
        {
            ProbeHit[] answers = casts.Select(cast =>
            {
                var sweep = new Queries(new Bodies(new[] { cast.Origin }, cast.Radius));
                sweep.SkipInside = cast.SkipInside;
                (sweep.Directions, sweep.MaxDistances) = (Column.Repeat(cast.Direction), cast.MaxDistance);
                bool found = world.Cast(sweep, Hits) > 0;
                return found ? new ProbeHit(Hits[0].Distance, Hits[0].Point, Hits[0].Normal) : default;
            }).ToArray();
            casts = probe.Answer(answers, answers.Length);
        }
        probe.ShiftOrigin(V(-100, 0, 0));
        Check(probe.Result.Verdict == Verdict.Vault && About(probe.Result.Ledge.X, 101, 0.05f));
    }

    private static void AWalkerPassesABush()
    {
        using var map = new HitpairBushMap();
        map.SetTile(9, At(0.75f, 0, 3), 0.5f);
        map.ShiftOrigin(V(1, 0, 0));
        var dodges = new Dodge[1];
        var walkers = new Walkers(At(0, 0, 0), At(0, 0, 4), 0.5f) { LookAheads = 1f, Heights = 2f };
        map.Dodge(dodges, walkers, 0.02f);
        Check(dodges[0].Side == DodgeSide.Right && About(dodges[0].Offset, 0.75f) && About(dodges[0].Bush.Z, 3));
        map.RemoveTile(9);
        map.Dodge(dodges, walkers, 10);
        Check(dodges[0].Side == DodgeSide.None && float.IsPositiveInfinity(dodges[0].Time));
    }
}
