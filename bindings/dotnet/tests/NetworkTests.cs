using System;
using System.IO;

namespace Gaskit.Tests;

internal sealed class NetworkTests : Match
{
    public void AClientJoinsAndOwnsItsActor()
    {
        Span<ActorId> owned = stackalloc ActorId[2];
        Expect.Equal((Connection.Joined, 1, Hero.Id), (Client.Connection, Client.ListOwned(owned), owned[0]));
        Expect.Equal((Standing.Owned, Standing.Proxy), (Client.StandingOf(Hero), Client.StandingOf(Proxy)));
        Expect.True(Server.OwnerOf(Mage)?.Id == Peer.Id && Server.OwnerOf(Orc) is null);
        Expect.True(Client.Info.RoundTrip >= Frame * 8 && Server.InfoOf(Peer).BytesSent > 0);
        Expect.False(Proxy.AddTag(Burning) || Proxy.Activate(Ignite).Started);
    }

    public void AnAbilityInCSharpIsPredictedAndReplayed()
    {
        int started = 0, rewinds = 0;
        Client.World.AbilityActivated += n => started += n.IsPredicted ? 1 : 100;
        Client.Rewound += _ => rewinds++;
        for (int blow = 0; blow < 3; blow++)
        {
            Hero.Press(Defs.Input("attack"), Proxy);
            Hero.Release(Defs.Input("attack"));
            Expect.Equal((45 - (5 * blow), 50 - (5 * blow)), (Hero[Mana], Mage[Mana]));
            Play(25);
        }
        Play(30);
        Expect.Equal((70, 70, 35, 1), (Orc[Health], Proxy[Health], Hero[Mana], started));
        Expect.True(rewinds > 0 && !Hero.IsRunning(Slash));
    }

    public void ACommandIsPredictedAndTheServerMayRejectIt()
    {
        Command<Stride> walk = Defs.Command<Stride>("Walk");
        Server.Validate = asked => asked.Actor == Mage && asked.Is(walk, out Stride stride) && stride.X > 0;
        Hero.Submit(walk, new Stride { X = 1 });
        Hero.Submit(walk, new Stride { X = -0.25f });
        Expect.Equal(0.75f, Hero.Placement.Position.X);
        Play(30);
        Expect.Equal((1, 1), (Hero.Placement.Position.X, Mage.Placement.Position.X));
    }

    public void ASecretFieldAndAnIrrelevantActorStayOnTheServer()
    {
        Store<Hand> hand = Defs.Store<Hand>("Hand");
        Mage.Set(hand, new Hand { Shown = 1, Hidden = 2 });
        Server.SetRelevant(Orc, Peer, false);
        Play(30);
        Expect.Equal((1, 0, true), (Hero.Get(hand).Shown, Hero.Get(hand).Hidden, Proxy.IsNone));
        Expect.Throws<ArgumentException>(() => Server.SetRelevant(Orc, default, true));
    }

    public void StepHearsEachTickWithItsNotices()
    {
        (GasTime time, int applied) = (default, 0);
        Server.Step += (world, length, notices) =>
        {
            time += length;
            foreach (Notice notice in notices) applied += notice.Kind == NoticeKind.EffectApplied ? 1 : 0;
        };
        Orc.Apply(Burn);
        Play(30);
        Expect.Equal((Seconds(0.5), 1), (time, applied));
    }

    public void HandlersThatThrowStopNeitherSide()
    {
        int faults = 0, clientFaults = 0;
        World.Error += _ => faults++;
        Client.World.Error += _ => clientFaults++;
        Server.Step += (_, _, _) => throw new IOException();
        Server.Validate = _ => throw new IOException();
        Client.Rewound += _ => throw new IOException();
        Hero.Activate(Ignite, Proxy);
        Orc.TakeHit(5);
        Play(60);
        Expect.Equal((61, true, 50, 95), (faults, clientFaults > 0, Hero[Mana], Proxy[Health]));
    }

    public void JunkIsDroppedAndADismissalSaysWhy()
    {
        Expect.False(Server.Receive(Peer, [1, 2, 3]) || Server.Receive(Peer, []) || Client.Receive(new byte[5000]) || Client.Receive([]));
        Connection told = default;
        Server.PeerChanged += news => told = news.Connection;
        Server.Dismiss(Peer, "안녕");
        Play(30);
        Expect.Equal((Connection.Dismissed, Connection.Dismissed), (told, Client.Connection));
        Expect.Mentions(Client.Info.Why, "안녕");
    }

    public void AFullServerGivesNoPeer()
    {
        Server small = Own(new Server(Own(new World(Defs)), maxPeers: 1));
        Expect.True(small.AddPeer(1) is not null && small.AddPeer(2) is null);
        Expect.Throws<GasException>(() => _ = new Client(small.World));
    }

    public void ADisposedSideOrWorldThrows()
    {
        Server.Dispose();
        Expect.Throws<ObjectDisposedException>(() => Server.Advance(Frame));
        ExpectSound();
        Client.Step += (world, _, _) => world.Dispose();
        Client.Advance(Frame * 3);
        Expect.Throws<ObjectDisposedException>(() => Client.TryTakePacket(out _));
    }

    public void AStepCannotDisposeItsSideOrFreeItsNotices()
    {
        foreach (Action misuse in (Action[])[Server.Dispose, World.RaiseEvents, () => Server.Advance(Frame), () => World.Advance(Frame)])
        {
            StepHandler handler = (_, _, _) => misuse();
            Server.Step += handler;
            Expect.Throws<CallbackException>(() => Server.Advance(Frame));
            Server.Step -= handler;
        }
        Expect.Equal(Connection.Joined, Server.InfoOf(Peer).Connection);
    }
}
