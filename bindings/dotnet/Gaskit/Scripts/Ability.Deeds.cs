// What a run knows and does. Each deed is the owner's, with the run's level, ability and context.

using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

public abstract unsafe partial class Ability
{
    /// <summary>The actor whose run it is.</summary>
    protected Actor Owner => World.Actor(Handle->actor);

    /// <summary>The first of its targets. It may be none, or have been destroyed.</summary>
    protected Actor Target => World.Actor(Handle->target);

    /// <summary>All of its targets. The span lasts until the method that the library has called returns.</summary>
    protected ReadOnlySpan<TargetData> Targets => SpanOf(Read(gas_targets_of(Handle)));

    /// <summary>The level that it started with.</summary>
    protected double Level => Handle->level;

    /// <summary>None in <see cref="CanActivate"/>.</summary>
    protected Run Run => new(World, Handle->run);

    /// <summary>Whether something has ended it, as its own deed may have.</summary>
    protected bool HasEnded => gas_has_ended(Handle);

    /// <summary>Whether its input is down.</summary>
    protected bool IsHeld => gas_is_held(Handle);

    /// <summary>The event that has triggered it, or null.</summary>
    protected GameplayEvent? Trigger => GameplayEvent.From(World, Read(gas_trigger_event(Handle)));

    /// <summary>Pays the cost and starts the cooldown, or does neither. False does not end the run.</summary>
    protected bool Commit() => Check(gas_commit(Handle));

    /// <summary>Pays the cost alone.</summary>
    protected bool CommitCost() => Check(gas_commit_cost(Handle));

    /// <summary>Starts the cooldown alone.</summary>
    protected bool CommitCooldown() => Check(gas_commit_cooldown(Handle));

    /// <summary>Commits, or else cancels the run. Says whether it goes on.</summary>
    protected bool CommitOrCancel()
    {
        bool committed = gas_commit_or_cancel(Handle);
        return world!.Made(committed, !committed);
    }

    /// <summary>Gives back a share, from 0 to 1, of what the last commit took. It works once for each commit.</summary>
    protected bool Refund(double share = 1) => Check(gas_refund(Handle, share));

    /// <summary>Ends the run as finished, and stops its waits.</summary>
    protected void End() => Check(gas_end(Handle));

    /// <summary>Ends the run as cancelled, and stops its waits.</summary>
    protected void Cancel() => Check(gas_end_cancelled(Handle));

    /// <summary>While it declines, only revoking it or destroying its owner ends it from outside.</summary>
    protected void SetCancellable(bool cancellable) => Check(gas_set_cancellable(Handle, cancellable));

    /// <summary>Says whether the owner accepted it.</summary>
    protected bool ApplyToSelf(EffectId effect) => Check(gas_apply_to_self(Handle, effect));

    /// <summary>Gives how many accepted it.</summary>
    protected int ApplyToTargets(EffectId effect) => Count(gas_apply_to_targets(Handle, effect));

    /// <summary>The same, with one value for the effect to read.</summary>
    protected int ApplyToTargets(EffectId effect, Tag caller, double value) => Count(gas_apply_to_targets_with(Handle, effect, caller, value));

    /// <summary>Says whether the target accepted it. One that is none, or has been destroyed, does not.</summary>
    protected bool ApplyTo(ActorId target, EffectId effect, ReadOnlySpan<CallerValue> callers = default)
    {
        fixed (CallerValue* values = &callers.First())
        {
            var desc = new gas_apply_desc { callers = new gas_list { items = values, count = (nuint)callers.Length } };
            return Check(gas_apply_to(Handle, target, effect, callers.IsEmpty ? null : &desc, null));
        }
    }

    /// <summary>Applies an effect that is taken back when the run ends.</summary>
    protected bool ApplyForRun(ActorId target, EffectId effect) => Check(gas_apply_for_run(Handle, target, effect));

    /// <summary>Deals a hit, and gives what the target's pool lost.</summary>
    protected double Damage(ActorId target, double amount, Tag type = default) => Amount(gas_damage(Handle, target, amount, type));

    /// <summary>Heals, and gives what the target's pool gained.</summary>
    protected double Heal(ActorId target, double amount, Tag type = default) => Amount(gas_heal(Handle, target, amount, type));

    /// <summary>Sends a gameplay event.</summary>
    protected bool SendTo(ActorId target, Tag tag, double magnitude = 0) => Check(gas_send_to(Handle, target, tag, magnitude));

    /// <summary>Plays a cue on an actor.</summary>
    protected bool ExecuteCue(ActorId actor, Tag cue, double magnitude = 0) => Check(gas_execute_cue_on(Handle, actor, cue, magnitude));

    /// <summary>Spawns from a template, where the owner is and faces, with a flight or none.</summary>
    protected Actor Launch(TemplateId from, Move? flight = null)
    {
        Move move = flight.GetValueOrDefault();
        ActorId made = gas_launch(Handle, from, flight.HasValue ? &move : null);
        return world!.Actor(world.Made(made, made.IsNone));
    }

    /// <summary>Makes these the run's targets.</summary>
    protected void SetTargets(ReadOnlySpan<TargetData> targets)
    {
        fixed (TargetData* items = &targets.First()) Check(gas_set_targets(Handle, new gas_targets { items = items, count = (nuint)targets.Length }));
    }

    /// <summary>Makes those whom a search finds the run's targets, but for those that it remembers. Gives how many there are.</summary>
    protected int Retarget(in Search search)
    {
        gas_search native = search.For(World);
        return Count(gas_retarget(Handle, &native));
    }

    /// <summary>Adds to the set of actors that the run keeps so as to strike each once. Says whether the actor is new to it.</summary>
    protected bool Remember(ActorId actor) => Read(gas_remember(Handle, actor));

    /// <summary>Empties that set.</summary>
    protected void Forget() => Check(gas_forget(Handle));

    internal static ReadOnlySpan<TargetData> SpanOf(gas_targets targets) => new(targets.items, (int)targets.count);

    internal T Read<T>(T value) => world!.Read(value);

    private gas_event* Read(gas_event* value) => (gas_event*)Read((IntPtr)value);

    private bool Check(Status status) => world!.Check(status);

    private int Count(nuint count) => world!.Count(count);

    private double Amount(double amount) => world!.Made(amount, amount == 0);
}
