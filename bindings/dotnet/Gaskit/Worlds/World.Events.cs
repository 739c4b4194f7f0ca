// Events. The library queues a notice of all that happens, and they are raised in order after each advance.

using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>Hears a notice. It may change the world, but not advance it or replace its state.</summary>
public delegate void NoticeHandler(Notice notice);

public sealed unsafe partial class World
{
    // By kind. An array is replaced and never changed, so a handler may add and remove others.
    private readonly NoticeHandler[]?[] handlers = new NoticeHandler[]?[(int)NoticeKind.KindCount];

    /// <summary>An actor has been made.</summary>
    public event NoticeHandler ActorCreated { add => On(NoticeKind.ActorCreated, value); remove => Off(NoticeKind.ActorCreated, value); }

    /// <summary>An actor has been destroyed. Its key is <see cref="Notice.ActorKey"/>.</summary>
    public event NoticeHandler ActorDestroyed { add => On(NoticeKind.ActorDestroyed, value); remove => Off(NoticeKind.ActorDestroyed, value); }

    /// <summary>An attribute's current value has gone from <see cref="Notice.OldValue"/> to <see cref="Notice.Value"/>.</summary>
    public event NoticeHandler AttributeChanged { add => On(NoticeKind.AttributeChanged, value); remove => Off(NoticeKind.AttributeChanged, value); }

    /// <summary>An actor has gained a tag.</summary>
    public event NoticeHandler TagAdded { add => On(NoticeKind.TagAdded, value); remove => Off(NoticeKind.TagAdded, value); }

    /// <summary>An actor has lost a tag.</summary>
    public event NoticeHandler TagRemoved { add => On(NoticeKind.TagRemoved, value); remove => Off(NoticeKind.TagRemoved, value); }

    /// <summary>An actor has accepted an effect.</summary>
    public event NoticeHandler EffectApplied { add => On(NoticeKind.EffectApplied, value); remove => Off(NoticeKind.EffectApplied, value); }

    /// <summary>A lasting effect has expired or been removed.</summary>
    public event NoticeHandler EffectRemoved { add => On(NoticeKind.EffectRemoved, value); remove => Off(NoticeKind.EffectRemoved, value); }

    /// <summary>A cue is to be played once.</summary>
    public event NoticeHandler CueExecuted { add => On(NoticeKind.CueExecuted, value); remove => Off(NoticeKind.CueExecuted, value); }

    /// <summary>A lasting cue has started.</summary>
    public event NoticeHandler CueAdded { add => On(NoticeKind.CueAdded, value); remove => Off(NoticeKind.CueAdded, value); }

    /// <summary>A lasting cue has stopped.</summary>
    public event NoticeHandler CueRemoved { add => On(NoticeKind.CueRemoved, value); remove => Off(NoticeKind.CueRemoved, value); }

    /// <summary>A run has started.</summary>
    public event NoticeHandler AbilityActivated { add => On(NoticeKind.AbilityActivated, value); remove => Off(NoticeKind.AbilityActivated, value); }

    /// <summary>An activation has been refused, for <see cref="Notice.Refusals"/>.</summary>
    public event NoticeHandler AbilityRefused { add => On(NoticeKind.AbilityRefused, value); remove => Off(NoticeKind.AbilityRefused, value); }

    /// <summary>A run has ended, for <see cref="Notice.EndReason"/>.</summary>
    public event NoticeHandler AbilityEnded { add => On(NoticeKind.AbilityEnded, value); remove => Off(NoticeKind.AbilityEnded, value); }

    /// <summary>Damage or healing has reached a pool; see <see cref="Notice.Hit"/>.</summary>
    public event NoticeHandler HitLanded { add => On(NoticeKind.Hit, value); remove => Off(NoticeKind.Hit, value); }

    /// <summary>An actor has been spawned at <see cref="Notice.Position"/>.</summary>
    public event NoticeHandler Spawned { add => On(NoticeKind.Spawned, value); remove => Off(NoticeKind.Spawned, value); }

    /// <summary>An ability asks the host for something. Give its <see cref="Notice.Ticket"/> to <see cref="Answer"/>.</summary>
    public event NoticeHandler Requested { add => On(NoticeKind.Request, value); remove => Off(NoticeKind.Request, value); }

    /// <summary>Adds a handler for any kind of notice.</summary>
    public void On(NoticeKind kind, NoticeHandler handler) =>
        handlers[PlaceOf(kind)] = [.. handlers[PlaceOf(kind)] ?? [], handler ?? throw new ArgumentNullException(nameof(handler))];

    /// <summary>Removes it again.</summary>
    public void Off(NoticeKind kind, NoticeHandler handler)
    {
        NoticeHandler[] held = handlers[PlaceOf(kind)] ?? [];
        int last = Array.LastIndexOf(held, handler);
        if (last >= 0) handlers[(int)kind] = held.Length == 1 ? null : [.. held.AsSpan(0, last), .. held.AsSpan(last + 1)];
    }

    /// <summary>Raises the events of all that has happened, without waiting for the next advance.</summary>
    public void RaiseEvents()
    {
        RefuseInCallback(nameof(RaiseEvents));
        FinishAdvance(Status.Ok);
    }

    /// <summary>Raises the events before any fault is thrown, so that a fault holds none of them back.</summary>
    internal void FinishAdvance(Status status)
    {
        // A chain that was cut is a fault of the content's, and the advance has gone on without it.
        if (status == Status.Runaway) status = Status.Ok;
        if (status <= Status.Refused && !IsDisposed && !testingSync)
        {
            gas_notices notices = gas_take_notices(Handle);
            using Visit visit = BeginVisit();
            Raise((byte*)notices.first, notices.count, notices.stride);
        }
        Check(status);
    }

    /// <summary>These calls would free or replace what a callback or a handler is reading.</summary>
    internal void RefuseInCallback(string call)
    {
        // The step of a sync test stands where the game's own loop does.
        if (visits > (testingSync ? 1 : 0))
            throw new InvalidOperationException($"{call} is not allowed inside a callback or a handler; call it once the world's call has returned.");
    }

    private static int PlaceOf(NoticeKind kind) => (uint)kind < (uint)NoticeKind.KindCount ? (int)kind : throw new ArgumentOutOfRangeException(nameof(kind));

    private void Raise(byte* first, nuint count, nuint stride)
    {
        NoticeHandler[]?[] byKind = handlers;
        for (byte* at = first, end = first + (count * stride); at < end; at += stride)
        {
            if (byKind[(int)((gas_notice*)at)->kind] is { } hearers) Tell(hearers, (gas_notice*)at);
        }
    }

    private void Tell(NoticeHandler[] hearers, gas_notice* notice)
    {
        foreach (NoticeHandler hearer in hearers)
        {
            try
            {
                if (!IsDisposed) hearer(new Notice(this, notice));
            }
            catch (Exception thrown)
            {
                Blame($"A handler of {notice->kind}", thrown);
            }
        }
    }
}
