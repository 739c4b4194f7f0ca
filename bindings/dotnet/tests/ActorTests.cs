using System;
using System.Collections.Generic;
using System.Linq;

namespace Gaskit.Tests;

internal sealed class ActorTests : Game
{
    public void ActorsAreFoundByKeyAndListed()
    {
        Actor third = World.CreateActor(33);
        Expect.Equal((Orc, third, 33UL), (World.FindActor("ORC"), World.FindActor(33), third.Key));
        Expect.True(World.FindActor(34).IsNone && World.FindActor(34) == default);
        Expect.Fails(Status.Duplicate, () => World.CreateActor(33));

        Expect.Equal(3, World.Actors.Count);
        foreach (Actor actor in World.Actors) actor.Destroy();
        Expect.Equal(0, World.Actors.Count);
    }

    public void AttributesAreReadSetAndRemoved()
    {
        Mage.SetBase(Health, 500);
        Expect.Equal((100, 100), (Mage[Health], Mage.BaseOf(Health)));
        Mage.RemoveAttributes(Defs.AttributeSet("Magic"));
        Expect.False(Mage.Has(Mana));
        Expect.Fails(Status.Missing, () => _ = Mage[Mana]);
        Expect.Fails(Status.BadNumber, () => Mage.SetBase(Health, double.NaN));
    }

    public void TagsAreCountedAndQueried()
    {
        Orc.AddTag(Burning);
        Orc.AddTag(Burning);
        Orc.RemoveTag(Burning);
        Expect.True(Orc.Has(Defs.Tag("State")) && Burning.Matches(Defs.Tag("State")) && !Mage.Has(Burning));
        Expect.Equal(1, Orc.CountOf(Burning));

        TagQuery query = Defs.Query("State.Burning & !State.Stunned");
        Span<ActorId> found = stackalloc ActorId[2];
        Expect.True(Orc.Matches(query));
        Expect.Equal((1, Orc.Id), (World.Select(query, found), found[0]));
        Expect.Equal(1, World.Select(query, default));
    }

    public void EffectsStackAndAreEdited()
    {
        ActiveEffect burn = Orc.Apply(Burn, Mage, level: 2, stacks: 2).ActiveEffect;
        EffectInfo info = World.InfoOf(burn);
        Expect.Equal((Burn, Mage.Id, 2, 2U, Seconds(3)), (info.Effect, info.Source, info.Level, info.Stacks, info.TimeLeft));
        World.SetStacks(burn, 3);
        World.SetTimeLeft(burn, GasTime.Forever);
        Expect.Equal((3, GasTime.Forever), (Orc.StacksOf(Burn), Orc.TimeLeftOf(Burn)));

        foreach (ActiveEffect effect in Orc.Effects) World.Remove(effect);
        Expect.False(World.Exists(burn));
        Orc.Apply(Burn);
        Orc.RemoveEffects(Defs.Query("State.Burning"));
        Expect.False(Orc.Has(Burning));
    }

    public void ARefusedEffectIsAResultAndNoException()
    {
        Orc.Apply(Burn);
        Outcome outcome = Orc.Apply(Defs.Effect("Stun"));
        Expect.Equal((false, EffectRefusal.ApplyIf), (outcome.Accepted, outcome.Refusal));
    }

    public void CallerValuesComeFromASpan()
    {
        Orc.Apply(Defs.Effect("Drain"), callers: [new CallerValue(Defs.Tag("Data.Size"), -7)]);
        Expect.Equal(43, Orc[Mana]);
    }

    public void HitsKillAndTheDeadRevive()
    {
        Hit hit = Orc.TakeHit(130, Mage);
        Expect.Equal((100, 30, true, false), (hit.Dealt, hit.Excess, hit.Killed, hit.Heals));
        Expect.True(Orc.IsDead(Health) && Orc.Revive(Health, 5) && !Orc.Revive(Health, 5));
        Expect.Equal(5, Orc[Health]);
    }

