using System;
using System.IO;

namespace Gaskit.Tests;

internal sealed class SpaceTests : Game
{
    private static readonly Vec3 Far = new(10, 0, 0);

    public void SearchesFindByShapeTeamTagsAndSight()
    {
        Span<TargetData> found = stackalloc TargetData[4];
        var search = new Search(Shape.Sphere(5), Mage.Placement);
        Expect.Equal((2, Orc.Id), (World.FindActors(search with { FarthestFirst = true }, found), found[0].Actor));
        Expect.Equal((1, new Vec3(3, 0, 0)), (World.FindActors(search with { EnemiesOf = Mage }, found), found[0].Point));
        Expect.Equal(0, World.FindActors(search with { Query = Defs.Query("State.Burning") }, found));

        World.AddWall(new Wall { From = new Vec3(2, 0, -1), To = new Vec3(2, 0, 1) });
        Expect.Equal(1, World.FindActors(search with { NeedsSight = true }, found));
        Expect.False(World.CanSee(default, Far));
        World.RemoveWalls();
        Expect.True(World.CanSee(default, Far));
    }

    public void AProjectileFliesAndStrikes()
    {
        Actor arrow = World.Spawn(Defs.Template("Arrow"), default, new Vec3(1, 0, 0), Mage, new Move { Speed = 2, Distance = 10 });
        World.Advance(Seconds(0.5));
        Expect.True(arrow.TryGetMotion(out Motion motion) && arrow.Owner == Mage && arrow.Template == Defs.Template("Arrow"));
        Expect.Equal((new Vec3(1, 0, 0), 2), (motion.Position, Math.Round(motion.Velocity.X, 3)));
        World.Advance(Seconds(1));
        Expect.Equal((false, 90), (arrow.Exists, Orc[Health]));
    }

    public void TheHostsPhysicsIsAskedWithTheRightNumbers()
    {
        string asked = "";
        World.SetPhysics(
            (centre, radius, hits) => { asked += $"overlap {centre} {radius}; "; hits.Add(Orc, centre); },
            (from, to, hits) => { asked += $"ray {from} {to}; "; hits.Add(default, new Vec3(2, 2, 3)); },
            (from, to, radius, hits) => { asked += $"sweep {from} {to} {radius}"; hits.Add(Orc, new Vec3(5, 2, 3), new Vec3(-1, 0, 0), part: 4); });

        Vec3 start = new(1, 2, 3), end = new(9, 2, 3);
        Span<TargetData> found = stackalloc TargetData[2];
        Span<Contact> contacts = stackalloc Contact[2];
        Expect.Equal((1, Orc.Id), (World.FindActors(new Search(Shape.Sphere(0.5f), new Placement(start)), found), found[0].Actor));
        Expect.False(World.CanSee(start, end));
        Expect.Equal((1, 4U), (World.Sweep(start, end, 0.25f, contacts), contacts[0].Hit.Part));
        Expect.Equal("overlap (1, 2, 3) 0.5; ray (1, 2, 3) (9, 2, 3); sweep (1, 2, 3) (9, 2, 3) 0.25", asked);

        World.SetPhysics();
        Expect.True(World.CanSee(start, end));
    }

    public void PhysicsThatThrowsOrChangesTheWorldIsAnError()
    {
        World.SetPhysics(ray: (_, _, _) => throw new IOException("oops"));
        Expect.Throws<CallbackException>(() => World.CanSee(default, Far), "physics");
        World.SetPhysics(ray: (_, _, _) => Orc.Destroy());
        Expect.Throws<CallbackException>(() => World.CanSee(default, Far), "GasException");
        Expect.True(Orc.Exists);
        ExpectSound();
    }
}
