using System;
using System.Collections.Generic;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// All the state of a game: its actors, their effects and abilities, and time. One thread uses it at
/// a time. It has no finalizer, so dispose it.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    private readonly Dictionary<ulong, Ability> code = [];
    private readonly void* user;
    private gas_world* pointer;
    private Roster roster = new();
    private (AbilityId Id, Ability Code) lastCode;

    /// <summary>Starts with no actors. It keeps the definitions until it is disposed.</summary>
    /// <param name="definitions">They are frozen now, if they have not been.</param>
    /// <param name="seed">Of its random numbers.</param>
    /// <param name="maxBytes">The most memory that its state may take; 0 is no limit.</param>
    public World(Definitions definitions, ulong seed = 0, long maxBytes = 0)
    {
        Definitions = definitions ?? throw new ArgumentNullException(nameof(definitions));
        gas_defs* defs = definitions.Frozen;
        var desc = new gas_world_desc { seed = seed, max_bytes = checked((nuint)maxBytes), notices = GAS_NOTICES_ALL, on_error = HearAddress };
        desc.user = desc.callback_user = user = Callbacks.Hold(this);
        gas_error error;
        pointer = gas_world_create(defs, &desc, &error);
        if (pointer == null)
        {
            Callbacks.Release(user);
            throw GasException.From(&error);
        }
        definitions.Retain();
    }

    /// <summary>Its content and code. A <see cref="Reload"/> replaces them.</summary>
    public Definitions Definitions { get; private set; }

    /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
    public bool IsDisposed { get; private set; }

    /// <summary>How far it has been advanced.</summary>
    public GasTime Now => gas_now(Handle);

    /// <summary>Of its state: the same for the same calls, on every machine and in every language.</summary>
    public ulong Hash => Read(gas_world_hash(Handle));

    /// <summary>Whether it is being run as the authority, as a prediction, or as a replay of one.</summary>
    public Role Role => gas_world_role(Handle);

    /// <summary>Its actors, for foreach. Actors may be made and destroyed meanwhile.</summary>
    public ActorList Actors => new(this);

    /// <summary>Runs each timer at its own instant, and then raises the events of all that has happened.</summary>
    public void Advance(GasTime step)
    {
        RefuseInCallback(nameof(Advance));
        FinishAdvance(gas_advance(Handle, step));
    }

    /// <summary>Moves a named clock, such as turns. One of its units is one second.</summary>
    public void AdvanceClock(ClockId clock, GasTime step)
    {
        RefuseInCallback(nameof(AdvanceClock));
        FinishAdvance(gas_advance_clock(Handle, clock, step));
    }

    /// <summary>Makes an actor.</summary>
    /// <param name="key">The game's own name for it, such as an entity's id. Keys differ, and 0 is none.</param>
    public Actor CreateActor(ulong key = 0)
    {
        ActorId made = gas_actor_create(Handle, key);
        return Actor(Made(made, made.IsNone));
    }

    /// <summary>Makes the actor that content knows by this name.</summary>
    public Actor CreateActor(string name) => CreateActor(KeyNamed(name));

    /// <summary>Makes an actor from a template, such as a projectile. It is none if the rules refuse it.</summary>
    public Actor Spawn(TemplateId from, Vec3 position, Vec3 facing = default, Actor owner = default, Move? flight = null, ulong key = 0)
    {
        Move move = flight.GetValueOrDefault();
        var desc = new gas_spawn_desc { position = position, facing = facing, move = flight.HasValue ? &move : null, key = key };
        desc.life.source = Own(owner);
        ActorId made = gas_spawn(Handle, from, &desc);
        return Actor(Made(made, made.IsNone));
    }

    /// <summary>The actor that has this key, or none.</summary>
    public Actor FindActor(ulong key) => Actor(gas_actor_find(Handle, key));

    /// <summary>The actor that has this name, or none.</summary>
    public Actor FindActor(string name) => FindActor(KeyNamed(name));

    /// <summary>The actor of a bare handle, such as state keeps.</summary>
    public Actor Actor(ActorId id) => new(this, id);

    /// <summary>Writes as many of the actors that match as fit, and gives how many there are.</summary>
    public int Select(TagQuery query, Span<ActorId> actors)
    {
        fixed (ActorId* items = actors) return (int)Read(gas_select(Handle, Own(query), items, (nuint)actors.Length));
    }

    /// <summary>Works a formula out. Either actor may be none.</summary>
    public double Evaluate(Formula formula, Actor source = default, Actor target = default, double level = 1)
    {
        RefuseForeign(formula.Definitions, nameof(formula));
        var scope = new gas_formula_scope { source = Own(source), target = Own(target), level = level, zero_level = level == 0 };
        return Read(gas_evaluate(Handle, formula.Pointer, &scope));
    }

    /// <summary>Answers a request. False if that no longer waits.</summary>
    public bool Answer(Ticket ticket, double value = 0, ReadOnlySpan<TargetData> targets = default, bool failed = false)
    {
        fixed (TargetData* items = &targets.First())
        {
            var answer = new gas_answer { failed = failed, value = value, targets = new gas_targets { items = items, count = (nuint)targets.Length } };
            return Check(gas_answer_request(Handle, ticket, &answer));
        }
    }

    /// <summary>Whether the effect is still on its actor.</summary>
    public bool Exists(ActiveEffectId effect) => gas_effect_exists(Handle, effect);

    /// <summary>The same. False if the handle is stale.</summary>
    public bool Exists(ActiveEffect effect) => !effect.IsStale && Exists(effect.Id);

    /// <summary>Whether the run is still going.</summary>
    public bool Exists(RunId run) => gas_run_exists(Handle, run);

    /// <summary>The same. False if the handle is stale.</summary>
    public bool Exists(Run run) => !run.IsStale && Exists(run.Id);

    /// <summary>Its definition, stacks and times.</summary>
    public EffectInfo InfoOf(ActiveEffectId effect)
    {
        EffectInfo info;
        Check(gas_read_effect(Handle, effect, &info));
        return info;
    }

    /// <summary>Removes an effect early.</summary>
    public bool Remove(ActiveEffectId effect) => Check(gas_remove_effect(Handle, effect));

    /// <summary>Adds or removes stacks until it has this many.</summary>
    public bool SetStacks(ActiveEffectId effect, int stacks) => Check(gas_set_stacks(Handle, effect, checked((uint)stacks)));

    /// <summary>Sets when it expires, which may be <see cref="GasTime.Forever"/>.</summary>
    public bool SetTimeLeft(ActiveEffectId effect, GasTime left) => Check(gas_set_time_left(Handle, effect, left));

    /// <summary>False if the run declines.</summary>
    public bool Cancel(RunId run) => Check(gas_cancel_run(Handle, run));

    /// <summary>Takes a granted ability away, and ends its runs.</summary>
    public bool Revoke(AbilitySpecId spec) => Check(gas_revoke(Handle, spec));

    /// <summary>Takes a granted set away.</summary>
    public bool Revoke(GrantedSetId granted) => Check(gas_revoke_set(Handle, granted));

    /// <summary>Frees it, with its server or client. Inside a callback or a handler, that is done once the world's call returns.</summary>
    public void Dispose()
    {
        IsDisposed = troubled = true;
        if (visits == 0) Destroy();
    }

    /// <summary>Its newest server or client.</summary>
    internal Station? Station { get; set; }

    /// <summary>Counts restores and loads, after each of which a bare handle may name something else.</summary>
    internal long Era { get; private set; }

    internal static GasException Outdated(string what) =>
        new(Status.StaleHandle, $"the {what} is from before a restore or a load; find it again");

    internal Identity IdentityOf(ActorId id) => roster.IdentityOf(pointer, id);

    internal static World Of(gas_world* pointer) => Callbacks.Held<World>(gas_world_user(pointer));

    /// <summary>The object that serves the run's ability here.</summary>
    internal Ability CodeOf(gas_activation* act)
    {
        if (lastCode.Id == act->ability) return lastCode.Code;
        if (!code.TryGetValue(act->ability.Id, out Ability found))
            code[act->ability.Id] = found = Callbacks.Held<Body>(act->user).Instantiate(this, act);
        lastCode = (act->ability, found);
        return found;
    }

    /// <summary>Handles of two worlds look alike, so the library could not tell one of another's.</summary>
    internal ActorId Own(Actor actor) =>
        actor.IsNone || actor.World == this ? actor.Id : throw new ArgumentException("The actor is of another world.", nameof(actor));

    internal gas_query* Own(TagQuery? query)
    {
        if (query is null) return null;
        RefuseForeign(query.Definitions, nameof(query));
        return query.Pointer;
    }

    private void RefuseForeign(Definitions theirs, string what)
    {
        if (theirs != Definitions) throw new GasException(Status.ForeignHandle, $"the {what} comes from another set of definitions");
    }

    private static ulong KeyNamed(string name)
    {
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.Short])) return gas_key_named(text);
    }

    private void Destroy()
    {
        if (pointer == null) return;
        if (gas_world_destroy(pointer) != Status.Ok) throw GasException.From(gas_world_error(pointer));
        pointer = null;
        Callbacks.Release(user);
        Definitions.Release();
    }
}

/// <summary>A world's actors, for foreach.</summary>
public unsafe struct ActorList
{
    private readonly World world;
    private ActorId current;

    internal ActorList(World world) => this.world = world;

    /// <summary>How many there are.</summary>
    public readonly int Count => (int)gas_actor_count(world.Handle);

#pragma warning disable CS1591 // The pattern of foreach.
    public readonly Actor Current => world.Actor(current);
    public readonly ActorList GetEnumerator() => new(world);
    public bool MoveNext() => !(current = gas_actor_next(world.Handle, current)).IsNone;
#pragma warning restore CS1591
}