    public void ARefusedActivationGivesEveryReason()
    {
        Attempt first = Mage.Activate(Ignite, Orc);
        Expect.True(first.Started && World.Exists(first.Run) && Mage.IsRunning(Ignite));
        World.Advance(Seconds(1));
        Mage.SetBase(Mana, 3);

        Expect.Equal(Refusals.Cooldown | Refusals.Cost, Mage.Activate(Ignite, Orc).Refusals);
        ActivationCheck check = Mage.CheckActivation(Ignite);
        Expect.Equal((Mana, 20, Seconds(4.5)), (check.ShortOf, check.Needed, check.CooldownLeft));
        Expect.Mentions(Mage.ExplainActivation(Ignite), "Mana");
        Expect.Equal((Seconds(4.5), Seconds(5)), (Mage.CooldownOf(Ignite).Left, Mage.CooldownOf(Ignite).Duration));
        Mage.SetCooldown(Ignite, GasTime.Zero);
        Expect.Equal(Refusals.Cost, Mage.CheckActivation(Ignite).Refusals);
    }

    public void SetsAreGrantedAndChargesSpent()
    {
        AbilityId blink = Defs.Ability("Blink");
        Expect.Equal(Refusals.NotGranted, Mage.CheckActivation(blink).Refusals);
        GrantedSet kit = Mage.Grant(Defs.AbilitySet("Kit"));
        Mage.Activate(blink);
        Expect.Equal((1U, 2U, Seconds(4)), (Mage.ChargesOf(blink).Left, Mage.ChargesOf(blink).Most, Mage.ChargesOf(blink).Next));
        World.Revoke(kit);
        Expect.False(Mage.Has(blink));
    }

    public void APressActivatesAndARunCanBeCancelled()
    {
        Mage.Press(Defs.Input("spell"), Orc);
        Expect.Equal(1, Mage.Cancel(Ignite));
        Mage.SetInputsDown([]);
        Mage.Activate(Ignite, [TargetData.Of(Orc), TargetData.Of(Mage)]);
        World.Advance(Seconds(0.5));
        Expect.True(Orc.Has(Burning) && Mage.Has(Burning));
    }

    public void AnActorsClockSlowsAndHolds()
    {
        Orc.Apply(Burn);
        Orc.SetRate(0.5);
        Orc.Hold(Seconds(1));
        World.Advance(Seconds(3));
        Expect.Equal(Seconds(2), Orc.TimeLeftOf(Burn));
    }

    public void TeamsFollowOwners()
    {
        Actor pet = World.CreateActor();
        pet.SetOwner(Mage);
        Expect.Equal((Mage, Team.Named("mage"), Relation.Enemy), (pet.Owner, pet.Team, pet.RelationTo(Orc)));
    }

    public void TooltipsHaveTheActorsNumbers()
    {
        Expect.Equal("Deals 1.5 for 20 mana.", Mage.Describe(Ignite));
        Expect.Equal("열 4,5", Mage.Describe((Subject)Ignite with { Level = 3, Translation = "열 {heat}", DecimalMark = "," }));
        Expect.Equal((1.5, 20), (Mage.NumberOf(Ignite, "heat"), Mage.NumberOf(Ignite, "cost")));
        Expect.Throws<GasException>(() => Mage.Describe((Subject)Ignite with { Translation = "{haet}" }), "haet");
        Expect.Equal(150, World.Evaluate(Defs.Formula("source.Mana + Health"), Mage, Orc));
    }

    public void ATooltipOfAnyLengthFillsASpanOrSaysThatItDoesNotFit()
    {
        char[] text = new char[2000];
        foreach (int size in Enumerable.Range(1020, 8).Append(0))
        {
            Subject subject = (Subject)Ignite with { Translation = new string('x', size) };
            Expect.True(Mage.TryDescribe(subject, text, out int length));
            Expect.Equal((subject.Translation, subject.Translation), (new string(text, 0, length), Mage.Describe(subject)));
        }
        Expect.False(Mage.TryDescribe(Ignite, text.AsSpan(0, 5), out _));
    }

