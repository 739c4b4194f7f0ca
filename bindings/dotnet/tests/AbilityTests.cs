using System;
using System.Collections.Generic;
using System.IO;

namespace Gaskit.Tests;

// Mono 6.8 cannot index a ReadOnlySpan from code that is built for .NET Standard, hence ToArray.
internal sealed class AbilityTests : Game
{
    private readonly List<string> log = [];

    private string Log => string.Join("; ", log);

    public void EachAbilityOfOneClassHasItsOwnNeeds()
    {
        Start(Define(Content.Replace("  Blink:", "  Jab: {extends: Slash, uses: {hit: Burn}, numbers: {swing: 0.1}}\n  Blink:")));
        Mage.Grant(Defs.Ability("Jab"));
        Mage.Activate(Slash, Orc);
        Mage.Activate(Defs.Ability("Jab"), Orc);
        World.Advance(Seconds(0.1));
        Expect.Equal((100, true), (Orc[Health], Orc.Has(Burning)));
        World.Advance(Seconds(0.2));
        Expect.Equal(90, Orc[Health]);
    }

    public void AMissingNeedFailsTheLoadByName() =>
        Expect.Throws<GasException>(() => Start(Define(Content.Replace("swing: 0.3, ", ""))), "swing");

    public void DeedsActAsTheOwner()
    {
        AbilityId tried = StartWith(new Doer(log), "numbers: {blast_power: 10 * level + 1}, cost: {Mana: 10}");
        Mage.Activate(tried, Orc);
        Expect.Equal("11; 4; True; False; 1; Finished", Log);
        Expect.Equal((93, 45, 48, false), (Orc[Health], Mage[Mana], Orc[Mana], Orc.Has(Burning)));
    }

    public void EachKindOfWaitReportsToItsContinuation()
    {
        AbilityId tried = StartWith(new Waiter(log), "input: hold");
        Ticket ticket = default;
        World.Requested += n => ticket = n.Ticket;
        Mage.Press(Defs.Input("hold"), Orc);
        World.Advance(Seconds(1));
        Mage.Release(Defs.Input("hold"));
        Mage.SendEvent(Defs.Tag("Event.Shout"), 5, Orc);
        World.Answer(ticket, 7, [TargetData.At(new Vec3(1, 0, 0))]);
        Orc.TakeHit(60, Mage);
        Mage.ConfirmTargets();
        World.AdvanceClock(Defs.Clock("Turn"), Seconds(1));
        Expect.Equal("Fired 0; TimedOut 0; Completed 1; held 1 s; event 5 True; answer 7 (1, 0, 0); value 40; hit 60; found True; first 1", Log);
        Expect.True(Mage.IsRunning(tried) && !World.Answer(ticket));
        Orc.AddTag(Burning);
        Expect.False(Mage.IsRunning(tried));
    }

    public void RulesRefuseAndCostsOfItsOwnArePaid()
    {
        AbilityId tried = StartWith(new Ammunition());
        Expect.True(Mage.Activate(tried).Started && Mage.Activate(tried).Started);
        Expect.Equal(Refusals.Cost, Mage.Activate(tried).Refusals);
        Expect.Equal(Refusals.Cost | Refusals.Custom, Mage.Activate(tried, Mage).Refusals);
    }

    public void ARuleMayBeAskedInsideItsOwnAbility()
    {
        AbilityId tried = StartWith(new Nosy(log));
        Orc.Grant(tried);
        Mage.Activate(tried, Orc);
        Expect.Equal("asked True; asked False; back True", Log);
    }

    public void AnExceptionCancelsTheRunAndLeavesTheWorldSound()
    {
        foreach (string where in (string[])["Activate", "Later", "Pay", "CanPay", "OnEnd", "CanActivate"])
        {
            log.Clear();
            AbilityId tried = StartWith(new Faulty(where, log));
            var thrown = Expect.Throws<CallbackException>(() => { Mage.Activate(tried); World.Advance(Seconds(1)); }, "Tried");
            Expect.Equal(where, ((IOException)thrown.InnerException!).Message);
            World.Advance(Seconds(1));
            string ending = where.StartsWith("Can", StringComparison.Ordinal) ? "" : where is "Activate" or "Later" ? "Cancelled" : "Finished";
            Expect.Equal((where, ending, false), (where, Log, Mage.IsRunning(tried)));
            ExpectSound();
        }
    }

