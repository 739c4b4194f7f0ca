using System;
using Gaskit.Native;

namespace Gaskit;

/// <summary>One tick of a network game, for the game's physics. A client calls it again for each tick that it replays.</summary>
/// <param name="world">It has just advanced, and may be changed.</param>
/// <param name="length">Of the tick.</param>
/// <param name="notices">Those since the last tick.</param>
public delegate void StepHandler(World world, GasTime length, NoticeList notices);

/// <summary>
/// What a <see cref="Server"/> and a <see cref="Client"/> share. Neither owns a socket: each takes packets and
/// gives packets, which may be lost, repeated or reordered on the way.
/// </summary>
public abstract unsafe class Station : IDisposable
{
    private protected static readonly IntPtr StepAddress = Callbacks.AddressOf<gas_server_desc_step>(OnStep);

    private readonly byte[] outgoing = new byte[Api.GAS_MAX_PACKET_BYTES];
    private bool disposed;

    private protected Station(World world) => World = world ?? throw new ArgumentNullException(nameof(world));

    /// <summary>Give both sides the same handler.</summary>
    public event StepHandler? Step;

    /// <summary>The world that it runs.</summary>
    public World World { get; }

    private protected bool IsOpen => !disposed && !World.IsDisposed;

    /// <summary>Frees it, as disposing its world does. It says no goodbyes.</summary>
    public void Dispose()
    {
        if (!IsOpen) return;
        World.RefuseInCallback(nameof(Dispose));
        Status status = Destroy();
        disposed = status == Status.Ok;
        World.Check(status);
        GC.SuppressFinalize(this);
    }

    private protected abstract Status Destroy();

    private protected void BeginCall()
    {
        World.BeginCall();
        if (disposed) throw new ObjectDisposedException(GetType().Name);
    }

    /// <summary>Callbacks find their station through the world, which has one at a time.</summary>
    private protected void Opened(void* pointer)
    {
        if (pointer != null) World.Station = this;
        World.Made(0, pointer == null);
    }

    private protected ReadOnlySpan<byte> Keep(gas_packet* packet)
    {
        new ReadOnlySpan<byte>(packet->bytes, (int)packet->size).CopyTo(outgoing);
        return outgoing.AsSpan(0, (int)packet->size);
    }

    [MonoPInvokeCallback(typeof(gas_server_desc_step))]
    private static void OnStep(gas_network_step* step)
    {
        World world = World.Of(step->world);
        using World.Visit visit = world.BeginVisit();
        try
        {
            if (!world.IsDisposed) world.Station!.Step?.Invoke(world, step->length, new NoticeList(world, step->notices));
        }
        catch (Exception thrown)
        {
            world.Blame("A handler of Step", thrown);
        }
    }
}

/// <summary>One side's view of a connection.</summary>
public readonly struct ConnectionInfo
{
    internal unsafe ConnectionInfo(gas_connection_info* info)
    {
        (Connection, RoundTrip, Loss) = (info->connection, info->round_trip, info->loss);
        (BytesSent, BytesReceived) = ((long)info->bytes_sent, (long)info->bytes_received);
        Why = info->why == null || *info->why == 0 ? "" : Utf8.Decode(info->why)!;
    }

    /// <summary>Joining, joined, or how it has ended.</summary>
    public Connection Connection { get; }

    /// <summary>Once it has ended, why, in words.</summary>
    public string Why { get; }

    /// <summary>How long a packet takes there and back.</summary>
    public GasTime RoundTrip { get; }

    /// <summary>The share of the last 64 packets that this side sent and that were lost.</summary>
    public double Loss { get; }

    /// <summary>By this side, in all.</summary>
    public long BytesSent { get; }

    /// <summary>By this side, in all.</summary>
    public long BytesReceived { get; }
}
