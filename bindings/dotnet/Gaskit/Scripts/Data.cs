// Stores and commands: the game's own structs, as the world keeps and carries them.

using System;
using Gaskit.Native;

namespace Gaskit;

/// <summary>The handle of a store, with the type of its struct.</summary>
public readonly struct Store<T> where T : unmanaged
{
    internal Store(StoreId id) => Id = id;

    /// <summary>For <see cref="Api"/>.</summary>
    public StoreId Id { get; }
}

/// <summary>The handle of a command, with the type of its arguments.</summary>
public readonly struct Command<T> where T : unmanaged
{
    internal Command(CommandId id) => Id = id;

    /// <summary>For <see cref="Api"/>.</summary>
    public CommandId Id { get; }
}

internal abstract unsafe class CommandRunner(string name)
{
    public static readonly IntPtr Address = Callbacks.AddressOf<gas_command_desc_run>(OnRun);

    private string Culprit => $"The command {name}";

    protected abstract void Run(Actor actor, void* data);

    [MonoPInvokeCallback(typeof(gas_command_desc_run))]
    private static void OnRun(gas_world* pointer, ActorId actor, void* data, void* user)
    {
        World world = World.Of(pointer);
        CommandRunner runner = Callbacks.Held<CommandRunner>(user);
        using World.Visit visit = world.BeginVisit();
        try
        {
            if (!world.IsDisposed) runner.Run(world.Actor(actor), data);
        }
        catch (Exception thrown)
        {
            world.Blame(runner.Culprit, thrown);
        }
    }
}

internal sealed unsafe class CommandRunner<T>(string name, Action<Actor, T> run) : CommandRunner(name) where T : unmanaged
{
    protected override void Run(Actor actor, void* data) => run(actor, *(T*)data);
}