    public void MisuseInsideAnAbilityIsAnErrorAndNoCrash()
    {
        (Action<Puppet> Misuse, string Words)[] cases =
        [
            (p => p.Wait("Missing"), "[Continuation]"),
            (p => p.ReadResult(), "Only a continuation"),
            (p => p.Apply(default), "effect"),
            (_ => World.Advance(Frame), "not allowed"),
            (_ => World.Save(), "not allowed"),
            (_ => World.Reload(Define(Content)), "not allowed"),
            (p => log.Add($"{default(Number).Value}"), "[Need]"),
        ];
        foreach ((Action<Puppet> misuse, string words) in cases)
        {
            AbilityId tried = StartWith(new Puppet(misuse));
            Expect.Throws<Exception>(() => Mage.Activate(tried), words);
            Expect.False(Mage.IsRunning(tried));
            ExpectSound();
        }
    }

    public void AnAbilityThatIsKeptCannotBeUsedLater()
    {
        Puppet? kept = null;
        AbilityId tried = StartWith(new Puppet(p => kept = p));
        Mage.Activate(tried);
        Expect.Throws<InvalidOperationException>(() => kept!.Apply(Burn), "only while");
        Expect.Throws<InvalidOperationException>(() => kept!.Count(), "only while");
        Expect.Throws<InvalidOperationException>(() => new Puppet(_ => { }).Apply(Burn), "only while");
    }

    public void AnAbilityMayDestroyItsOwnerAndGoOn()
    {
        AbilityId tried = StartWith(new Puppet(p => { Mage.Destroy(); log.Add($"{p.Count()} {p.Apply(Burn)} {p.Wait(null).IsNone}"); }));
        Mage.Activate(tried);
        Expect.Equal("1 False True", Log);
        ExpectSound();
    }

    public void AnAbilityMayDisposeItsWorld()
    {
        AbilityId tried = StartWith(new Puppet(p => { World.Dispose(); Defs.Dispose(); p.Count(); }));
        Expect.True(Expect.Throws<CallbackException>(() => Mage.Activate(tried)).InnerException is ObjectDisposedException);
        Expect.Throws<ObjectDisposedException>(() => Defs.Effect("Burn"));
    }

    public void AChainThatWouldNotStopIsCutAndReported()
    {
        AbilityId tried = StartWith(new Puppet(_ => Mage.SendEvent(Defs.Tag("Event.Shout"))), "instancing: per_execution, trigger: {event: Event.Shout}");
        Expect.Throws<Exception>(() => Mage.Activate(tried), "chain");
        ExpectSound();
    }

    private sealed class Doer(List<string> log) : Ability
    {
        [NotState] private readonly List<string> log = log;

        [Need] private Number BlastPower { get; }

        [Need("Burn")] private EffectId Lent { get; }

        [Need("Drain")] private EffectId Drain { get; }

        [Need("Data.Size")] private Tag Size { get; }

        protected override void Activate()
        {
            Commit();
            Refund(0.5);
            ApplyForRun(Target, Lent);
            log.Add($"{Damage(Target, BlastPower)}; {Heal(Target, 4)}; {Remember(Target)}; {Remember(Target)}");
            Forget();
            log.Add($"{Retarget(new Search(Shape.Sphere(5), Owner.Placement) { EnemiesOf = Owner })}");
            ApplyToTargets(Drain, Size, -1);
            ApplyTo(Targets.ToArray()[0].Actor, Drain, [new CallerValue(Size, -1)]);
            End();
        }

        protected override void OnEnd(EndReason reason) => log.Add($"{reason}");
    }

