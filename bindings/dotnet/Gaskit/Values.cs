// What the generated handles and plain structs have beside their fields.

using System;
using System.Numerics;
using Gaskit.Native;

namespace Gaskit;

public partial struct Vec3
{
    /// <summary>Takes the three coordinates.</summary>
    public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

    /// <summary>Takes the same coordinates.</summary>
    public static implicit operator Vec3(Vector3 v) => new(v.X, v.Y, v.Z);

    /// <summary>Takes the same coordinates.</summary>
    public static explicit operator Vector3(Vec3 v) => new(v.X, v.Y, v.Z);

    // The library does the arithmetic, since a runtime may keep a float at a greater precision.

    /// <summary>The same bits on every machine.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => Api.gas_vec3_add(a, b);

    /// <summary>The same bits on every machine.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => Api.gas_vec3_sub(a, b);

    /// <summary>The same bits on every machine.</summary>
    public static Vec3 operator *(Vec3 v, float by) => Api.gas_vec3_scale(v, by);

    /// <summary>The same bits on every machine.</summary>
    public readonly float Length() => Api.gas_vec3_length(this);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

public partial struct Placement
{
    /// <summary>Where it is, which way it faces, and the radius of its sphere.</summary>
    public Placement(Vec3 position, Vec3 facing = default, float radius = 0) => (Position, Facing, Radius) = (position, facing, radius);
}

public partial struct TargetData
{
    /// <summary>An actor.</summary>
    public static TargetData Of(ActorId actor) => new() { Actor = actor };

    /// <summary>A point.</summary>
    public static TargetData At(Vec3 point) => new() { Kind = TargetKind.Location, Point = point };

    /// <summary>A point on an actor or, with none, on scenery.</summary>
    public static TargetData HitOn(ActorId actor, Vec3 point, Vec3 normal = default) =>
        new() { Kind = TargetKind.Hit, Actor = actor, Point = point, Normal = normal };
}

public partial struct Shape
{
    /// <summary>All within the radius.</summary>
    public static Shape Sphere(float radius) => new() { Radius = radius };

    /// <summary>The angle is in radians, from side to side.</summary>
    public static Shape Cone(float radius, float angle) => new() { Kind = ShapeKind.Cone, Radius = radius, Angle = angle };
}

public partial struct CallerValue
{
    /// <summary>A number that an effect reads under this tag.</summary>
    public CallerValue(Tag tag, double value) => (Tag, Value) = (tag, value);
}

/// <summary>What came of activating an ability.</summary>
public readonly struct Attempt
{
    internal Attempt(Refusals refusals, Run run) => (Refusals, Run) = (refusals, run);

    /// <summary>Every reason why it was refused.</summary>
    public Refusals Refusals { get; }

    /// <summary>The run that it has started, which may already have ended.</summary>
    public Run Run { get; }

    /// <summary>Whether nothing refused it.</summary>
    public bool Started => Refusals == Refusals.None;

    /// <summary>As "Started", or "Refused: Cooldown, Cost".</summary>
    public override string ToString() => Started ? "Started" : $"Refused: {Refusals}";
}

public readonly partial struct Tag
{
    /// <summary>Whether it is that tag, or one of its descendants.</summary>
    public bool Matches(Tag parent) => Table == parent.Table && Api.gas_tag_matches(this, parent);
}

public readonly unsafe partial struct Team
{
    /// <summary>The team that content knows by this name.</summary>
    public static Team Named(string name)
    {
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.Short])) return Api.gas_team_named(text);
    }
}

/// <summary>What came of applying an effect.</summary>
public readonly struct Outcome
{
    internal unsafe Outcome(World world, bool accepted, gas_outcome* outcome) =>
        (Accepted, Refusal, StoppedBy, ActiveEffect) = (accepted, outcome->refusal, outcome->stopped_by, new ActiveEffect(world, outcome->active_effect));

    /// <summary>Whether the target took it.</summary>
    public bool Accepted { get; }

    /// <summary>If not, which rule of the effect's refused it.</summary>
    public EffectRefusal Refusal { get; }

    /// <summary>The immunity or the interceptor that refused it, or none.</summary>
    public EffectId StoppedBy { get; }

    /// <summary>The effect on the target, if it lasts.</summary>
    public ActiveEffect ActiveEffect { get; }
}

/// <summary>The handle of an ability, an effect, an attribute, an input or a template. Each converts to it.</summary>
public readonly struct DefinitionId
{
    private DefinitionId(ulong id) => Id = id;

    internal ulong Id { get; }

#pragma warning disable CS1591
    public static implicit operator DefinitionId(AbilityId handle) => new(handle.Id);
    public static implicit operator DefinitionId(EffectId handle) => new(handle.Id);
    public static implicit operator DefinitionId(AttributeId handle) => new(handle.Id);
    public static implicit operator DefinitionId(InputId handle) => new(handle.Id);
    public static implicit operator DefinitionId(TemplateId handle) => new(handle.Id);
#pragma warning restore CS1591
}
