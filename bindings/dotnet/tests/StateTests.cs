using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Gaskit.Tests;

// The classes here are wrong on purpose, or have fields that only reflection reads.
#pragma warning disable CS0169, CS0414, CS0649, IDE0051, IDE0052

internal sealed class StateTests : Game
{
    private enum Stance : short { Low, High }

    public static void AClassThatCouldRememberAnythingIsRefused()
    {
        using var defs = new Definitions();
        string message = Expect.Throws<ArgumentException>(() => defs.Define(new Forgetful(3)), "would not roll back").Message;
        foreach (string member in (string[])["Counting.inherited", "count", "Property", "total", "victims", "dice", "array", "hook", "box", "captured", "Later"])
            Expect.Mentions(message, member + " ");
        Expect.Equal(11, message.Count(character => character == '\n'));
    }

    public static void AClassThatCannotChangeIsTaken()
    {
        using var defs = new Definitions();
        defs.Define(new Constant());
        defs.LoadText("abilities: {A: {native: Constant}}");
        Expect.False(defs.Ability("A").IsNone);
    }

    public static void StructsThatNoSaveCouldHoldAreRefused()
    {
        using var defs = new Definitions();
        Expect.Throws<ArgumentException>(() => defs.DefineStore<WithPointer>("A"), "WithPointer.Address");
        Expect.Throws<ArgumentException>(() => defs.DefineStore<Overlapped>("A"), "sequential");
        Expect.Throws<ArgumentException>(() => defs.DefineStore<Packed>("A"), "Packed");
        Expect.Throws<ArgumentException>(() => defs.DefineStore<Empty>("A"), "must have fields");
        Expect.Throws<ArgumentException>(() => defs.DefineStore<DateTime>("A"), "DateTime");
        Expect.Throws<ArgumentException>(() => defs.Define(new Misdeclared()), "void Later()");
        Expect.Throws<ArgumentException>(() => defs.Define(new Needy()), "must be a Number");
    }

    public void StateRollsBackInMidRun()
    {
        InputId attack = Defs.Input("attack");
        ulong Finish()
        {
            for (int blow = 0; blow < 4; blow++)
            {
                World.Advance(Seconds(0.35));
                if (Mage.IsRunning(Slash)) Mage.Press(attack);
            }
            Expect.Equal(70, Orc[Health]);
            return World.Hash;
        }
        Mage.Press(attack, Orc);
        Snapshot snapshot = Own(World.TakeSnapshot());
        byte[] save = World.Save();
        ulong hash = Finish();

        World.Restore(snapshot);
        Expect.Equal(hash, Finish());
        Start(Define(Content));
        attack = Defs.Input("attack");
        World.Load(save);
        Expect.Equal(hash, Finish());
    }

    public unsafe void EveryKindOfFieldSurvivesASaveIntoAnotherOrder()
    {
        Start(Define(Content, defs => defs.DefineStore<Everything>("All")));
        var all = new Everything
        {
            Flag = true,
            When = Seconds(2),
            Small = -3,
            Tag = Burning,
            Letter = '가',
            Point = new Vec3(1, 2, 3),
            Stance = Stance.High,
            Effect = Orc.Apply(Burn).ActiveEffect,
            Inner = new Inner { Step = 2, Who = Orc },
            Team = Orc.Team,
            Ability = Slash,
            Ratio = 0.5f,
        };
        all.Marks[2] = 9;
        Mage.Set(Defs.Store<Everything>("All"), all);

        // More tags and abilities, so that each has another number.
        World.Reload(Define(Content.Replace("tags: [", "tags: [A, ").Replace("  Blink:", "  Aa: {}\n  Blink:"), defs => defs.DefineStore<Reordered>("All")));
        Reordered found = Mage.Get(Defs.Store<Reordered>("All"));
        Expect.Equal((true, Seconds(2), -3, Burning, '가', new Vec3(1, 2, 3)), (found.Flag, found.When, found.Small, found.Tag, found.Letter, found.Point));
        Expect.Equal((Stance.High, all.Effect, all.Inner, Orc.Team, Slash, 0.5f, 9), (found.Stance, found.Effect, found.Inner, found.Team, found.Ability, found.Ratio, (int)found.Marks[2]));
        Expect.Throws<ArgumentException>(() => Defs.Store<Everything>("All"), "Everything");
    }

    public void AFieldOutsideItsRangeIsNotSaved()
    {
        Start(Define(Content, defs => defs.DefineStore("Combo", new Inner { Step = 1 })));
        Store<Inner> combo = Defs.Store<Inner>("Combo");
        Expect.Equal(1, Mage.Get(combo).Step);
        Mage.Set(combo, new Inner { Step = 4 });
        Expect.Throws<GasException>(() => World.Save(), "step");
    }

    public void ARuleThatWritesTheStateIsCaughtAndUndone()
    {
        AbilityId tried = StartWith(new Scribbler());
        ulong hash = World.Hash;
        Expect.Throws<CallbackException>(() => Mage.CheckActivation(tried), "may only read");
        Expect.Equal(hash, World.Hash);
    }

    public void TheSyncTestFindsStateThatIsKeptAnywhereElse()
    {
        int hits = 0;
        World.HitLanded += _ => hits++;
        World.SyncTest(world => { Mage.Activate(Slash, Orc); world.Advance(Seconds(1)); });
        Expect.Equal((1, 90), (hits, Orc[Health]));

        int outside = 0;
        Expect.Equal(Status.Mismatch, Expect.Throws<GasException>(() => World.SyncTest(_ => Orc.TakeHit(++outside)), "Health").Status);
        ExpectSound();
    }

