// What a game's interface draws of an actor: tooltips, buffs and a cast bar. Nothing here changes the world.

using System;
using System.Buffers;
using System.Text;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

public readonly unsafe partial struct Actor
{
    /// <summary>Its newest wait for time to pass, for a cast bar, or null.</summary>
    public Cast? Cast => World.Read(gas_cast_of(Home, Id, null)) is { Run.IsNone: false } cast ? cast : null;

    /// <summary>Writes as many of its effects that have a title or an icon as fit, oldest first, and gives how many there are.</summary>
    public int ListBuffs(Span<ActiveEffectId> buffs)
    {
        fixed (ActiveEffectId* items = buffs) return (int)World.Read(gas_list_buffs(Home, Id, null, items, (nuint)buffs.Length));
    }

    /// <summary>One number of an ability as its effects have modified it: one of its <c>numbers</c>, "cost" or "cooldown".</summary>
    public double NumberOf(AbilityId ability, string name)
    {
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.Short]))
        {
            var query = new gas_number_query { owner = Id, ability = ability, name = text };
            return World.Read(gas_read_number(Home, &query));
        }
    }

    /// <summary>A tooltip: the subject's <c>description</c>, with the numbers that it has for this actor.</summary>
    public string Describe(in Subject subject) => Encoding.UTF8.GetString(Describe(subject, stackalloc byte[Subject.UsualBytes], out _));

    /// <summary>The same with no garbage. False if it does not fit.</summary>
    public bool TryDescribe(in Subject subject, Span<char> text, out int length)
    {
        ReadOnlySpan<byte> bytes = Describe(subject, stackalloc byte[Subject.UsualBytes], out byte[]? rented);
        bool fits = Encoding.UTF8.GetCharCount(bytes) <= text.Length;
        length = fits && !bytes.IsEmpty ? Encoding.UTF8.GetChars(bytes, text) : 0;
        if (rented is not null) ArrayPool<byte>.Shared.Return(rented);
        return fits;
    }

    /// <summary>Writes into <paramref name="room"/> or, if that is too small, into a rented array.</summary>
    private Span<byte> Describe(scoped in Subject subject, Span<byte> room, out byte[]? rented)
    {
        rented = null;
        int length = Write(subject, room);
        if (length < room.Length) return room[..length];
        rented = ArrayPool<byte>.Shared.Rent(length + 1);
        return rented.AsSpan(0, Write(subject, rented));
    }

    private int Write(in Subject subject, Span<byte> room)
    {
        gas_subject native = subject.For(this);
        fixed (byte* text = Utf8.Encode(subject.Translation, stackalloc byte[Subject.UsualBytes]))
        fixed (byte* mark = Utf8.Encode(subject.DecimalMark, stackalloc byte[Utf8.Short]))
        fixed (byte* buffer = room)
        {
            var wording = new gas_wording { text = text, decimal_mark = mark };
            return (int)World.Read(gas_describe(Home, &native, &wording, buffer, (nuint)room.Length));
        }
    }
}

/// <summary>What a tooltip is about. An ability, an effect, an attribute, a template or an active effect converts to one.</summary>
public struct Subject
{
    internal const int UsualBytes = 1024;

    private gas_subject native;

    /// <summary>Whom it would be used on.</summary>
    public Actor Target { get; set; }

    /// <summary>By default that of the actor's ability, or else 1.</summary>
    public double? Level { get; set; }

    /// <summary>In place of the description, with formulas in braces as that has.</summary>
    public string? Translation { get; set; }

    /// <summary>By default ".".</summary>
    public string? DecimalMark { get; set; }

#pragma warning disable CS1591
    public static implicit operator Subject(AbilityId ability) => new() { native = { ability = ability } };
    public static implicit operator Subject(EffectId effect) => new() { native = { effect = effect } };
    public static implicit operator Subject(AttributeId attribute) => new() { native = { attribute = attribute } };
    public static implicit operator Subject(TemplateId from) => new() { native = { actor_template = from } };
    public static implicit operator Subject(ActiveEffectId effect) => new() { native = { running = effect } };
    public static implicit operator Subject(ActiveEffect effect) => effect.Id;
#pragma warning restore CS1591

    internal readonly gas_subject For(Actor owner)
    {
        gas_subject filled = native;
        if (!native.running.IsNone) return filled; // It has its own actors and level.
        (filled.owner, filled.target) = (owner, owner.World.Own(Target));
        (filled.level, filled.zero_level) = (Level ?? 0, Level == 0);
        return filled;
    }
}
