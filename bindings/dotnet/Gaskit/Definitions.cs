using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Text;
using System.Threading;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// A game's content and code. Define the code, load the files that name it, and make worlds. The
/// first world or look-up freezes the definitions, and then any thread may use them.
/// </summary>
public sealed unsafe partial class Definitions : IDisposable
{
    private readonly ProblemList problems;
    private readonly List<Problem> warnings = [];
    private readonly List<string> files = [];
    private readonly List<IntPtr> heldForC = [];
    private readonly Dictionary<string, Type> dataTypes = new(StringComparer.OrdinalIgnoreCase);
    private readonly gas_defs* pointer;
    private int users = 1; // This object until it is disposed, and each world and snapshot.
    private int disposed;
    private bool loading;
    private volatile bool frozen;

    /// <summary>Starts with nothing defined.</summary>
    /// <param name="strict">Makes an error, and not a warning, of content that can never work.</param>
    public Definitions(bool strict = false)
    {
        Library.CheckVersion();
        problems = new ProblemList();
        var desc = new gas_defs_desc { reporter = problems.Reporter, strict = strict };
        gas_error error;
        pointer = gas_defs_create(&desc, &error);
        if (pointer != null) return;
        problems.Dispose();
        throw GasException.From(&error);
    }

    /// <summary>What the loads and the freeze have warned of.</summary>
    public IReadOnlyList<Problem> Warnings => warnings;

    /// <summary>Each file that has been read, included ones too, for a file watcher.</summary>
    public IReadOnlyList<string> Files => files;

    /// <summary>For <see cref="Api"/>. It lasts until these and all their worlds have been disposed.</summary>
    public gas_defs* Handle => Volatile.Read(ref users) > 0 ? pointer : throw new ObjectDisposedException(nameof(Definitions));