    public void ASnapshotIsReusedAndRefusedOnceDisposed()
    {
        Snapshot snapshot = World.TakeSnapshot();
        Orc.TakeHit(5);
        World.TakeSnapshot(snapshot);
        World other = Own(new World(Defs));
        other.Restore(snapshot);
        Expect.Equal(95, other.FindActor("orc")[Health]);

        Expect.Fails(Status.ForeignHandle, () => Own(new World(Define(Content))).Restore(snapshot));
        snapshot.Dispose();
        snapshot.Dispose();
        Expect.Throws<ObjectDisposedException>(() => World.Restore(snapshot));
    }

    public void ADamagedSaveLeavesTheWorldAsItWas()
    {
        byte[] save = World.Save();
        ulong hash = World.Hash;
        save[save.Length / 2] ^= 1;
        Expect.Fails(Status.BadSave, () => World.Load(save));
        Expect.Throws<GasException>(() => World.Load([]));
        Expect.Fails(Status.File, () => World.LoadFromFile("no such file"));
        Expect.Equal(hash, World.Hash);
    }

    public void AnActorIsSavedAlone()
    {
        Orc.TakeHit(5);
        Actor twin = World.LoadActor(World.Save(Orc), key: 77);
        Expect.Equal((77UL, 95), (twin.Key, twin[Health]));
    }

    public void AHotReloadReachesARunInMidWait()
    {
        (Definitions old, AttributeId oldHealth) = (Defs, Health);
        Mage.Activate(Slash, Orc);
        World.Reload(Define(Content.Replace("add: 10", "add: 25").Replace("Mana: 50", "Mana: 50, Focus: 1")));
        old.Dispose();
        World.Advance(Seconds(0.3));
        Expect.Equal(75, Orc[Health]);
        Expect.Fails(Status.ForeignHandle, () => _ = Orc[oldHealth]);
    }

    public void AReloadThatWouldLoseSomethingFailsOrWarns()
    {
        Definitions old = Defs, smaller = Define(Content.Replace("Stun:", "Daze:"));
        Orc.Apply(Defs.Effect("Stun"));
        Expect.Mentions(Expect.Throws<GasException>(() => World.Reload(smaller), "Stun").Problems[0].Message, "Stun");
        Expect.True(Defs == old && Orc.Has(Defs.Tag("State.Stunned")));
        Expect.Mentions(World.Reload(smaller, dropUnknown: true).Single().ToString(), "Stun");
        ExpectSound();
    }

    public void AWorldThatHasRunOutOfMemorySaysSoUntilItIsRestored()
    {
        World small = Own(new World(Define(Content, defs => defs.DefineCommand<int>("Flood", (actor, _) => { while (true) actor.World.CreateActor(); })), maxBytes: 200_000));
        Actor first = small.CreateActor(1);
        Snapshot snapshot = Own(small.TakeSnapshot());
        Expect.Throws<Exception>(() => first.Submit(small.Definitions.Command<int>("Flood"), 0), "memory");
        Expect.Fails(Status.WorldFailed, () => _ = first.Key);
        Expect.Fails(Status.WorldFailed, () => _ = first.Key);
        small.Restore(snapshot);
        Expect.Equal(1UL, first.Key);
    }

    private struct Inner
    {
        [Within(0, 3)] public int Step;
        public ActorId Who;
    }

    private unsafe struct Everything
    {
        public bool Flag;
        public GasTime When;
        public sbyte Small;
        public Tag Tag;
        public char Letter;
        public Vec3 Point;
        public Stance Stance;
        public ActiveEffectId Effect;
        public fixed ushort Marks[3];
        public Inner Inner;
        public Team Team;
        public AbilityId Ability;

        public float Ratio { get; set; }
    }

    private unsafe struct Reordered
    {
        public float Ratio;
        public AbilityId Ability;
        public Team Team;
        public Inner Inner;
        public fixed ushort Marks[3];
        public ActiveEffectId Effect;
        public Stance Stance;
        public Vec3 Point;
        public char Letter;
        public Tag Tag;
        public sbyte Small;
        public GasTime When;
        public bool Flag;
    }

    private struct WithPointer
    {
        public IntPtr Address;
    }

    [StructLayout(LayoutKind.Explicit)]
    private struct Overlapped
    {
        [FieldOffset(0)] public int A;
        [FieldOffset(0)] public float B;
    }

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private struct Packed
    {
        public byte A;
        public long B;
    }

    private struct Empty;

    private abstract class Idle : Ability
    {
        protected override void Activate() => End();
    }

    private abstract class Counting : Idle
    {
        private int inherited;
    }

    private sealed class Forgetful(int captured) : Counting
    {
        private static int total;
        private readonly List<ActorId> victims = [];
        private readonly Random dice = new();
        private readonly int[] array = [1];
        private readonly Action? hook;
        private readonly (int, List<int>) box;
        private int count;

        private int Property { get; set; }

        private async Task Later() => await Task.Delay(captured++);
    }

    private sealed class Constant : Idle
    {
        private const int Most = 3;
        private static readonly GasTime Pause = Seconds(1);
        private readonly IReadOnlyList<double> scales = [1, 2];
        private readonly (string, Vec3) pair = ("a", default);
        private readonly Tuning tuning = new();

        [NotState] private int Calls { get; set; }

        private sealed class Tuning
        {
            public double Reach { get; } = 2;
        }
    }

    private sealed class Misdeclared : Idle
    {
        [Continuation] private void Later(int argument) => End();
    }

    private sealed class Needy : Idle
    {
        [Need] private double Power { get; }
    }

    private sealed class Scribbler : Ability<int>
    {
        protected override bool CanActivate() => ++State > 0;

        protected override void Activate() => End();
    }
}
