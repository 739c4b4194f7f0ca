// Asking what is where, and letting the engine's physics answer.

using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

/// <summary>Adds each actor in a sphere, with where it is as the point. It may only read the world.</summary>
public delegate void OverlapQuery(Vec3 centre, float radius, PhysicsHits hits);

/// <summary>Adds the actors and the scenery along a segment. It may only read the world.</summary>
public delegate void RayQuery(Vec3 from, Vec3 to, PhysicsHits hits);

/// <summary>Adds where a moving sphere first touches each actor and piece of scenery. It may only read the world.</summary>
public delegate void SweepQuery(Vec3 from, Vec3 to, float radius, PhysicsHits hits);

public sealed unsafe partial class World
{
    private static readonly IntPtr OverlapAddress = Callbacks.AddressOf<gas_physics_overlap>(OnOverlap);
    private static readonly IntPtr RayAddress = Callbacks.AddressOf<gas_physics_ray>(OnRay);
    private static readonly IntPtr SweepAddress = Callbacks.AddressOf<gas_physics_sweep>(OnSweep);

    private (OverlapQuery? Overlap, RayQuery? Ray, SweepQuery? Sweep) physics;

    /// <summary>Has the engine answer these questions. For one that is null, the library tests the actors' placements.</summary>
    public void SetPhysics(OverlapQuery? overlap = null, RayQuery? ray = null, SweepQuery? sweep = null)
    {
        var given = new gas_physics
        {
            overlap = overlap is null ? default : OverlapAddress,
            ray = ray is null ? default : RayAddress,
            sweep = sweep is null ? default : SweepAddress,
            user = user,
        };
        Status status = gas_set_physics(Handle, &given);
        if (status == Status.Ok) physics = (overlap, ray, sweep);
        Check(status);
    }

    /// <summary>Writes as many of the actors in a shape as fit, nearest first, and gives how many there are.</summary>
    public int FindActors(in Search search, Span<TargetData> found)
    {
        gas_search native = search.For(this);
        fixed (TargetData* items = found) return Count(gas_find_actors(Handle, &native, items, (nuint)found.Length));
    }

    /// <summary>The same for what a sphere meets on its way, up to the first wall. With a radius of 0 it is a ray.</summary>
    public int Sweep(Vec3 from, Vec3 to, float radius, Span<Contact> contacts)
    {
        fixed (Contact* items = contacts) return Count(gas_sweep(Handle, from, to, radius, items, (nuint)contacts.Length));
    }

    /// <summary>Whether no wall or scenery lies between two points.</summary>
    public bool CanSee(Vec3 from, Vec3 to) => Read(gas_can_see(Handle, from, to));

    /// <summary>For a game with no physics. The wall lasts as long as its holder, which by default is the world.</summary>
    public void AddWall(Wall wall, Actor holder = default) => Check(gas_add_wall(Handle, Own(holder), &wall));

    /// <summary>Removes all of the holder's.</summary>
    public void RemoveWalls(Actor holder = default) => Check(gas_remove_walls(Handle, Own(holder)));

    [MonoPInvokeCallback(typeof(gas_physics_overlap))]
    private static void OnOverlap(gas_world* pointer, Vec3 centre, float radius, gas_hits* hits, void* user) =>
        Callbacks.Held<World>(user).AskPhysics(Question.Overlap, centre, default, radius, hits);

    [MonoPInvokeCallback(typeof(gas_physics_ray))]
    private static void OnRay(gas_world* pointer, Vec3 from, Vec3 to, gas_hits* hits, void* user) =>
        Callbacks.Held<World>(user).AskPhysics(Question.Ray, from, to, 0, hits);

    [MonoPInvokeCallback(typeof(gas_physics_sweep))]
    private static void OnSweep(gas_world* pointer, Vec3 from, Vec3 to, float radius, gas_hits* hits, void* user) =>
        Callbacks.Held<World>(user).AskPhysics(Question.Sweep, from, to, radius, hits);

    private void AskPhysics(Question question, Vec3 from, Vec3 to, float radius, gas_hits* list)
    {
        if (IsDisposed) return;
        using Visit visit = BeginVisit();
        var hits = new PhysicsHits(this, list);
        try
        {
            switch (question)
            {
                case Question.Overlap: physics.Overlap?.Invoke(from, radius, hits); break;
                case Question.Ray: physics.Ray?.Invoke(from, to, hits); break;
                default: physics.Sweep?.Invoke(from, to, radius, hits); break;
            }
        }
        catch (Exception thrown)
        {
            Blame("The host's physics", thrown);
        }
    }

    private enum Question
    {
        Overlap,
        Ray,
        Sweep,
    }
}

/// <summary>Takes the answers of the engine's physics, in any order.</summary>
public readonly unsafe ref struct PhysicsHits
{
    private readonly World world;
    private readonly gas_hits* hits;

    internal PhysicsHits(World world, gas_hits* hits)
    {
        this.world = world;
        this.hits = hits;
    }

    /// <summary>Adds a hit on an actor or, with none, on scenery.</summary>
    /// <param name="actor">What was struck.</param>
    /// <param name="point">Where. For an overlap, that is where the actor is.</param>
    /// <param name="normal">Of the surface there.</param>
    /// <param name="part">The game's number for the bone or the surface.</param>
    public void Add(Actor actor, Vec3 point, Vec3 normal = default, uint part = 0)
    {
        world.BeginCall();
        TargetData hit = TargetData.HitOn(world.Own(actor), point, normal);
        hit.Part = part;
        world.Check(gas_add_hit(hits, &hit));
    }
}

/// <summary>Which actors to find.</summary>
/// <param name="shape">See <see cref="Shape"/>.</param>
/// <param name="place">See <see cref="Place"/>.</param>
public struct Search(Shape shape, Placement place)
{
    /// <summary>The space that they must meet.</summary>
    public Shape Shape { get; set; } = shape;

    /// <summary>Where the shape stands, and which way it faces.</summary>
    public Placement Place { get; set; } = place;

    /// <summary>Only the enemies of this one.</summary>
    public Actor EnemiesOf { get; set; }

    /// <summary>Only the allies of this one, itself included.</summary>
    public Actor AlliesOf { get; set; }

    /// <summary>Only those whose tags match.</summary>
    public TagQuery? Query { get; set; }

    /// <summary>Only the first so many. 0 is all.</summary>
    public int Limit { get; set; }

    /// <summary>Otherwise the nearest is first.</summary>
    public bool FarthestFirst { get; set; }

    /// <summary>Only those that can be seen from the place.</summary>
    public bool NeedsSight { get; set; }

    /// <summary>Otherwise the dead are left out.</summary>
    public bool IncludesDead { get; set; }

    internal readonly unsafe gas_search For(World world) => new()
    {
        shape = Shape,
        place = Place,
        enemies_of = world.Own(EnemiesOf),
        allies_of = world.Own(AlliesOf),
        condition = world.Own(Query),
        limit = checked((uint)Limit),
        farthest_first = FarthestFirst,
        needs_sight = NeedsSight,
        includes_dead = IncludesDead,
    };
}
