// Snapshots, saves and hot reload. None of these calls is allowed inside a callback.

using System;
using System.Collections.Generic;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

public sealed unsafe partial class World
{
    private static readonly IntPtr SyncStepAddress = Callbacks.AddressOf<gas_sync_test_step>(SyncStep);

    private bool testingSync;

    private delegate Status Loader(gas_load_desc* desc);

    /// <summary>Copies the whole state, for <see cref="Restore"/>.</summary>
    public Snapshot TakeSnapshot()
    {
        gas_snapshot* made = gas_snapshot_create(Handle);
        try
        {
            Made(0, made == null);
        }
        catch
        {
            gas_snapshot_destroy(made);
            throw;
        }
        var snapshot = new Snapshot(Definitions, made);
        CopyRoster(snapshot);
        return snapshot;
    }

    /// <summary>Copies it into an older snapshot, whose memory is used again.</summary>
    public void TakeSnapshot(Snapshot into)
    {
        Status status = gas_snapshot_take(Handle, Own(into));
        if (status == Status.Ok) CopyRoster(into);
        Check(status);
    }

    /// <summary>
    /// Goes back to a snapshot of any world of these definitions. Events that have not been raised are
    /// dropped. An <see cref="Gaskit.Actor"/> that is in the snapshot stays good, and other handles become stale.
    /// </summary>
    public void Restore(Snapshot snapshot)
    {
        RefuseInCallback(nameof(Restore));
        Status status = gas_restore(Handle, Own(snapshot));
        if (status == Status.Ok)
        {
            snapshot.Roster.CopyTo(roster);
            Era++;
        }
        Check(status);
    }

    /// <summary>The whole state, as bytes that any platform and language can load, even after a patch.</summary>
    public byte[] Save()
    {
        gas_blob blob = default;
        return Take(gas_save_world(Handle, &blob), &blob);
    }

    /// <summary>One actor, with its items.</summary>
    public byte[] Save(Actor actor)
    {
        gas_blob blob = default;
        return Take(gas_save_actor(Handle, Own(actor), &blob), &blob);
    }

    /// <summary>Writes a save so that, whatever goes wrong, the file has all of its old bytes or all of the new.</summary>
    public void SaveToFile(string path)
    {
        fixed (byte* text = Utf8.Encode(path)) Check(gas_save_to_path(Handle, text));
    }

    /// <summary>Replaces the whole state, so find actors again by their keys. A load that fails leaves the world as it was.</summary>
    /// <param name="save">From <see cref="Save()"/>, or from another language.</param>
    /// <param name="dropUnknown">Leaves out what the content no longer has, which otherwise fails the load.</param>
    /// <returns>A warning for each thing that was left out.</returns>
    public IReadOnlyList<Problem> Load(ReadOnlySpan<byte> save, bool dropUnknown = false)
    {
        fixed (byte* pinned = &save.First())
        {
            byte* bytes = pinned;
            nuint size = (nuint)save.Length;
            return Replace(nameof(Load), dropUnknown, desc => gas_load_world(Handle, bytes, size, desc));
        }
    }

    /// <summary>Reads a file and loads it, as <see cref="Load(ReadOnlySpan{byte}, bool)"/> does.</summary>
    public IReadOnlyList<Problem> LoadFromFile(string path, bool dropUnknown = false) => Replace(nameof(LoadFromFile), dropUnknown, desc =>
    {
        fixed (byte* text = Utf8.Encode(path)) return gas_load_from_path(Handle, text, desc);
    });

    /// <summary>Adds a saved actor, or replaces the one that has its key. Replacing makes all handles but actors stale.</summary>
    /// <param name="save">From <see cref="Save(Gaskit.Actor)"/>.</param>
    /// <param name="key">In place of the key that it was saved with, unless 0.</param>
    /// <param name="dropUnknown">Leaves out what the content no longer has.</param>
    public Actor LoadActor(ReadOnlySpan<byte> save, ulong key = 0, bool dropUnknown = false)
    {
        RefuseInCallback(nameof(LoadActor));
        var desc = new gas_load_desc { key = key, drop_unknown = dropUnknown };
        fixed (byte* bytes = &save.First())
        {
            roster.EnrolAll(Handle);
            ActorId made = gas_load_actor(Handle, bytes, (nuint)save.Length, &desc);
            // A replaced actor keeps its handle, and the saved effects and runs take those of its own.
            if (!made.IsNone && roster.Has(made)) Era++;
            return Actor(Made(made, made.IsNone));
        }
    }

