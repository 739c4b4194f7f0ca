// The workload `cast` of bench/casts.c, with its body in C# and one handler connected.
//
//     Bench            prints the median of 15 batches, as gaskit-bench does
//     Bench CASTS      only makes that many casts, for callgrind

using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Gaskit;

const int Casts = 1 << 14, Batches = 15;

using var duel = new Duel();
if (args.Length > 0)
{
    duel.Cast(int.Parse(args[0], CultureInfo.InvariantCulture));
    return;
}

// The runtime optimises only code that has been hot for a while.
for (var warming = Stopwatch.StartNew(); warming.Elapsed.TotalSeconds < 1;) duel.Cast(Casts / 16);
double[] times = [.. Enumerable.Range(0, Batches).Select(_ =>
{
    var watch = Stopwatch.StartNew();
    duel.Cast(Casts);
    return watch.Elapsed.TotalMilliseconds * 1e6 / Casts;
}).OrderBy(time => time)];
Console.WriteLine($"{times[Batches / 2]:F0} ns");

internal sealed class Fireball : Ability
{
    [Need("Scorch")] private EffectId Scorch { get; }

    [Need("Burn")] private EffectId Burn { get; }

    protected override void Activate()
    {
        if (Commit())
        {
            ApplyToTargets(Scorch);
            ApplyToTargets(Burn);
        }
        End();
    }
}

internal sealed class Duel : IDisposable
{
    private const int Cost = 5, Damage = 30 + (3 * 4), ChangesOfACast = 5;
    private const string Held = "Class.Mage, Item.Staff, Race.Elf, State.Alive, State.Armed, State.Silenced, Team.Red, Zone.Forest";
    private const string Content = $$$"""
        tags: [{{{Held}}}, Ability.Fire, Cooldown.Fireball, Cue.Burning, Cue.Impact, State.Burning, State.Casting, State.Stunned]
        attribute_sets:
          Stats:
            Health: {base: 1e9, min: 0}
            Mana: {base: 1e9, min: 0}
            Speed: 100
            Agility: 10
            Armour: 10
            Power: 10
            Luck: 10
            Stamina: 10
        effects:
          Scorch:
            cues: Cue.Impact
            modifiers:
              attribute: Health
              add: {attribute: Power, of: source, scale: -2, post: -10}
          Burn:
            duration: 3
            period: 1
            tick_on_apply: false
            grants_tags: State.Burning
            cues: Cue.Burning
            modifiers: {attribute: Health, add: -4}
        abilities:
          Fireball:
            native: Fireball
            tags: Ability.Fire
            owns_tags: State.Casting
            requires: State.Armed
            blocked_by: State.Stunned
            cost: {Mana: 5}
            cooldown: {duration: 2.5, tags: Cooldown.Fireball}
        """;

    private readonly Definitions defs = new();
    private readonly World world;
    private readonly Actor mage, target;
    private long changes;

    public Duel()
    {
        defs.Define(new Fireball());
        defs.LoadText(Content);
        world = new World(defs);
        (mage, target) = (Fighter(1), Fighter(2));
        mage.Grant(defs.Ability("Fireball"));
        world.RaiseEvents();
        world.AttributeChanged += notice => changes += notice.Value < notice.OldValue ? 1 : 0;
    }

    public void Cast(int times)
    {
        (AbilityId fireball, AttributeId health, AttributeId mana) = (defs.Ability("Fireball"), defs.Attribute("Health"), defs.Attribute("Mana"));
        GasTime burn = GasTime.Seconds(3);
        mage.SetBase(mana, 1e9);
        target.SetBase(health, 1e9);
        changes = 0;
        for (int i = 0; i < times; i++)
        {
            mage.Activate(fireball, target);
            world.Advance(burn);
        }
        if ((1e9 - mage[mana], 1e9 - target[health], changes) != (times * Cost, times * Damage, times * ChangesOfACast))
            throw new InvalidOperationException("The casts do not add up.");
    }

    public void Dispose()
    {
        world.Dispose();
        defs.Dispose();
    }

    private Actor Fighter(ulong key)
    {
        Actor actor = world.CreateActor(key);
        actor.AddAttributes(defs.AttributeSet("Stats"));
        foreach (string tag in Held.Split(", ")) actor.AddTag(defs.Tag(tag));
        return actor;
    }
}
