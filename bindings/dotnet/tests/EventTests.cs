using System;
using System.Collections.Generic;
using System.IO;

namespace Gaskit.Tests;

internal sealed class EventTests : Game
{
    private readonly List<string> log = [];

    public EventTests() => World.RaiseEvents();

    private string Log => string.Join("; ", log);

    public void EventsComeInOrderAfterTheAdvance()
    {
        World.AbilityActivated += n => log.Add($"start {Defs.NameOf(n.Ability)}");
        World.AbilityEnded += n => log.Add($"end {n.EndReason}");
        World.AbilityRefused += n => log.Add($"no {n.Refusals}");
        World.TagAdded += n => log.Add($"+{Defs.NameOf(n.Tag)}");
        World.TagRemoved += n => log.Add($"-{Defs.NameOf(n.Tag)} at {n.Time}");
        World.AttributeChanged += n => { if (n.Attribute == Health && n.Actor == Orc && n.Source == Mage) log.Add($"{n.OldValue}>{n.Value}"); };

        Mage.Activate(Ignite, Orc);
        Mage.Activate(Ignite, Orc);
        Expect.Equal("", Log);
        World.Advance(Seconds(4));
        Expect.Equal("start Ignite; no AlreadyRunning; +State.Burning; end Finished; 100>96; 96>92; 92>88; -State.Burning at 3.5 s", Log);
    }

    public void CuesStartStopAndCarryTheirImpact()
    {
        Tag fire = Defs.Tag("Cue.Fire");
        World.CueAdded += n => log.Add($"on {n.Tag.Matches(fire)} {n.ActiveEffect.IsNone}");
        World.CueRemoved += _ => log.Add("off");
        World.CueExecuted += n => log.Add($"at {n.Impact?.Point}");
        Mage.Activate(Ignite, [TargetData.HitOn(Orc, new Vec3(1, 2, 3))]);
        World.Advance(Seconds(1.5));
        Orc.RemoveEffects(Burn);
        Orc.ExecuteCue(fire);
        World.RaiseEvents();
        Expect.Equal("on True False; at (1, 2, 3); off; at ", Log);
    }

    public void HitsEventsAndKeysAreReadOnlyFromTheirOwnKinds()
    {
        foreach (NoticeKind kind in (NoticeKind[])[NoticeKind.Hit, NoticeKind.Event, NoticeKind.ActorDestroyed])
            World.On(kind, n => log.Add($"{n.Hit?.Dealt}/{n.Event?.Magnitude}/{n.ActorKey}"));
        Orc.TakeHit(7, Mage);
        Orc.SendEvent(Defs.Tag("Event.Shout"), 2, Mage);
        World.CreateActor(9).Destroy();
        World.RaiseEvents();
        // Stock combat sends an event for the hit too.
        Expect.Equal("/7/0; 7//0; /2/0; //9", Log);
    }

    public void ANoticeReadsAsALineOfALog()
    {
        World.EffectApplied += n => log.Add(n.ToString());
        Orc.Apply(Burn, Mage);
        World.RaiseEvents();
        Expect.Mentions(Log, "gets Burn from");
    }

    public void AHandlerMayChangeTheWorldAndRemoveItself()
    {
        void Spread(Notice notice)
        {
            World.TagAdded -= Spread;
            Mage.Apply(Burn);
        }
        World.TagAdded += Spread;
        World.TagAdded += n => log.Add(n.Actor == Orc ? "orc" : "mage");
        Orc.Apply(Burn);
        World.Advance(Frame);
        World.Advance(Frame);
        Expect.Equal(("orc; mage", 1), (Log, Mage.StacksOf(Burn)));
    }

    public void AHandlerThatThrowsHoldsNoOtherEventBack()
    {
        NoticeHandler faulty = _ => throw new IOException("oops");
        World.TagAdded += faulty;
        World.TagAdded += _ => log.Add("added");
        World.TagRemoved += _ => log.Add("removed");
        Orc.Apply(Burn);
        Expect.True(Expect.Throws<CallbackException>(() => World.Advance(Seconds(3)), "TagAdded").InnerException is IOException);
        Expect.Equal("added; removed", Log);
        World.TagAdded -= faulty;
        ExpectSound();
    }

    public void SeveralFaultsAreThrownTogetherOrGoToTheErrorEvent()
    {
        World.HitLanded += _ => throw new IOException("oops");
        Orc.Apply(Burn);
        Expect.Equal(2, Expect.Throws<AggregateException>(() => World.Advance(Seconds(2))).InnerExceptions.Count);

        World.Error += fault => log.Add(fault.InnerException!.Message);
        World.Advance(Seconds(1));
        Expect.Equal("oops", Log);
        Expect.Fails(Status.BadNumber, () => World.Advance(Seconds(-1)));
        Expect.Equal("oops", Log);
    }

    public void AHandlerMayNotAdvanceOrReplaceTheState()
    {
        Snapshot snapshot = Own(World.TakeSnapshot());
        byte[] save = World.Save();
        int refused = 0;
        Action[] calls = [() => World.Advance(Frame), World.RaiseEvents, () => World.Restore(snapshot), () => World.Load(save), () => World.Reload(Defs)];
        World.TagAdded += _ => Array.ForEach(calls, call => refused += Expect.Throws<InvalidOperationException>(call, "handler") is null ? 0 : 1);
        Orc.Apply(Burn);
        World.RaiseEvents();
        Expect.Equal(calls.Length, refused);
    }

    public void AHandlerMayDisposeTheWorld()
    {
        Definitions defs = Defs;
        World.HitLanded += n =>
        {
            World.Dispose();
            defs.Dispose();
            log.Add($"{n.Hit?.Dealt}");
        };
        Orc.Apply(Burn);
        World.Advance(Seconds(3));
        Expect.Equal("4", Log);
        Expect.Throws<ObjectDisposedException>(() => defs.Effect("Burn"));
    }
}
