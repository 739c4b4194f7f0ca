// An actor's identity, attributes, tags, effects and place. Actor.Abilities.cs and Actor.Interface.cs have the rest.

using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// An actor in a world. It is only a handle, so copy it freely. Using one that has been destroyed throws.
/// After a restore or a load it names the same actor, or throws likewise.
/// A method that gives a bool gives false if the game's rules refuse it, as they refuse to change a proxy.
/// </summary>
public readonly unsafe partial struct Actor : IEquatable<Actor>
{
    private readonly World? world;
    private readonly ActorId id;
    private readonly Identity who;

    internal Actor(World world, ActorId id) => (this.world, this.id, who) = (world, id, world.IdentityOf(id));

    /// <summary>The bare handle, which state can keep. It throws if a restore or a load has given that to another actor.</summary>
    public ActorId Id => IsReplaced ? throw World.Outdated(nameof(Actor)) : id;

    /// <summary>The world that it is in.</summary>
    public World World => world ?? RefuseNone();

    /// <summary>Whether it is the default value, which names no actor.</summary>
    public bool IsNone => id.IsNone;

    /// <summary>False if it is none, has been destroyed, or its world has been disposed. It never throws.</summary>
    public bool Exists => world is { IsDisposed: false } && !IsReplaced && gas_actor_exists(Home, id);

    /// <summary>The game's own name for it, or 0.</summary>
    public ulong Key => World.Read(gas_actor_key(Home, Id));

    /// <summary>The team that it is on now.</summary>
    public Team Team => World.Read(gas_team_of(Home, Id));

    /// <summary>The actor that owns it, or none.</summary>
    public Actor Owner => World.Actor(World.Read(gas_owner_of(Home, Id)));

    /// <summary>What it was spawned from, or none.</summary>
    public TemplateId Template => World.Read(gas_template_of(Home, Id));

    /// <summary>Zeroes until it is placed.</summary>
    public Placement Placement => World.Read(gas_placement_of(Home, Id));

    /// <summary>Its lasting effects, oldest first, for foreach. They may be removed meanwhile.</summary>
    public EffectList Effects => new(this);

    private gas_world* Home => World.Handle;

    private bool IsReplaced => world?.IdentityOf(id) is { IsUnknown: false } now && !now.Is(who);

    /// <summary>An attribute's current value.</summary>
    public double this[AttributeId attribute] => World.Read(gas_value(Home, Id, attribute));

    /// <summary>See <see cref="Id"/>.</summary>
    public static implicit operator ActorId(Actor actor) => actor.Id;

    /// <summary>Ends its runs and removes its effects.</summary>
    public bool Destroy() => World.Check(gas_actor_destroy(Home, Id));

    // ---- Attributes ----

    /// <summary>Gives it a set of attributes, at their first values.</summary>
    public bool AddAttributes(AttributeSetId set) => World.Check(gas_add_attributes(Home, Id, set));

    /// <summary>Takes the set away.</summary>
    public bool RemoveAttributes(AttributeSetId set) => World.Check(gas_remove_attributes(Home, Id, set));

    /// <summary>Whether it has the attribute's set.</summary>
    public bool Has(AttributeId attribute) => World.Read(gas_has_attribute(Home, Id, attribute));

    /// <summary>An attribute's value before lasting modifiers.</summary>
    public double BaseOf(AttributeId attribute) => World.Read(gas_base(Home, Id, attribute));

    /// <summary>Sets that, within its bounds.</summary>
    public bool SetBase(AttributeId attribute, double value) => World.Check(gas_set_base(Home, Id, attribute, value));

    /// <summary>Whether the pool, such as Health, has been emptied.</summary>
    public bool IsDead(AttributeId pool) => World.Read(gas_is_dead(Home, Id, pool));

    /// <summary>Brings it back with this much in the pool. False if it is not dead.</summary>
    public bool Revive(AttributeId pool, double value) => World.Check(gas_revive(Home, Id, pool, value));

    /// <summary>Deals it a hit that needs no effect, through the only attribute that damages, or through another.</summary>
    public Hit TakeHit(double amount, Actor source = default, Tag type = default, AttributeId through = default)
    {
        var desc = new gas_hit_desc { amount = amount, source = World.Own(source), type = type, attribute = through };
        Hit hit = default;
        World.Check(gas_deal_hit(Home, Id, &desc, &hit));
        return hit;
    }

    // ---- Tags, events and cues ----

    /// <summary>Adds a loose tag. Tags are counted.</summary>
    public bool AddTag(Tag tag) => World.Check(gas_add_tag(Home, Id, tag));

    /// <summary>Removes one count of a loose tag.</summary>
    public bool RemoveTag(Tag tag) => World.Check(gas_remove_tag(Home, Id, tag));

    /// <summary>Whether it holds the tag, or a descendant.</summary>
    public bool Has(Tag tag) => World.Read(gas_has_tag(Home, Id, tag));

    /// <summary>How many times it holds the tag and its descendants.</summary>
    public long CountOf(Tag tag) => (long)World.Read(gas_tag_count(Home, Id, tag));

    /// <summary>Whether its tags meet the query.</summary>
    public bool Matches(TagQuery query) => World.Read(gas_matches(Home, Id, World.Own(query)));

    /// <summary>Sends it a gameplay event, which wakes waits and triggers.</summary>
    public bool SendEvent(Tag tag, double magnitude = 0, Actor instigator = default)
    {
        var sent = new gas_event { tag = tag, magnitude = magnitude, instigator = World.Own(instigator) };
        return World.Check(gas_send_event(Home, Id, &sent));
    }

    /// <summary>Plays a cue that comes from no effect.</summary>
    public bool ExecuteCue(Tag tag, double magnitude = 0, Actor source = default)
    {
        var cue = new Cue { Tag = tag, Magnitude = magnitude, Source = World.Own(source) };
        return World.Check(gas_execute_cue(Home, Id, &cue, null));
    }

    /// <summary>Writes as many of the cues that are on as fit, as is needed after a restore, and gives how many there are.</summary>
    public int ListCues(Span<Cue> cues)
    {
        fixed (Cue* items = cues) return (int)World.Read(gas_active_cues(Home, Id, items, (nuint)cues.Length));
    }

    // ---- Effects ----

    /// <summary>Applies an effect to it.</summary>
    /// <param name="effect">The effect.</param>
    /// <param name="source">By default the actor itself.</param>
    /// <param name="level">For the effect's curves and formulas.</param>
    /// <param name="stacks">From 1.</param>
    /// <param name="callers">Numbers that the effect reads by tag.</param>
    public Outcome Apply(EffectId effect, Actor source = default, double level = 1, int stacks = 1, ReadOnlySpan<CallerValue> callers = default)
    {
        if (stacks < 1) throw new ArgumentOutOfRangeException(nameof(stacks));
        fixed (CallerValue* values = &callers.First())
        {
            var desc = new gas_apply_desc
            {
                source = World.Own(source),
                level = level,
                zero_level = level == 0,
                stacks = (uint)stacks,
                callers = new gas_list { items = values, count = (nuint)callers.Length },
            };
            gas_outcome outcome = default;
            return new Outcome(World, World.Check(gas_apply(Home, Id, effect, &desc, &outcome)), &outcome);
        }
    }

    /// <summary>Removes each instance of an effect.</summary>
    public bool RemoveEffects(EffectId effect) => RemoveEffects(new gas_effect_filter { effect = effect });

    /// <summary>Removes each effect whose tags match.</summary>
    public bool RemoveEffects(TagQuery tags) => RemoveEffects(new gas_effect_filter { tags = World.Own(tags) });

    /// <summary>Over all its instances of the effect.</summary>
    public long StacksOf(EffectId effect) => (long)World.Read(gas_stacks(Home, Id, effect));

    /// <summary>The longest of its instances of the effect; zero if it has none.</summary>
    public GasTime TimeLeftOf(EffectId effect) => World.Read(gas_time_left(Home, Id, effect));

    // ---- Teams and space ----

    /// <summary>With none, it is on its owner's.</summary>
    public bool SetTeam(Team team) => World.Check(gas_set_team(Home, Id, team));

    /// <summary>It then follows that one's team, and that one has the credit for what it does.</summary>
    public bool SetOwner(Actor owner) => World.Check(gas_set_owner(Home, Id, World.Own(owner)));

    /// <summary>Whether the other is its ally, its enemy or neither.</summary>
    public Relation RelationTo(Actor other) => World.Read(gas_relation_of(Home, Id, World.Own(other)));

    /// <summary>Says where it is now. It is taken to have come in a straight line.</summary>
    public bool Place(Placement placement) => World.Check(gas_set_placement(Home, Id, placement));

    /// <summary>Changes its position alone.</summary>
    public bool MoveTo(Vec3 position) => World.Check(gas_set_position(Home, Id, position));

    /// <summary>Places it with a jump, through nothing on the way.</summary>
    public bool Teleport(Placement placement) => World.Check(gas_teleport(Home, Id, placement));

    /// <summary>Moves it over time, as a dash or a knock-back does.</summary>
    public bool Propel(Move move) => World.Check(gas_propel(Home, Id, &move));

    /// <summary>Cuts such a move short.</summary>
    public bool Halt() => World.Check(gas_halt(Home, Id));

    /// <summary>Says whether it is making such a move, and gives where it is at this very instant.</summary>
    public bool TryGetMotion(out Motion motion)
    {
        fixed (Motion* found = &motion) return World.Read(gas_motion_of(Home, Id, found));
    }

    // ---- Time, dice, and the game's own state ----

    /// <summary>Sets the speed of its own clock, on which its effects, cooldowns and waits run.</summary>
    public bool SetRate(double rate) => World.Check(gas_set_rate(Home, Id, rate));

    /// <summary>Hit-stop: holds its clock for this long.</summary>
    public bool Hold(GasTime duration) => World.Check(gas_hold(Home, Id, duration));

    /// <summary>From 0 up to, but not including, 1. Its stream is part of the state, so it rolls back.</summary>
    public double Random() => World.Read(gas_random(Home, Id));

    /// <summary>From 0 up to, but not including, the limit.</summary>
    public int Random(int limit) => (int)World.Read(gas_random_below(Home, Id, checked((uint)limit)));

    /// <summary>A copy of its struct in a store.</summary>
    public T Get<T>(Store<T> store) where T : unmanaged
    {
        void* held = gas_store_read(Home, Id, store.Id);
        return World.Read(held != null ? *(T*)held : default);
    }

    /// <summary>Replaces that struct.</summary>
    public bool Set<T>(Store<T> store, in T value) where T : unmanaged
    {
        void* held = gas_store_edit(Home, Id, store.Id);
        if (held != null) *(T*)held = value;
        return World.Read(held != null);
    }

    /// <summary>Does a command of the game's own. A client does it at once, and sends it.</summary>
    public bool Submit<T>(Command<T> command, T data) where T : unmanaged => World.Check(gas_submit(Home, Id, command.Id, &data));

#pragma warning disable CS1591 // Two are equal if they are the same actor of the same world, or are both none.
    public static bool operator ==(Actor a, Actor b) => a.Equals(b);
    public static bool operator !=(Actor a, Actor b) => !a.Equals(b);
    public bool Equals(Actor other) => id == other.id && (IsNone || (world == other.world && IsSameAs(other)));
    public override bool Equals(object? obj) => obj is Actor other && Equals(other);
    public override int GetHashCode() => id.GetHashCode();
    public override string ToString() => IsNone ? "no actor" : $"actor {gas_actor_index(id)}";
#pragma warning restore CS1591

    // Apart from World, so that that is small enough to be inlined.
    private static World RefuseNone() => throw new GasException(Status.ZeroHandle, "the actor is none");

    // One that was first asked for after its destruction, as by a notice, may have no identity.
    private bool IsSameAs(Actor other) => who.Is(other.who) || ((who.IsUnknown || other.who.IsUnknown) && !IsReplaced && !other.IsReplaced);

    private bool RemoveEffects(gas_effect_filter filter) => World.Check(gas_remove_effects(Home, Id, &filter));
}

/// <summary>An actor's lasting effects, for foreach.</summary>
public unsafe struct EffectList
{
    private readonly Actor actor;

    internal EffectList(Actor actor) => this.actor = actor;

#pragma warning disable CS1591 // The pattern of foreach.
    public ActiveEffect Current { get; private set; }
    public readonly EffectList GetEnumerator() => new(actor);
    public bool MoveNext() => !(Current = new(actor.World, actor.World.Read(gas_next_effect(actor.World.Handle, actor, null, Current)))).IsNone;
#pragma warning restore CS1591
}
