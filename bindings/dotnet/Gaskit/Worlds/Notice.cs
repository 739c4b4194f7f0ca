using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// One thing that has happened. It lasts until its handler returns, so copy out what must be kept.
/// A member that its kind does not have is zero or none; C's notice_kinds.h lists them all.
/// </summary>
public readonly unsafe ref struct Notice
{
    private readonly World world;

    internal Notice(World world, gas_notice* notice)
    {
        this.world = world;
        Handle = notice;
    }

    /// <summary>For <see cref="Api"/>, and the members that only it has.</summary>
    public gas_notice* Handle { get; }

    /// <summary>What has happened.</summary>
    public NoticeKind Kind => Handle->kind;

    /// <summary>When, by the world's clock.</summary>
    public GasTime Time => Handle->time;

    /// <summary>The same happening has the same key when it is replayed, confirmed or cancelled.</summary>
    public ulong Key => Handle->key;

    /// <summary>On a client: the server has yet to agree.</summary>
    public bool IsPredicted => Handle->predicted;

    /// <summary>To whom. It may have been destroyed since.</summary>
    public Actor Actor => world.Actor(Handle->actor);

    /// <summary>By whom, or none.</summary>
    public Actor Source => world.Actor(Handle->source);

    /// <summary>The tag, the cue, the event or the request.</summary>
    public Tag Tag => Handle->tag;

    /// <summary>The effect that it is about, or that has caused it.</summary>
    public EffectId Effect => Handle->effect;

    /// <summary>The ability that it is about, or that has caused it.</summary>
    public AbilityId Ability => Handle->ability;

    /// <summary>An attribute's value, or a count of tags or stacks, before the change.</summary>
    public double OldValue => Handle->old_value;

    /// <summary>The same, after it.</summary>
    public double Value => Handle->value;

    /// <summary>The magnitude of a cue, an event, a hit or a request.</summary>
    public double Amount => Handle->amount;

    /// <summary>Of the effect or the ability.</summary>
    public double Level => Handle->level;

    // The rest share their memory, so each is read only for the kinds that have it.

    /// <summary>The attribute that has changed, or that a hit has gone through.</summary>
    public AttributeId Attribute => Kind is NoticeKind.AttributeChanged or NoticeKind.Executed or NoticeKind.Hit ? Handle->attribute : default;

    /// <summary>The input that has been pressed or released.</summary>
    public InputId Input => Kind is NoticeKind.InputPressed or NoticeKind.InputReleased ? Handle->input : default;

    /// <summary>The key of the actor that has been made or destroyed.</summary>
    public ulong ActorKey => Kind is NoticeKind.ActorCreated or NoticeKind.ActorDestroyed ? Handle->host_key : 0;

    /// <summary>The lasting effect that it is about, or whose cue has started or stopped.</summary>
    public ActiveEffect ActiveEffect => Kind is NoticeKind.EffectApplied or NoticeKind.EffectRemoved or NoticeKind.EffectStacks
        or NoticeKind.EffectInhibited or NoticeKind.EffectResumed or NoticeKind.CueAdded or NoticeKind.CueRemoved ? new(world, Handle->active_effect) : default;

    /// <summary>The run that has started, committed or ended.</summary>
    public Run Run => Kind is NoticeKind.AbilityActivated or NoticeKind.AbilityCommitted or NoticeKind.AbilityEnded ? new(world, Handle->run) : default;

    /// <summary>Why an activation was refused.</summary>
    public Refusals Refusals => Kind == NoticeKind.AbilityRefused ? (Refusals)Handle->reason : default;

    /// <summary>Why a run has ended, or null.</summary>
    public EndReason? EndReason => Kind == NoticeKind.AbilityEnded ? (EndReason)Handle->reason : null;

    /// <summary>Where an actor has spawned, arrived or touched another.</summary>
    public Vec3 Position => Kind is NoticeKind.Spawned or NoticeKind.Teleported or NoticeKind.Patrol or NoticeKind.Motion
        or NoticeKind.Contact or NoticeKind.Textures ? Handle->position : default;

    /// <summary>With which to answer a request.</summary>
    public Ticket Ticket => Kind is NoticeKind.Request or NoticeKind.RequestDropped ? gas_ticket_of(Handle) : default;

    /// <summary>The numbers of a hit, or null.</summary>
    public Hit? Hit => Kind == NoticeKind.Hit && Handle->hit != null ? *Handle->hit : null;

    /// <summary>The gameplay event, or null.</summary>
    public GameplayEvent? Event => Kind == NoticeKind.Event ? GameplayEvent.From(world, Handle->@event) : null;

    /// <summary>The point that its cause has struck, such as where to draw a cue, or null.</summary>
    public TargetData? Impact => Handle->context != null && Handle->context->hit != null ? *Handle->context->hit : null;

    /// <summary>One line of a combat log.</summary>
    public override string ToString()
    {
        World owner = world;
        gas_notice* notice = Handle;
        return Utf8.Written((buffer, size) => owner.Read(gas_notice_text(owner.Handle, notice, buffer, size)));
    }
}

/// <summary>The notices of one tick of a network game, for foreach.</summary>
public unsafe ref struct NoticeList
{
    private readonly World world;
    private readonly gas_notices notices;
    private nuint taken;

    internal NoticeList(World world, gas_notices notices)
    {
        this.world = world;
        this.notices = notices;
    }

#pragma warning disable CS1591 // The pattern of foreach.
    public readonly Notice Current => taken - 1 < notices.count ? new Notice(world, gas_notice_at(notices, taken - 1)) : throw new InvalidOperationException();
    public readonly NoticeList GetEnumerator() => new(world, notices);
    public bool MoveNext() => taken++ < notices.count;
#pragma warning restore CS1591
}

/// <summary>A gameplay event, as an ability or a handler gets it.</summary>
public readonly struct GameplayEvent
{
    private GameplayEvent(Tag tag, Actor instigator, Actor target, double magnitude) =>
        (Tag, Instigator, Target, Magnitude) = (tag, instigator, target, magnitude);

    /// <summary>Which event it is.</summary>
    public Tag Tag { get; }

    /// <summary>Who has caused it, or none.</summary>
    public Actor Instigator { get; }

    /// <summary>Whom it is about.</summary>
    public Actor Target { get; }

    /// <summary>Its number.</summary>
    public double Magnitude { get; }

    internal static unsafe GameplayEvent? From(World world, gas_event* sent) =>
        sent != null ? new GameplayEvent(sent->tag, world.Actor(sent->instigator), world.Actor(sent->target), sent->magnitude) : null;
}
