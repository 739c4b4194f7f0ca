using System;
using System.Globalization;
using Gaskit.Native;

namespace Gaskit;

/// <summary>
/// A time, in units of 1/705,600,000 of a second. Milliseconds, and frames at 24, 30, 60, 120 and
/// 144 Hz, are exact. A <see cref="TimeSpan"/> converts to one.
/// </summary>
/// <param name="units">See <see cref="Units"/>.</param>
public readonly struct GasTime(long units) : IEquatable<GasTime>, IComparable<GasTime>
{
    /// <summary>C's gas_time.</summary>
    public long Units { get; } = units;

    /// <summary>No time.</summary>
    public static GasTime Zero => default;

    /// <summary>The time left of something that never ends. It compares above any other.</summary>
    public static GasTime Forever => new(Api.GAS_FOREVER);

    /// <summary>Whether it is <see cref="Forever"/>.</summary>
    public bool IsForever => Units == Api.GAS_FOREVER;

    /// <summary>Infinite for <see cref="Forever"/>.</summary>
    public double TotalSeconds => IsForever ? double.PositiveInfinity : (double)Units / Api.GAS_SECOND;

    /// <summary>Rounds to the nearest unit. NaN, or more than 51 years, gives a time that every call refuses.</summary>
    public static GasTime Seconds(double seconds) => Api.gas_seconds(seconds);

    /// <summary>One frame, at this many a second.</summary>
    public static GasTime Frame(int hertz) => new(Api.GAS_SECOND / hertz);

    /// <summary>Rounds to the nearest unit.</summary>
    public static implicit operator GasTime(TimeSpan span) => Seconds((double)span.Ticks / TimeSpan.TicksPerSecond);

#pragma warning disable CS1591 // These mean what they mean for any number. With Forever, arithmetic gives Forever.
    public static GasTime operator +(GasTime a, GasTime b) => a.IsForever || b.IsForever ? Forever : new(checked(a.Units + b.Units));
    public static GasTime operator -(GasTime a, GasTime b) => a.IsForever || b.IsForever ? Forever : new(checked(a.Units - b.Units));
    public static GasTime operator *(GasTime time, long by) => time.IsForever ? Forever : new(checked(time.Units * by));
    public static bool operator ==(GasTime a, GasTime b) => a.Equals(b);
    public static bool operator !=(GasTime a, GasTime b) => !a.Equals(b);
    public static bool operator <(GasTime a, GasTime b) => a.CompareTo(b) < 0;
    public static bool operator >(GasTime a, GasTime b) => a.CompareTo(b) > 0;
    public static bool operator <=(GasTime a, GasTime b) => a.CompareTo(b) <= 0;
    public static bool operator >=(GasTime a, GasTime b) => a.CompareTo(b) >= 0;

    public int CompareTo(GasTime other) => Rank.CompareTo(other.Rank);
    public bool Equals(GasTime other) => Units == other.Units;
    public override bool Equals(object? obj) => obj is GasTime other && Equals(other);
    public override int GetHashCode() => Units.GetHashCode();
    public override string ToString() => IsForever ? "forever" : TotalSeconds.ToString("0.### s", CultureInfo.InvariantCulture);
#pragma warning restore CS1591

    private long Rank => IsForever ? long.MaxValue : Units;
}
