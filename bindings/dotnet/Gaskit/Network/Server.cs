using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>Judges a client's command that has passed the library's checks. False drops it. It may only read the world.</summary>
public delegate bool CommandValidator(Asked asked);

/// <summary>
/// The authority of a network game. Each frame: <see cref="Receive"/> what has come, <see cref="Advance"/> in place
/// of the world's, and send what <see cref="TryTakePacket"/> gives.
/// </summary>
public sealed unsafe class Server : Station
{
    private static readonly IntPtr ValidateAddress = Callbacks.AddressOf<gas_server_desc_validate>(OnValidate);

    private readonly gas_server* pointer;

    /// <summary>Serves a world. A zero is the default.</summary>
    /// <param name="world">The game changes it as in any game.</param>
    /// <param name="tick">The one length of step, on both sides: 1/60 s.</param>
    /// <param name="sendEvery">Ticks between frames of state: 2.</param>
    /// <param name="maxPeers">64.</param>
    /// <param name="selective">An actor is sent only to its owner, until <see cref="SetRelevant"/> says more.</param>
    /// <param name="timeout">Of a silent peer: 10 s.</param>
    public Server(World world, GasTime tick = default, int sendEvery = 0, int maxPeers = 0, bool selective = false, GasTime timeout = default)
        : base(world)
    {
        world.RefuseInCallback("Making a server");
        var desc = new gas_server_desc
        {
            tick = tick,
            send_every = checked((uint)sendEvery),
            max_peers = checked((uint)maxPeers),
            selective = selective,
            timeout = timeout,
            step = StepAddress,
            validate = ValidateAddress,
        };
        pointer = gas_server_create(world.Handle, &desc);
        Opened(pointer);
    }

    /// <summary>A peer has joined, or its connection has ended. It is raised by <see cref="Advance"/>.</summary>
    public event Action<PeerNews>? PeerChanged;

    /// <summary>The game's own checks. A command is dropped if this throws.</summary>
    public CommandValidator? Validate { get; set; }

    /// <summary>For <see cref="Api"/>.</summary>
    public gas_server* Handle
    {
        get
        {
            BeginCall();
            return pointer;
        }
    }

    /// <summary>For each connection that the transport accepts. Null if the server is full.</summary>
    /// <param name="key">The game's own name for it, which comes with each of its packets.</param>
    public Peer? AddPeer(ulong key) => World.Read(gas_server_add_peer(Handle, key)) is { Id: not 0 } peer ? peer : null;

    /// <summary>Takes a packet. False if it is dropped.</summary>
    public bool Receive(Peer from, ReadOnlySpan<byte> packet)
    {
        byte none;
        fixed (byte* bytes = &packet.First()) return World.Check(gas_server_receive(Handle, from, packet.IsEmpty ? &none : bytes, (nuint)packet.Length));
    }

    /// <summary>Runs the ticks that this much real time makes, and then raises its events and the world's.</summary>
    public void Advance(GasTime elapsed)
    {
        World.RefuseInCallback(nameof(Advance));
        Status status = gas_server_advance(Handle, elapsed);
        if (status is Status.Ok or Status.Runaway) TellNews();
        World.FinishAdvance(status);
    }

    /// <summary>Gives the next packet to send, which lasts until the next call, and the key of the peer that it is for.</summary>
    public bool TryTakePacket(out ulong key, out ReadOnlySpan<byte> packet)
    {
        gas_packet next;
        bool found = World.Read(gas_server_next_packet(Handle, &next));
        key = found ? next.key : 0;
        packet = found ? Keep(&next) : default;
        return found;
    }

    /// <summary>The owner predicts the actor, and may send commands for it. Null is nobody.</summary>
    public void SetOwner(Actor actor, Peer? owner) => World.Check(gas_server_set_owner(Handle, World.Own(actor), owner.GetValueOrDefault()));

    /// <summary>Null if it has none.</summary>
    public Peer? OwnerOf(Actor actor) => World.Read(gas_server_owner_of(Handle, World.Own(actor))) is { Id: not 0 } peer ? peer : null;

