using System;
using System.Threading;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>
/// Who each bare handle names. A restore or a load rewinds the library's handles, so that one may come to name another
/// actor. An <see cref="Actor"/> keeps the identity that it was made with, and compares that with the roster's.
/// </summary>
internal sealed unsafe class Roster
{
    private static long births;

    private (ActorId Id, Identity Who)[] slots = [];

    public bool Has(ActorId id) => SlotOf(id) < slots.Length && slots[SlotOf(id)].Id == id;

    /// <summary>Unknown if there is no such actor, and none has been seen. <paramref name="world"/> is null once it is destroyed.</summary>
    public Identity IdentityOf(gas_world* world, ActorId id)
    {
        if (Has(id)) return slots[SlotOf(id)].Who;
        return id.IsNone || world == null || !gas_actor_exists(world, id) ? default : Enrol(id, gas_actor_key(world, id));
    }

    /// <summary>So that a copy knows the actors that the game has yet to ask about.</summary>
    public void EnrolAll(gas_world* world)
    {
        for (ActorId id = default; !(id = gas_actor_next(world, id)).IsNone;) IdentityOf(world, id);
    }

    public void CopyTo(Roster other)
    {
        if (other.slots.Length < slots.Length) Array.Resize(ref other.slots, slots.Length);
        slots.CopyTo(other.slots, 0);
        Array.Clear(other.slots, slots.Length, other.slots.Length - slots.Length);
    }

    private static uint SlotOf(ActorId id) => (uint)id.Id;

    private Identity Enrol(ActorId id, ulong key)
    {
        uint slot = SlotOf(id);
        if (slot >= slots.Length) Array.Resize(ref slots, checked((int)(slot * 2) + 16));
        var who = new Identity(key, key == 0 ? Interlocked.Increment(ref births) : 0);
        slots[slot] = (id, who);
        return who;
    }
}

/// <summary>An actor's key or, if it has none, a number that no other actor of this process has had.</summary>
internal readonly struct Identity(ulong key, long birth)
{
    private readonly ulong key = key;
    private readonly long birth = birth;

    public bool IsUnknown => key == 0 && birth == 0;

    public bool Is(Identity other) => key == other.key && birth == other.birth;
}
