using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// A player's side of a network game. Presses, activations and commands of the actors that it owns act at once, and
/// are sent. Each frame: <see cref="Receive"/> what has come, <see cref="Advance"/> in place of the world's, give the
/// player's input, and send what <see cref="TryTakePacket"/> gives.
/// </summary>
public sealed unsafe class Client : Station
{
    private static readonly IntPtr RewoundAddress = Callbacks.AddressOf<gas_client_desc_rewound>(OnRewound);

    private readonly gas_client* pointer;

    /// <summary>Starts joining at once.</summary>
    /// <param name="world">It must have no actors, and the server's content.</param>
    /// <param name="timeout">Of a silent server. Zero is 10 s.</param>
    /// <param name="margin">Runs this much further ahead than the link needs.</param>
    public Client(World world, GasTime timeout = default, GasTime margin = default) : base(world)
    {
        world.RefuseInCallback("Making a client");
        var desc = new gas_client_desc { timeout = timeout, margin = margin, step = StepAddress, rewound = RewoundAddress };
        pointer = gas_client_create(world.Handle, &desc);
        Opened(pointer);
    }

    /// <summary>The world has gone back to the server's last word, and the ticks since are about to be replayed.</summary>
    public event Action<World>? Rewound;

    /// <summary>For <see cref="Api"/>.</summary>
    public gas_client* Handle
    {
        get
        {
            BeginCall();
            return pointer;
        }
    }

    /// <summary>Joining, joined, or how it has ended.</summary>
    public Connection Connection => gas_client_connection(Handle);

    /// <summary>How the connection is doing.</summary>
    public ConnectionInfo Info
    {
        get
        {
            gas_connection_info info;
            World.Check(gas_client_read(Handle, &info));
            return new ConnectionInfo(&info);
        }
    }

    /// <summary>The server's time in its newest frame, which proxies' values and places are as of.</summary>
    public GasTime ConfirmedTime => gas_client_confirmed_time(Handle);

    /// <summary>How far it is toward its next tick, from 0 to 1, for drawing between ticks.</summary>
    public double TickFraction => gas_client_tick_fraction(Handle);

    /// <summary>Takes a packet. False if it is dropped.</summary>
    public bool Receive(ReadOnlySpan<byte> packet)
    {
        World.RefuseInCallback(nameof(Receive));
        byte none;
        fixed (byte* bytes = &packet.First()) return World.Check(gas_client_receive(Handle, packet.IsEmpty ? &none : bytes, (nuint)packet.Length));
    }

    /// <summary>Corrects the world by what has come, runs the ticks that this much real time makes, and raises the world's events.</summary>
    public void Advance(GasTime elapsed)
    {
        World.RefuseInCallback(nameof(Advance));
        World.FinishAdvance(gas_client_advance(Handle, elapsed));
    }

    /// <summary>Gives the next packet to send, which lasts until the next call.</summary>
    public bool TryTakePacket(out ReadOnlySpan<byte> packet)
    {
        gas_packet next;
        bool found = World.Read(gas_client_next_packet(Handle, &next));
        packet = found ? Keep(&next) : default;
        return found;
    }

    /// <summary>Writes as many of the actors that it owns as fit, and gives how many there are.</summary>
    public int ListOwned(Span<ActorId> actors)
    {
        fixed (ActorId* items = actors) return (int)gas_client_owned(Handle, items, (nuint)actors.Length);
    }

    /// <summary>Whether it owns the actor, predicts it, or only sees it.</summary>
    public Standing StandingOf(Actor actor) => gas_client_standing_of(Handle, World.Own(actor));

    /// <summary>For a game that draws proxies this far behind the confirmed time, so that the server judges shots by what was seen.</summary>
    public void SetViewDelay(GasTime delay) => World.Check(gas_client_set_view_delay(Handle, delay));

    /// <summary>Its next packets say goodbye.</summary>
    public void Leave() => World.Check(gas_client_leave(Handle));

    /// <summary>Ends it at once, as when the transport has lost the connection.</summary>
    public void End(Connection how = Connection.Left) => World.Check(gas_client_end(Handle, how, null));

    /// <summary>Starts again, over a new connection of the transport.</summary>
    public void Rejoin()
    {
        World.RefuseInCallback(nameof(Rejoin));
        World.Check(gas_client_rejoin(Handle));
    }

    private protected override Status Destroy() => gas_client_destroy(Handle);

    [MonoPInvokeCallback(typeof(gas_client_desc_rewound))]
    private static void OnRewound(gas_world* pointer, void* user)
    {
        World world = World.Of(pointer);
        using World.Visit visit = world.BeginVisit();
        try
        {
            if (!world.IsDisposed) ((Client)world.Station!).Rewound?.Invoke(world);
        }
        catch (Exception thrown)
        {
            world.Blame("A handler of Rewound", thrown);
        }
    }
}