    /// <summary>Says whether one peer is sent the actor.</summary>
    public void SetRelevant(Actor actor, Peer peer, bool relevant)
    {
        // To C a zero peer is everyone, which a default value must not come to mean.
        if (peer.Id == 0) throw new ArgumentException("The peer is none.", nameof(peer));
        World.Check(gas_server_set_relevant(Handle, World.Own(actor), peer, relevant));
    }

    /// <summary>Says whether every peer is sent it, later joiners too. Its owner always is.</summary>
    public void SetRelevantToAll(Actor actor, bool relevant) => World.Check(gas_server_set_relevant(Handle, World.Own(actor), default, relevant));

    /// <summary>Says who is sent the actor's active effects.</summary>
    public void SetReplication(Actor actor, Replication mode) => World.Check(gas_server_set_replication(Handle, World.Own(actor), mode));

    /// <summary>Sends a last frame and the reason, and then ends the connection.</summary>
    public void Dismiss(Peer peer, string? why = null)
    {
        fixed (byte* text = Utf8.Encode(why)) World.Check(gas_server_dismiss(Handle, peer, text));
    }

    /// <summary>Ends it at once, as when the transport has lost it.</summary>
    public void EndPeer(Peer peer, Connection how = Connection.Left) => World.Check(gas_server_end_peer(Handle, peer, how, null));

    /// <summary>How the connection is doing.</summary>
    public ConnectionInfo InfoOf(Peer peer)
    {
        gas_connection_info info;
        World.Check(gas_server_read_peer(Handle, peer, &info));
        return new ConnectionInfo(&info);
    }

    private protected override Status Destroy() => gas_server_destroy(Handle);

    private void TellNews()
    {
        using World.Visit visit = World.BeginVisit();
        PeerNews news;
        while (IsOpen && gas_server_next_news(pointer, &news))
        {
            try
            {
                PeerChanged?.Invoke(news);
            }
            catch (Exception thrown)
            {
                World.Blame("A handler of PeerChanged", thrown);
            }
        }
    }

    [MonoPInvokeCallback(typeof(gas_server_desc_validate))]
    private static byte OnValidate(gas_world* pointer, gas_asked* asked, void* user)
    {
        World world = World.Of(pointer);
        using World.Visit visit = world.BeginVisit();
        try
        {
            CommandValidator? validate = ((Server)world.Station!).Validate;
            return !world.IsDisposed && (validate is null || validate(new Asked(world, asked))) ? (byte)1 : (byte)0;
        }
        catch (Exception thrown)
        {
            world.Blame("The server's Validate", thrown);
            return 0;
        }
    }
}

/// <summary>A client's command. It lasts until the validator returns.</summary>
public readonly unsafe ref struct Asked
{
    private readonly World world;
    private readonly gas_asked* asked;

    internal Asked(World world, gas_asked* asked)
    {
        this.world = world;
        this.asked = asked;
    }

    /// <summary>What it asks for.</summary>
    public AskedKind Kind => asked->kind;

    /// <summary>Who has sent it.</summary>
    public Peer Peer => asked->peer;

    /// <summary>The peer's actor that it is for.</summary>
    public Actor Actor => world.Actor(asked->actor);

    /// <summary>Its targets or its aim, as they were sent.</summary>
    public ReadOnlySpan<TargetData> Targets => Gaskit.Ability.SpanOf(asked->targets);

    /// <summary>None unless its kind has one.</summary>
    public InputId Input => asked->input;

    /// <summary>None unless its kind has one.</summary>
    public AbilityId Ability => asked->ability;

    /// <summary>Says whether it is this command of the game's own, and gives its arguments.</summary>
    public bool Is<T>(Command<T> command, out T data) where T : unmanaged
    {
        bool matches = asked->data != null && !command.Id.IsNone && asked->command == command.Id;
        data = matches ? *(T*)asked->data : default;
        return matches;
    }
}