    public void BuffsAndTheCastBarAreListed()
    {
        Expect.True(Mage.Cast is null);
        Mage.Activate(Ignite, Orc);
        World.Advance(Seconds(0.25));
        Expect.Equal((Ignite, 0.5), (Mage.Cast!.Value.Ability, Mage.Cast.Value.Progress));
        World.Advance(Seconds(1.25));

        Span<ActiveEffectId> buffs = stackalloc ActiveEffectId[4];
        Expect.Equal((1, "2 s left"), (Orc.ListBuffs(buffs), Orc.Describe(buffs[0])));
        Span<Cue> cues = stackalloc Cue[4];
        Expect.Equal((1, Defs.Tag("Cue.Fire.Burning")), (Orc.ListCues(cues), cues[0].Tag));
    }

    public void AStaleOrZeroHandleThrowsFromEveryKindOfCall()
    {
        ActiveEffect burn = Orc.Apply(Burn).ActiveEffect;
        Orc.Destroy();
        Expect.False(Orc.Exists || default(Actor).Exists);
        foreach (Action<Actor> call in Calls())
        {
            Expect.Fails(Status.StaleHandle, () => call(Orc));
            Expect.Fails(Status.ZeroHandle, () => call(default));
        }
        Expect.Fails(Status.StaleHandle, () => World.InfoOf(burn));
        Expect.Fails(Status.ZeroHandle, () => Mage.Apply(default));
        Expect.Fails(Status.StaleHandle, () => World.Actor(new ActorId(ulong.MaxValue)).Destroy());
        ExpectSound();
    }

    public void ADisposedWorldThrowsFromEveryKindOfCall()
    {
        List<Action<Actor>> calls = Calls();
        World.Dispose();
        World.Dispose();
        Expect.False(Orc.Exists);
        foreach (Action<Actor> call in calls) Expect.Throws<ObjectDisposedException>(() => call(Orc));
        Expect.Throws<ObjectDisposedException>(() => World.Advance(Frame));
        Expect.Throws<ObjectDisposedException>(() => World.Save());
        Expect.Throws<ObjectDisposedException>(() => World.TakeSnapshot());
        Expect.Throws<ObjectDisposedException>(() => _ = new Server(World));
    }

    public void HandlesOfAnotherWorldOrOtherDefinitionsAreRefused()
    {
        Actor stranger = Own(new World(Defs)).CreateActor();
        Expect.True(stranger.Id == Mage.Id && stranger != Mage);
        Expect.Throws<ArgumentException>(() => Orc.Activate(Ignite, stranger), "another world");

        Definitions others = Define(Content + "constants: {other: 1}");
        Expect.Fails(Status.ForeignHandle, () => Orc.Apply(others.Effect("Burn")));
        TagQuery query = others.Query("State.Burning");
        Formula formula = others.Formula("1");
        others.Dispose();
        Expect.Fails(Status.ForeignHandle, () => Orc.Matches(query));
        Expect.Fails(Status.ForeignHandle, () => World.Evaluate(formula));
    }

    public void DefinitionsLastAsLongAsTheirWorlds()
    {
        Definitions defs = Defs;
        defs.Dispose();
        defs.Dispose();
        GC.Collect();
        Mage.Activate(Slash, Orc);
        ExpectSound();
        World.Dispose();
        Expect.Throws<ObjectDisposedException>(() => defs.Effect("Burn"));
        Expect.Throws<ObjectDisposedException>(() => _ = new World(defs));
    }

    private List<Action<Actor>> Calls()
    {
        (AttributeId health, Tag burning, EffectId burn, AbilityId ignite, InputId spell) = (Health, Burning, Burn, Ignite, Defs.Input("spell"));
        return
        [
            a => _ = a[health],
            a => _ = a.Key,
            a => _ = a.Placement,
            a => _ = a.Cast,
            a => a.Has(burning),
            a => a.AddTag(burning),
            a => a.Apply(burn),
            a => a.Grant(ignite),
            a => a.Activate(ignite),
            a => a.CheckActivation(ignite),
            a => a.CancelAll(),
            a => a.Press(spell),
            a => a.CooldownOf(ignite),
            a => a.Describe(ignite),
            a => a.ListBuffs(default),
            a => a.Random(),
            a => a.TakeHit(1),
            a => a.Effects.MoveNext(),
            a => a.Destroy(),
        ];
    }
}