    /// <summary>Makes a class a body, which content names: <c>{native: Fireball}</c>.</summary>
    /// <param name="ability">It is copied for each ability that has the body, in each world.</param>
    /// <param name="name">By default the class's.</param>
    /// <exception cref="ArgumentException">It keeps something that would not roll back.</exception>
    public void Define<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)] T>(T ability, string? name = null)
        where T : Ability
    {
        var body = new Body(ability ?? throw new ArgumentNullException(nameof(ability)));
        using var scratch = new Scratch();
        gas_body_desc desc = body.Describe(name ?? ability.GetType().Name, scratch);
        desc.user = Hold(body);
        Check(gas_define_body(Changeable, &desc));
    }

    /// <summary>Defines state of the game's own that rolls back and is saved: one struct for each actor.</summary>
    /// <param name="name">For <see cref="Store{T}(string)"/>, and for saves.</param>
    /// <param name="initial">What each starts as.</param>
    /// <param name="audience">Which machines of a network game learn it.</param>
    public void DefineStore<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)] T>(
        string name, T initial = default, Audience audience = Audience.Everyone) where T : unmanaged
    {
        using var scratch = new Scratch();
        var desc = new gas_store_desc { name = scratch.Text(name), state = StateLayout.Describe(initial, scratch), audience = audience };
        Check(gas_define_store(Changeable, &desc));
        dataTypes["store " + name] = typeof(T);
    }

    /// <summary>Defines a command of the game's own, such as a move, which recordings keep and clients predict.</summary>
    /// <param name="name">For <see cref="Command{T}(string)"/>.</param>
    /// <param name="run">Does it. It is run again after a rollback, so it may keep nothing outside the world.</param>
    /// <param name="fromClients">Whether a client may send it, for an actor that it owns.</param>
    public void DefineCommand<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)] T>(
        string name, Action<Actor, T> run, bool fromClients = false) where T : unmanaged
    {
        using var scratch = new Scratch();
        var desc = new gas_command_desc
        {
            name = scratch.Text(name),
            data = StateLayout.Describe(default(T), scratch),
            run = CommandRunner.Address,
            user = Hold(new CommandRunner<T>(name, run ?? throw new ArgumentNullException(nameof(run)))),
            from_clients = fromClients,
        };
        Check(gas_define_command(Changeable, &desc));
        dataTypes["command " + name] = typeof(T);
    }

    /// <summary>Loads a YAML, JSON, CSV or INI file, and those that it includes. A load that fails defines nothing.</summary>
    /// <param name="path">Its ending gives the format.</param>
    /// <param name="readFile">In place of the file system: gives a file's bytes, or null if there is none.</param>
    public void Load(string path, Func<string, byte[]?>? readFile = null) => Load([path], readFile);

    /// <summary>Loads files that may name one another's definitions.</summary>
    public void Load(IEnumerable<string> paths, Func<string, byte[]?>? readFile = null)
    {
        using var scratch = new Scratch();
        IntPtr[] names = [.. paths.Select(path => (IntPtr)scratch.Text(path))];
        Load(readFile, (defs, desc, error) =>
            gas_load_content_files(defs, (byte**)scratch.Copy<IntPtr>(names), (nuint)names.Length, desc, error));
    }

    /// <summary>Loads content from text.</summary>
    /// <param name="text">The content.</param>
    /// <param name="name">Stands for its path: in messages, for the format, and for the folder of includes.</param>
    /// <param name="readFile">Reads what it includes, in place of the file system.</param>
    public void LoadText(string text, string name = "content.yaml", Func<string, byte[]?>? readFile = null)
    {
        using var scratch = new Scratch();
        byte[] bytes = Encoding.UTF8.GetBytes(text + "\0");
        Load(readFile, (defs, desc, error) =>
            gas_read_content(defs, scratch.Copy<byte>(bytes), (nuint)bytes.Length - 1, scratch.Text(name), desc, error));
    }

    /// <summary>Checks everything, and allows no more definitions. If it throws, they can still be added to.</summary>
    public void Freeze()
    {
        if (frozen) return;
        lock (problems)
        {
            if (!frozen) Check(gas_defs_freeze(Changeable));
            frozen = true;
        }
    }

    /// <summary>Frees them, once their worlds and snapshots have been disposed too.</summary>
    public void Dispose()
    {
        if (Interlocked.Exchange(ref disposed, 1) == 0) Release();
    }

    /// <summary>Keeps them for a world or a snapshot, until it calls <see cref="Release"/>.</summary>
    internal void Retain()
    {
        _ = Handle;
        Interlocked.Increment(ref users);
    }

    internal void Release()
    {
        if (Interlocked.Decrement(ref users) > 0) return;
        foreach (IntPtr query in queries.Values.Select(query => (IntPtr)query.Pointer)) gas_query_destroy((gas_query*)query);
        foreach (IntPtr formula in formulas.Values.Select(formula => (IntPtr)formula.Pointer)) gas_formula_destroy((gas_formula*)formula);
        gas_defs_destroy(pointer);
        foreach (IntPtr user in heldForC) Callbacks.Release((void*)user);
        problems.Dispose();
    }

    private delegate Status Loader(gas_defs* defs, gas_content_desc* desc, gas_error* error);

    private gas_defs* Changeable =>
        loading ? throw new InvalidOperationException("Definitions cannot be used while they are reading a file.") : Handle;

    private void Load(Func<string, byte[]?>? readFile, Loader load)
    {
        gas_defs* defs = Changeable;
        using var source = new ContentSource(readFile, files);
        gas_content_desc desc = source.Desc;
        gas_error error;
        Retain();
        loading = true;
        try
        {
            if (load(defs, &desc, &error) == Status.Ok)
            {
                warnings.AddRange(problems.Take());
                return;
            }
            GasException failure = problems.Explain(GasException.From(&error));
            throw source.Thrown ?? (Exception)failure;
        }
        finally
        {
            loading = false;
            Release();
        }
    }

    private void* Hold(object target)
    {
        _ = Changeable;
        void* user = Callbacks.Hold(target);
        heldForC.Add((IntPtr)user);
        return user;
    }

    private void Check(Status status)
    {
        if (status != Status.Ok) throw problems.Explain(GasException.From(gas_defs_error(pointer)));
        warnings.AddRange(problems.Take());
    }
}
