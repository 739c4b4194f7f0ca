// What a run can wait for. Each wait takes the name of the method at which to go on, as nameof(Landed),
// or ThenEnd, or null for nothing. That method hears each firing of the wait, and its end.

using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

public abstract unsafe partial class Ability
{
    /// <summary>In place of a continuation, ends the run: finished if the wait completed or fired, and otherwise cancelled.</summary>
    protected const string ThenEnd = "(end)";

    /// <summary>Waits for time to pass on the owner's clock.</summary>
    protected AbilityTask WaitDelay(GasTime delay, string? then) => Continue(gas_wait_delay(Handle, delay, Ending(then)), then);

    /// <summary>Waits on a named clock, such as turns.</summary>
    protected AbilityTask WaitClock(ClockId clock, GasTime delay, string? then) => Continue(gas_wait_clock(Handle, clock, delay, Ending(then)), then);

    /// <summary>Fires after each interval, and completes at the last of <paramref name="count"/>. With null there is no last.</summary>
    protected AbilityTask WaitRepeat(GasTime interval, int? count, string? then) =>
        Continue(gas_wait_repeat(Handle, interval, count is int times ? checked((uint)times) : GAS_ENDLESS, Ending(then)), then);

    /// <summary>Fires at the end of each advance.</summary>
    protected AbilityTask WaitTicks(string? then) => Continue(gas_wait_ticks(Handle, Ending(then)), then);

    /// <summary>Waits for the ability's input to be pressed again.</summary>
    protected AbilityTask WaitPress(string? then, GasTime? timeout = null) => Continue(gas_wait_press(Handle, Ending(then)), then, timeout);

    /// <summary>Waits for the ability's input to be released. The result's time is how long it was held.</summary>
    protected AbilityTask WaitRelease(string? then, GasTime? timeout = null) => Continue(gas_wait_release(Handle, Ending(then)), then, timeout);

    /// <summary>Waits for another input.</summary>
    protected AbilityTask WaitInput(InputId input, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_input(Handle, input, Ending(then)), then, timeout);

    /// <summary>Waits for the owner to get a gameplay event.</summary>
    protected AbilityTask WaitEvent(Tag tag, string? then, GasTime? timeout = null) => Continue(gas_wait_event(Handle, tag, Ending(then)), then, timeout);

    /// <summary>Completes when the actor holds the tag.</summary>
    protected AbilityTask WaitTagAdded(ActorId actor, Tag tag, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_tag_added(Handle, actor, tag, Ending(then)), then, timeout);

    /// <summary>Completes when the actor lacks the tag.</summary>
    protected AbilityTask WaitTagRemoved(ActorId actor, Tag tag, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_tag_removed(Handle, actor, tag, Ending(then)), then, timeout);

    /// <summary>Completes when the actor meets the condition.</summary>
    protected AbilityTask WaitCondition(ActorId actor, ConditionId condition, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_condition(Handle, actor, condition, Ending(then)), then, timeout);

    /// <summary>Completes when the attribute compares so with the limit.</summary>
    protected AbilityTask WaitThreshold(ActorId actor, AttributeId attribute, Comparison comparison, double limit, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_threshold(Handle, actor, attribute, comparison, limit, Ending(then)), then, timeout);

    /// <summary>Fires for each change of the attribute.</summary>
    protected AbilityTask WaitAttributeChange(ActorId actor, AttributeId attribute, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_attribute_change(Handle, actor, attribute, Ending(then)), then, timeout);

    /// <summary>Fires for each hit in which the actor has that role.</summary>
    protected AbilityTask WaitHit(ActorId actor, HitRole role, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_hit(Handle, actor, role, Ending(then)), then, timeout);

    /// <summary>Completes when the effect has gone.</summary>
    protected AbilityTask WaitEffectRemoved(ActiveEffectId effect, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_effect_removed(Handle, effect, Ending(then)), then, timeout);

    /// <summary>Finds targets when they are confirmed, and makes them the run's.</summary>
    protected AbilityTask WaitTargets(Targeting targeting, Confirmation confirmation, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_targets(Handle, &targeting, confirmation, Ending(then)), then, timeout);

    /// <summary>Asks the host for something, through <see cref="World.Requested"/>, and waits for <see cref="World.Answer"/>.</summary>
    protected AbilityTask WaitRequest(Tag what, double amount, string? then, GasTime? timeout = null) =>
        Continue(gas_wait_request(Handle, what, amount, null, Ending(then)), then, timeout);

    /// <summary>Ends as the first of these waits does, and cancels the rest. The result's index says which.</summary>
    protected AbilityTask WaitFirst(ReadOnlySpan<AbilityTask> tasks, string? then)
    {
        fixed (AbilityTask* items = &tasks.First()) return Continue(gas_wait_first(Handle, items, (nuint)tasks.Length, Ending(then)), then);
    }

    /// <summary>Completes when all of these waits have.</summary>
    protected AbilityTask WaitAll(ReadOnlySpan<AbilityTask> tasks, string? then)
    {
        fixed (AbilityTask* items = &tasks.First()) return Continue(gas_wait_all(Handle, items, (nuint)tasks.Length, Ending(then)), then);
    }

    /// <summary>Its continuation is not called again. For a wait that has ended it does nothing.</summary>
    protected void CancelWait(AbilityTask task) => Check(gas_cancel_task(Handle, task));

    /// <summary>Sends a wait that <see cref="Api"/> has started to a continuation.</summary>
    protected AbilityTask Continue(AbilityTask task, string? then, GasTime? timeout = null)
    {
        if (World.Made(task, task.IsNone).IsNone) return task;
        if (then is not (null or ThenEnd)) task = Read(gas_continue_at(Handle, task, body!.PlaceOf(then)));
        return timeout is GasTime limit ? Read(gas_with_timeout(Handle, task, limit)) : task;
    }

    // C's GAS_THEN_END, or NULL.
    private static IntPtr Ending(string? then) => then == ThenEnd ? new IntPtr(-1) : default;
}

/// <summary>What a wait has reported. It lasts until the continuation returns.</summary>
public readonly unsafe ref struct TaskResult
{
    private readonly World world;
    private readonly gas_task_result* result;

    internal TaskResult(World world, gas_task_result* result)
    {
        this.world = world;
        this.result = result;
    }

    /// <summary>How it has fired or ended.</summary>
    public TaskOutcome Outcome => result->status;

    /// <summary>Whether it has ended as it was meant to.</summary>
    public bool Completed => Outcome == TaskOutcome.Completed;

    /// <summary>Since the wait began.</summary>
    public GasTime Elapsed => result->elapsed;

    /// <summary>The length of a tick, or how long an input was held.</summary>
    public GasTime Time => result->time;

    /// <summary>An attribute's value, an event's magnitude, what a hit dealt, or the host's answer.</summary>
    public double Value => result->value;

    /// <summary>Which firing of a repeat, or which wait of a group, from 0.</summary>
    public int Index => (int)result->index;

    /// <summary>Those that it has found, or that the host has answered with.</summary>
    public ReadOnlySpan<TargetData> Targets => Ability.SpanOf(result->targets);

    /// <summary>The event that it has heard, or null.</summary>
    public GameplayEvent? Event => GameplayEvent.From(world, result->@event);

    /// <summary>What a wait for a change, an event or a hit has heard.</summary>
    public Notice Notice => result->notice != null ? new Notice(world, result->notice) : throw new InvalidOperationException("The wait has heard no notice.");
}
