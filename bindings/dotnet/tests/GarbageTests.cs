using System;
using System.Linq;
using System.Threading;

namespace Gaskit.Tests;

internal sealed class GarbageTests : Match
{
    private readonly char[] text = new char[100];
    private int heard;

    public static void TheMeasureSeesGarbage() => Expect.True(GarbageOf(() => GC.KeepAlive(new object())) >= 100 * 16);

    public void SteadyPlayMakesNone()
    {
        Start(Defs);
        Listen(World);
        World.SetPhysics((centre, _, hits) => hits.Add(Orc, centre));
        Snapshot snapshot = Own(World.TakeSnapshot());
        Expect.Equal(0, GarbageOf(() =>
        {
            World.TakeSnapshot(snapshot);
            Mage.Activate(Ignite, Orc);
            Mage.Activate(Ignite, Orc);
            for (int blow = 0; blow < 3; blow++)
            {
                Mage.Press(Defs.Input("attack"), Orc);
                Mage.Release(Defs.Input("attack"));
                World.Advance(Seconds(0.35));
                Draw(Orc);
            }
            World.Spawn(Defs.Template("Arrow"), default, owner: Mage, flight: new Move { Speed = 9, Distance = 9 });
            Orc.Apply(Defs.Effect("Drain"), callers: stackalloc[] { new CallerValue(Defs.Tag("Data.Size"), -1) });
            World.Advance(Seconds(3));
            World.Restore(snapshot);
        }));
        Expect.True(heard > 1000);
    }

    public void NetworkPlayMakesNone()
    {
        Listen(World);
        Listen(Client.World);
        Server.Validate = asked => asked.Actor.Exists;
        Client.Step += (_, _, notices) => { foreach (Notice notice in notices) heard += (int)notice.Kind; };
        Command<Stride> walk = Defs.Command<Stride>("Walk");
        Expect.Equal(0, GarbageOf(() =>
        {
            Mage.SetBase(Mana, 50);
            Orc.SetBase(Health, 100);
            Hero.Press(Defs.Input("attack"), Proxy);
            Hero.Release(Defs.Input("attack"));
            Hero.Submit(walk, new Stride { X = 0.01f });
            Play(21);
            heard += Client.Info.Why.Length;
        }));
        Expect.True(heard > 1000);
    }

    public static void NothingOutlivesItsDisposal()
    {
        static WeakReference[] Play()
        {
            var body = new Flurry();
            using var defs = new Definitions();
            defs.Define(body);
            defs.LoadText(Content);
            using var world = new World(defs);
            using Snapshot snapshot = world.TakeSnapshot();
            var server = new Server(world);
            return [new(body), new(defs), new(world), new(server)];
        }
        // On another thread, since Mono takes any stale word on a stack for a reference.
        WeakReference[] made = [];
        var thread = new Thread(() => made = Play());
        thread.Start();
        thread.Join();
        GC.Collect();
        Expect.Equal((4, 0), (made.Length, made.Count(thing => thing.IsAlive)));
    }

    /// <summary>The bytes that 100 rounds take, after a few in which the runtime compiles and each ability is first used.</summary>
    private static long GarbageOf(Action round)
    {
        for (int i = 0; i < 5; i++) round();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100; i++) round();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private void Listen(World world)
    {
        for (NoticeKind kind = 0; kind < NoticeKind.KindCount; kind++)
            world.On(kind, notice => heard += notice.Actor.Exists && notice.Hit is null && notice.Impact is null ? 1 : 0);
    }

    private void Draw(Actor actor)
    {
        Span<ActiveEffectId> buffs = stackalloc ActiveEffectId[4];
        for (int i = 0, count = actor.ListBuffs(buffs); i < count; i++) actor.TryDescribe(buffs[i], text, out _);
        foreach (ActiveEffect effect in actor.Effects) heard += (int)World.InfoOf(effect).Stacks;
        foreach (Actor other in World.Actors) heard += other.Matches(Defs.Query("State.Burning")) || other.Cast is not null ? 1 : 0;
        heard += (int)(actor[Health] + actor.CooldownOf(Ignite).Left.TotalSeconds + actor.NumberOf(Ignite, "heat"));
        heard += (int)actor.CheckActivation(Ignite).Refusals;
        heard += World.FindActors(new Search(Shape.Sphere(5), actor.Placement), stackalloc TargetData[4]);
    }
}
