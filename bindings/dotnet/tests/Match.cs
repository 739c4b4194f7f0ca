using System;

namespace Gaskit.Tests;

internal struct Stride
{
    [Within(-1, 1)] public float X;
}

internal struct Hand
{
    public int Shown;
    [Secret(Audience.Server)] public int Hidden;
}

/// <summary>A server and one client, who owns the mage, joined by a link that is five frames long each way.</summary>
internal abstract class Match : Game
{
    private readonly Link up = new(), down = new();

    protected Match()
    {
        Start(Define(Content, defs =>
        {
            defs.DefineCommand<Stride>("Walk", (actor, stride) => actor.MoveTo(actor.Placement.Position + new Vec3(stride.X, 0, 0)), fromClients: true);
            defs.DefineStore<Hand>("Hand");
        }));
        Server = Own(new Server(World));
        Client = Own(new Client(Own(new World(Defs))));
        Peer = Server.AddPeer(key: 42)!.Value;
        Server.PeerChanged += news => { if (news.Connection == Connection.Joined) Server.SetOwner(Mage, news.Peer); };
        Play(60);
    }

    protected Server Server { get; }

    protected Client Client { get; }

    protected Peer Peer { get; }

    protected Actor Hero => Client.World.FindActor("mage");

    protected Actor Proxy => Client.World.FindActor("orc");

    protected void Play(int frames)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            while (up.TryReceive(out ReadOnlySpan<byte> packet)) Server.Receive(Peer, packet);
            Server.Advance(Frame);
            while (Server.TryTakePacket(out ulong key, out ReadOnlySpan<byte> packet))
                if (key == 42) down.Send(packet);

            while (down.TryReceive(out ReadOnlySpan<byte> packet)) Client.Receive(packet);
            Client.Advance(Frame);
            while (Client.TryTakePacket(out ReadOnlySpan<byte> packet)) up.Send(packet);
            up.Now = ++down.Now;
        }
    }

    /// <summary>A ring of packets, which makes no garbage.</summary>
    private sealed class Link
    {
        private const int Slots = 256, Delay = 5, Room = Native.Api.GAS_MAX_PACKET_BYTES;

        private readonly byte[] bytes = new byte[Slots * Room];
        private readonly (int Due, int Size)[] slots = new (int, int)[Slots];
        private int sent, received;

        public int Now { get; set; }

        public void Send(ReadOnlySpan<byte> packet)
        {
            int slot = sent++ % Slots;
            slots[slot] = (Now + Delay, packet.Length);
            packet.CopyTo(bytes.AsSpan(slot * Room));
        }

        public bool TryReceive(out ReadOnlySpan<byte> packet)
        {
            int slot = received % Slots;
            packet = bytes.AsSpan(slot * Room, slots[slot].Size);
            if (received == sent || slots[slot].Due > Now) return false;
            received++;
            return true;
        }
    }
}
