// How errors become exceptions, though none may pass through C.
//
// A call's own failure is thrown by that call. Anything else that goes wrong under it is a *fault*: an
// exception of the game's code, or an error in some reaction. Faults are kept until the outermost call
// has finished, and then go to the Error event or, if that has no handler, are thrown.
//
// So each call takes `Handle` first, and gives its result to Check, Read or Made. While nothing is
// wrong, each of those tests one flag.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

public sealed unsafe partial class World
{
    private const int MostFaults = 100; // Of one call.

    private static readonly IntPtr HearAddress = Callbacks.AddressOf<gas_world_desc_on_error>(Hear);

    private readonly List<Exception> faults = [];
    private GasException? heard; // The last error since a call began, which may be the call's own.
    private int visits;          // How many pieces of the game's code the world is in the middle of running.
    private bool troubled;

    /// <summary>
    /// Hears each exception of the game's callbacks and handlers, and each error that comes up in play,
    /// once the call under way has finished. With no handler, that call throws them.
    /// </summary>
    public event Action<Exception>? Error;

    /// <summary>For <see cref="Api"/>. An error of such a call is reported by the next call of this class.</summary>
    public gas_world* Handle
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            BeginCall();
            return pointer;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void BeginCall()
    {
        if (troubled) BeginTroubledCall();
    }

    /// <summary>For a call that gives a status. False if the rules have refused it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal bool Check(Status status)
    {
        if (troubled || status > Status.Refused) Settle(status > Status.Refused);
        return status == Status.Ok;
    }

    /// <summary>For a call that runs no reactions, so that any error is its own.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal T Read<T>(T value) => Made(value, isZero: true);

    /// <summary>For a call that runs reactions, and gives zero if it fails.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal T Made<T>(T value, bool isZero)
    {
        if (troubled) Settle(isZero && (heard is not null || gas_world_has_failed(pointer)));
        return value;
    }

    internal int Count(nuint count) => (int)Made(count, count == 0);

    /// <summary>Marks the time in which the game's code runs under a call of the world's.</summary>
    internal Visit BeginVisit() => new(this);

    internal void Blame(string culprit, Exception thrown) => Keep(new CallbackException(culprit, thrown));

    private void Keep(Exception fault)
    {
        if (faults.Count < MostFaults) faults.Add(fault);
        troubled = true;
    }

    private void KeepHeard()
    {
        if (heard is not null) Keep(heard);
        heard = null;
    }

    private void BeginTroubledCall()
    {
        if (IsDisposed) throw new ObjectDisposedException(nameof(World));
        KeepHeard();
    }

    private void Settle(bool failed, ProblemList? problems = null)
    {
        GasException? own = failed ? GasException.From(gas_world_error(pointer)) : null;
        if (own is not null && heard?.Status == own.Status) heard = null;
        if (own is not null && problems is not null) own = problems.Explain(own);
        KeepHeard();
        if (visits == 0) ReportFaults(own);
        if (own is not null) throw own;
    }

    private void ReportFaults(GasException? own)
    {
        Exception[] taken = [.. faults];
        faults.Clear();
        // A world that has failed gives zeroes and tells no one, so each call must go on asking.
        troubled = IsDisposed || gas_world_has_failed(pointer);
        if (IsDisposed) Destroy();

        if (Error is { } handler)
            Array.ForEach(taken, handler);
        else if (taken.Length > 0 && own is not null)
            throw new AggregateException([own, .. taken]);
        else if (taken.Length > 0)
            throw taken.Length == 1 ? taken[0] : new AggregateException(taken);
    }

    [MonoPInvokeCallback(typeof(gas_world_desc_on_error))]
    private static void Hear(gas_world* pointer, gas_error* error, void* user)
    {
        World world = Callbacks.Held<World>(user);
        world.KeepHeard();
        world.heard = GasException.From(error);
        world.troubled = true;
    }

    internal readonly ref struct Visit
    {
        private readonly World world;

        public Visit(World world)
        {
            this.world = world;
            world.visits++;
        }

        public void Dispose() => world.visits--;
    }
}