    /// <summary>
    /// Hot reload: moves the running game to other definitions, after raising the events that wait. Actors,
    /// runs and active effects keep their handles; find tags and definitions again. If it fails, nothing changes.
    /// </summary>
    /// <returns>A warning for each thing that <paramref name="dropUnknown"/> has left out.</returns>
    public IReadOnlyList<Problem> Reload(Definitions definitions, bool dropUnknown = false)
    {
        RefuseInCallback(nameof(Reload));
        RaiseEvents();
        return Load(nameof(Reload), dropUnknown, desc =>
        {
            gas_world* world = Handle;
            gas_defs* defs = definitions.Frozen;
            Definitions old = Definitions;
            definitions.Retain();
            // The patch may run abilities, which must find the new definitions.
            Definitions = definitions;
            code.Clear();
            lastCode = default;
            Status status = gas_reload(world, defs, desc);
            bool moved = gas_world_defs(world) == defs;
            if (!moved) Definitions = old;
            (moved ? old : definitions).Release();
            return status;
        });
    }

    /// <summary>
    /// For tests and debug builds: runs a step, rolls back, and runs it again. If the two differ, something
    /// that has a say in play is kept outside the world, and the exception names the first field that differs.
    /// Events are raised once, afterwards.
    /// </summary>
    public void SyncTest(Action<World> step)
    {
        RefuseInCallback(nameof(SyncTest));
        gas_world* world = Handle;
        void* held = Callbacks.Hold(step ?? throw new ArgumentNullException(nameof(step)));
        bool outer = testingSync;
        testingSync = true;
        Status status = gas_sync_test(world, SyncStepAddress, held);
        testingSync = outer;
        Callbacks.Release(held);
        FinishAdvance(status);
    }

    private gas_snapshot* Own(Snapshot snapshot)
    {
        RefuseForeign(snapshot.Definitions, nameof(snapshot));
        return snapshot.Handle;
    }

    private void CopyRoster(Snapshot into)
    {
        if (IsDisposed) return;
        roster.EnrolAll(pointer);
        roster.CopyTo(into.Roster);
    }

    // A patch may run abilities in mid-load, so the new era begins first.
    private Problem[] Replace(string call, bool dropUnknown, Loader load) => Load(call, dropUnknown, desc =>
    {
        BeginCall();
        (Roster, long) before = (roster, Era);
        (roster, Era) = (new Roster(), Era + 1);
        Status status = Status.Invalid;
        try
        {
            return status = load(desc);
        }
        finally
        {
            if (status != Status.Ok && !gas_world_has_failed(pointer)) (roster, Era) = before;
        }
    });

    private Problem[] Load(string call, bool dropUnknown, Loader load)
    {
        RefuseInCallback(call);
        using var problems = new ProblemList();
        var desc = new gas_load_desc { drop_unknown = dropUnknown, reporter = problems.Reporter };
        Settle(load(&desc) > Status.Refused, problems);
        return problems.Take();
    }

    private byte[] Take(Status status, gas_blob* blob)
    {
        byte[] bytes = new ReadOnlySpan<byte>(blob->data, (int)blob->size).ToArray();
        gas_blob_free(blob);
        Check(status);
        return bytes;
    }

    [MonoPInvokeCallback(typeof(gas_sync_test_step))]
    private static void SyncStep(gas_world* pointer, void* user)
    {
        World world = Of(pointer);
        using Visit visit = world.BeginVisit();
        try
        {
            if (!world.IsDisposed) Callbacks.Held<Action<World>>(user)(world);
        }
        catch (Exception thrown)
        {
            world.Blame("The step of a sync test", thrown);
        }
    }
}

/// <summary>A world's whole state, in this process's memory. It may outlive the world.</summary>
public sealed unsafe class Snapshot : IDisposable
{
    private gas_snapshot* pointer;

    internal Snapshot(Definitions definitions, gas_snapshot* pointer)
    {
        definitions.Retain();
        Definitions = definitions;
        this.pointer = pointer;
    }

    /// <summary>For <see cref="Api"/>.</summary>
    public gas_snapshot* Handle => pointer != null ? pointer : throw new ObjectDisposedException(nameof(Snapshot));

    internal Definitions Definitions { get; }

    internal Roster Roster { get; } = new();

    /// <summary>Frees it.</summary>
    public void Dispose()
    {
        if (pointer == null) return;
        gas_snapshot_destroy(pointer);
        pointer = null;
        Definitions.Release();
    }
}
