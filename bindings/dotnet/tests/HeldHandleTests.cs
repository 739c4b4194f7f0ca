using System.Collections.Generic;

namespace Gaskit.Tests;

/// <summary>A handle that is held across a restore or a load names the same thing, or throws.</summary>
internal sealed class HeldHandleTests : Game
{
    public void AnActorThatARestoreHasUnmadeNamesNoOther()
    {
        Snapshot snapshot = Own(World.TakeSnapshot());
        foreach ((ulong first, ulong second) in ((ulong, ulong)[])[(1, 2), (0, 0), (1, 0), (0, 1)])
        {
            World.Restore(snapshot);
            Actor unmade = World.CreateActor(first);
            ActorId bare = unmade;
            World.Restore(snapshot);
            ExpectStale(unmade);
            Actor other = World.CreateActor(second);
            Expect.True(other.Exists && other.Id == bare && other != unmade);
            ExpectStale(unmade);
            Expect.Fails(Status.StaleHandle, () => TargetData.Of(unmade));
            World.Restore(snapshot);
            Expect.True(other != unmade);
        }
    }

    public unsafe void AnActorThatIsInTheSnapshotStaysGood()
    {
        Actor keyless = World.CreateActor();
        ActorId unseen = Native.Api.gas_actor_create(World.Handle, 0);
        Snapshot early = Own(World.TakeSnapshot());
        Actor seenLater = World.Actor(unseen), late = World.CreateActor();
        Snapshot later = Own(World.TakeSnapshot());
        keyless.Destroy();
        Orc.Destroy();
        World.CreateActor();

        World.Restore(early);
        Expect.True(keyless.Exists && seenLater.Exists && !late.Exists && Orc == World.FindActor("orc"));
        Actor rival = World.CreateActor();
        World.Restore(later);
        Expect.True(late.Exists && keyless.Exists);
        ExpectStale(rival);
    }

    public void ALoadGivesNoHeldActorAnothersPlace()
    {
        World.CreateActor();
        World.CreateActor("elf");
        World other = Own(new World(Defs));
        Actor[] moved = [other.CreateActor("orc"), other.CreateActor("mage"), other.CreateActor()];
        Actor elf = other.CreateActor("elf");
        other.Load(World.Save());
        foreach (Actor actor in moved) ExpectStale(actor);
        Expect.True(elf.Exists && elf == other.FindActor("elf") && moved[0] != other.FindActor("mage"));
    }

    public void EffectsRunsAndGrantsGoStale()
    {
        Snapshot snapshot = Own(World.TakeSnapshot());
        byte[] save = World.Save();
        (ActiveEffect, Run, AbilitySpec, GrantedSet) Make() =>
            (Orc.Apply(Burn).ActiveEffect, Mage.Activate(Ignite, Orc).Run, Orc.Grant(Defs.Ability("Blink")), Mage.Grant(Defs.AbilitySet("Kit")));

        foreach (bool loads in (bool[])[false, true])
        {
            World.Restore(snapshot);
            (ActiveEffect effect, Run run, AbilitySpec spec, GrantedSet set) = Make();
            if (loads) World.Load(save); else World.Restore(snapshot);
            (ActiveEffect newEffect, Run newRun, _, _) = Make();
            Expect.False(World.Exists(effect) || World.Exists(run) || effect == newEffect);
            Expect.Fails(Status.StaleHandle, () => World.Remove(effect));
            Expect.Fails(Status.StaleHandle, () => Orc.Describe(effect));
            Expect.Fails(Status.StaleHandle, () => World.Cancel(run));
            Expect.Fails(Status.StaleHandle, () => World.Revoke(spec));
            Expect.Fails(Status.StaleHandle, () => World.Revoke(set));
            Expect.True(World.Exists(newEffect) && World.Exists(newRun));
        }
    }

    public void AnEffectOfAnActorThatIsLoadedOverNamesNoOther()
    {
        byte[] save = World.Save(Orc);
        ActiveEffect burn = Orc.Apply(Burn).ActiveEffect;
        World.LoadActor(save, key: 77);
        Expect.True(World.Exists(burn));
        World.LoadActor(save).Apply(Defs.Effect("Stun"));
        Expect.False(World.Exists(burn));
    }

    public void AFailedLoadAndAReloadKeepEveryHandle()
    {
        Actor keyless = World.CreateActor();
        ActiveEffect burn = Orc.Apply(Burn).ActiveEffect;
        Expect.Throws<GasException>(() => World.Load([1, 2, 3]));
        World.Reload(Define(Content));
        Expect.True(keyless.Exists && World.Exists(burn));
    }

    public void ADestroyedActorIsStillFoundInASet()
    {
        HashSet<Actor> held = [World.CreateActor()];
        World.On(NoticeKind.ActorDestroyed, notice => held.Remove(notice.Actor));
        foreach (Actor actor in held) actor.Destroy();
        World.CreateActor();
        World.RaiseEvents();
        Expect.Equal(0, held.Count);
    }

    public void AnAttemptSaysWhatCameOfIt()
    {
        Orc.SetBase(Mana, 0);
        Expect.Equal(("Started", "Refused: Cost"), (Mage.Activate(Ignite, Orc).ToString(), Orc.Activate(Ignite, Mage).ToString()));
    }

    private void ExpectStale(Actor actor)
    {
        Expect.False(actor.Exists);
        Expect.Fails(Status.StaleHandle, () => _ = actor.Key);
        Expect.Fails(Status.StaleHandle, () => actor.AddTag(Burning));
    }
}
