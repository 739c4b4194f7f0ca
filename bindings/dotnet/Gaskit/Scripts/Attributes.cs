using System;

namespace Gaskit;

/// <summary>Unity's linker keeps a member that has an attribute of this name, or of a class derived from it.</summary>
[AttributeUsage(AttributeTargets.All)]
public abstract class PreserveAttribute : Attribute;

/// <summary>
/// A property or a field of an <see cref="Ability"/> that content fills in: a <see cref="Number"/> from
/// <c>numbers</c>, or a handle such as an <see cref="EffectId"/> or a <see cref="Tag"/> from <c>uses</c>.
/// Content spells <c>MaxRange</c> as <c>max_range</c>.
/// </summary>
/// <param name="fallback">A name or a formula, for an ability that gives none. With "" a handle is none.</param>
[AttributeUsage(AttributeTargets.Property | AttributeTargets.Field)]
public sealed class NeedAttribute(string? fallback = null) : PreserveAttribute
{
    /// <summary>Null if each ability must give it.</summary>
    public string? Fallback { get; } = fallback;
}

/// <summary>A method of an <see cref="Ability"/>, with no parameters, at which a wait can go on. A save holds its name.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class ContinuationAttribute : PreserveAttribute;

/// <summary>Vouches that a member of an <see cref="Ability"/> has no say in play, as a log has none, and so need not roll back.</summary>
[AttributeUsage(AttributeTargets.Property | AttributeTargets.Field)]
public sealed class NotStateAttribute : Attribute;

/// <summary>No save or client can put this field of a state outside the range, so code can trust it as an index.</summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class WithinAttribute(double least, double most) : Attribute
{
    /// <summary>The lowest value.</summary>
    public double Least { get; } = least;

    /// <summary>The highest value.</summary>
    public double Most { get; } = most;
}

/// <summary>Only these machines of a network game learn this field of a state. The others see its initial value.</summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class SecretAttribute(Audience audience) : Attribute
{
    /// <summary>Who learns it.</summary>
    public Audience Audience { get; } = audience;
}