    private sealed class Waiter(List<string> log) : Ability
    {
        [NotState] private readonly List<string> log = log;

        protected override void Activate()
        {
            Definitions defs = World.Definitions;
            WaitRepeat(Seconds(0.25), 2, nameof(Repeated));
            WaitInput(defs.Input("spell"), nameof(Repeated), timeout: Seconds(0.3));
            CancelWait(WaitTicks(nameof(Repeated)));
            WaitRelease(nameof(Released));
            WaitEvent(defs.Tag("Event.Shout"), nameof(Heard));
            WaitRequest(defs.Tag("Ask.Path"), 1, nameof(Answered));
            WaitHit(Target, HitRole.Damaged, nameof(Struck));
            WaitThreshold(Target, defs.Attribute("Health"), Comparison.Below, 50, nameof(Fallen));
            WaitTargets(new Targeting { Shape = TargetingShape.SphereAtOwner, Radius = 5 }, Confirmation.ByGame, nameof(Found));
            WaitFirst([WaitDelay(Seconds(9), null), WaitClock(defs.Clock("Turn"), Seconds(1), null)], nameof(First));
            WaitTagAdded(Target, defs.Tag("State.Burning"), ThenEnd);
        }

        [Continuation] private void Repeated() => log.Add($"{Result.Outcome} {Result.Index}");

        [Continuation] private void Released() => log.Add($"held {Result.Time}");

        [Continuation] private void Heard() => log.Add($"event {Result.Value} {Result.Event?.Instigator == Target}");

        [Continuation] private void Answered() => log.Add($"answer {Result.Value} {Result.Targets.ToArray()[0].Point}");

        [Continuation] private void Struck() => log.Add($"hit {Result.Notice.Hit?.Dealt}");

        [Continuation] private void Fallen() => log.Add($"value {Result.Value}");

        [Continuation] private void Found() => log.Add($"found {Result.Targets.ToArray()[0].Actor == Target}");

        [Continuation] private void First() => log.Add($"first {Result.Index}");
    }

    private sealed class Ammunition : Ability<int>
    {
        protected override int InitialState => 2;

        protected override bool CanActivate() => Target != Owner;

        protected override bool CanPay() => State > 0;

        protected override void Pay() => State--;

        protected override void Activate()
        {
            Commit();
            End();
        }
    }

    private sealed class Nosy(List<string> log) : Ability
    {
        [NotState] private readonly List<string> log = log;

        protected override bool CanActivate()
        {
            log.Add($"asked {Owner == World.FindActor("mage")}");
            return true;
        }

        protected override void Activate()
        {
            Target.CheckActivation(World.Definitions.Ability("Tried"));
            log.Add($"back {Owner == World.FindActor("mage")}");
        }
    }

    private sealed class Faulty(string where, List<string> log) : Ability
    {
        private readonly string where = where;
        [NotState] private readonly List<string> log = log;

        protected override bool CanActivate() => Reach(nameof(CanActivate));

        protected override bool CanPay() => Reach(nameof(CanPay));

        protected override void Pay() => Reach(nameof(Pay));

        protected override void Activate()
        {
            Commit();
            WaitDelay(Seconds(0.5), nameof(Later));
            Reach(nameof(Activate));
        }

        protected override void OnEnd(EndReason reason)
        {
            log.Add($"{reason}");
            Reach(nameof(OnEnd));
        }

        [Continuation]
        private void Later()
        {
            Reach(nameof(Later));
            End();
        }

        private bool Reach(string place) => place == where ? throw new IOException(place) : true;
    }

    /// <summary>Lets a test act as the ability.</summary>
    private sealed class Puppet(Action<Puppet> act) : Ability<int>
    {
        [NotState] private readonly Action<Puppet> act = act;

        public int Count() => ++State;

        public bool Apply(EffectId effect) => ApplyToSelf(effect);

        public AbilityTask Wait(string? then) => WaitDelay(Frame, then);

        public double ReadResult() => Result.Value;

        protected override void Activate() => act(this);
    }
}
