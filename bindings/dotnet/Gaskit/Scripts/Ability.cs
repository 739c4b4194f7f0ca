// How the library's calls reach an ability's class. Ability.Deeds.cs and Ability.Waits.cs have what the class can do.

using System;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// The code of an ability. One object serves all of the ability's runs in a world, and its members
/// speak of the run that the library is calling it for. So it keeps nothing itself: for that, derive
/// from <see cref="Ability{TState}"/>. A run goes on until something ends it, and an exception cancels it.
/// </summary>
public abstract unsafe partial class Ability
{
    private World? world;
    private Body? body;
    private Action[] continuations = [];
    private gas_activation* act;
    private gas_task_result* result;

    internal enum Hook
    {
        Activate,
        Continue,
        End,
        Pay,
        CanActivate,
        CanPay,
    }

    /// <summary>The world of the run.</summary>
    protected World World => act != null ? world! : RefuseOutsideCall();

    /// <summary>The run, for <see cref="Api"/>. It lasts until the library's call returns.</summary>
    protected internal gas_activation* Handle
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            World.BeginCall();
            return act;
        }
    }

    /// <summary>In a continuation, what its wait has reported.</summary>
    protected TaskResult Result => result != null ? new TaskResult(World, result) : throw new InvalidOperationException("Only a continuation has a Result.");

    /// <summary>Starts a run.</summary>
    protected abstract void Activate();

    /// <summary>Is called once for each run, however it ends.</summary>
    protected virtual void OnEnd(EndReason reason)
    {
    }

    /// <summary>A condition beside those in content. It may only read.</summary>
    protected virtual bool CanActivate() => true;

    /// <summary>Whether the owner can meet a cost of the game's own. It may only read.</summary>
    protected virtual bool CanPay() => true;

    /// <summary>Takes that cost, at a commit.</summary>
    protected virtual void Pay()
    {
    }

    internal virtual gas_state_desc DescribeState(Scratch scratch) => default;

    internal Ability Copy(World home, Body of, MethodInfo[] methods)
    {
        var copy = (Ability)MemberwiseClone();
        (copy.world, copy.body) = (home, of);
        copy.continuations = Array.ConvertAll(methods, method => (Action)Delegate.CreateDelegate(typeof(Action), copy, method));
        return copy;
    }

    /// <summary>Runs one hook for C, and lets no exception out. Gives a rule's answer, which is false if it threw.</summary>
    internal static bool Call(gas_activation* act, Hook hook, gas_task_result* result = null, EndReason reason = default)
    {
        World world = World.Of(act->world);
        if (world.IsDisposed) return false;
        using World.Visit visit = world.BeginVisit();
        try
        {
            return world.CodeOf(act).Serve(act, hook, result, reason);
        }
        catch (Exception thrown)
        {
            Fail(world, act, hook, thrown);
            return false;
        }
    }

    private static void Fail(World world, gas_activation* act, Hook hook, Exception thrown)
    {
        world.Blame($"The ability {Utf8.Decode(gas_name(gas_world_defs(act->world), act->ability.Id))}", thrown);
        if (hook is Hook.Activate or Hook.Continue) _ = gas_end_cancelled(act);
    }

    private protected virtual bool Ask(Hook rule) => rule == Hook.CanActivate ? CanActivate() : CanPay();

    private World RefuseOutsideCall() => throw new InvalidOperationException($"{GetType().Name} can be used only while the library is calling it.");

    // A rule can be asked inside another call of the same object, so that one's run is put back afterwards.
    private bool Serve(gas_activation* served, Hook hook, gas_task_result* reported, EndReason reason)
    {
        gas_activation* outerAct = act;
        gas_task_result* outerResult = result;
        act = served;
        result = reported;
        try
        {
            switch (hook)
            {
                case Hook.Activate: Activate(); break;
                case Hook.Continue: continuations[reported->continuation](); break;
                case Hook.End: OnEnd(reason); break;
                case Hook.Pay: Pay(); break;
                default: return Ask(hook);
            }
            return true;
        }
        finally
        {
            act = outerAct;
            result = outerResult;
        }
    }
}

/// <summary>An ability with state, which the world holds, so that it rolls back, is saved and is predicted.</summary>
/// <typeparam name="TState">A struct of numbers, enums, times, vectors, handles, fixed buffers and other such structs.</typeparam>
public abstract unsafe class Ability<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)] TState> : Ability where TState : unmanaged
{
    /// <summary>The state itself, to read and write. A per-actor ability keeps it between runs.</summary>
    protected ref TState State
    {
        get
        {
            void* state = Handle->state;
            if (state == null) throw new InvalidOperationException("An ability that is not instanced has no state.");
            return ref *(TState*)state;
        }
    }

    /// <summary>What the state starts as.</summary>
    protected virtual TState InitialState => default;

    internal override gas_state_desc DescribeState(Scratch scratch) => StateLayout.Describe(InitialState, scratch);

    // The world takes no note of what a rule writes, so a snapshot could miss it.
    private protected override bool Ask(Hook rule)
    {
        void* state = Handle->state;
        if (state == null) return base.Ask(rule);
        TState before = *(TState*)state;
        var kept = new Span<byte>(&before, sizeof(TState));
        var held = new Span<byte>(state, sizeof(TState));
        try
        {
            bool answer = base.Ask(rule);
            return held.SequenceEqual(kept) ? answer : throw new InvalidOperationException($"{rule} may only read the State.");
        }
        catch
        {
            kept.CopyTo(held);
            throw;
        }
    }
}

/// <summary>One of an ability's <c>numbers</c>. It is worked out each time that it is read, as effects have modified it.</summary>
public readonly unsafe struct Number
{
    private readonly Ability ability;
    private readonly nuint index;

    internal Number(Ability ability, nuint index) => (this.ability, this.index) = (ability, index);

    /// <summary>Its value now.</summary>
    public double Value => Owner.Read(gas_number(Owner.Handle, index));

    /// <summary>Its value now, as that many seconds.</summary>
    public GasTime Time => Owner.Read(gas_number_as_time(Owner.Handle, index));

    private Ability Owner => ability ?? throw new InvalidOperationException("Only a Number that is marked [Need] has a value.");

    /// <summary>See <see cref="Value"/>.</summary>
    public static implicit operator double(Number number) => number.Value;

    /// <summary>See <see cref="Time"/>.</summary>
    public static implicit operator GasTime(Number number) => number.Time;
}
