using System;
using System.Collections.Generic;

namespace Gaskit.Tests;

/// <summary>What each suite starts from: a mage and an orc, on opposed teams, three units apart.</summary>
internal abstract class Game : IDisposable
{
    protected const string Content = """
        stock: combat
        tags: [State.Burning, State.Stunned, Cue.Fire.Burning, Cue.Fire.Impact, Event.Shout, Data.Size, Ask.Path]
        clocks: [Turn]
        attribute_sets:
          Magic: {Mana: 50}
        effects:
          Burn:
            title: 화상
            icon: burn.png
            data: {school: fire}
            description: "{remaining} s left"
            duration: 3
            period: 1
            tick_on_apply: false
            stacking: {limit: 3}
            grants_tags: State.Burning
            cues: Cue.Fire.Burning
            modifiers: {attribute: Damage, add: 4}
          Cut: {cues: Cue.Fire.Impact, modifiers: {attribute: Damage, add: 10}}
          Drain: {modifiers: {attribute: Mana, add: {caller: Data.Size}}}
          Stun: {duration: 1, grants_tags: State.Stunned, apply_if: "!State.Burning"}
        templates:
          Arrow: {duration: 5, touch: {radius: 0.1, whom: enemies, max: 1, applies: Cut}}
        abilities:
          Ignite:
            description: Deals {heat} for {cost} mana.
            numbers: {heat: 1.5 * level}
            input: spell
            blocked_by: State.Stunned
            cost: {Mana: 20}
            cooldown: 5
            steps: [{wait: 0.5}, commit, {apply: Burn}]
          Blink: {charges: {count: 2, recharge: 4}}
          Slash: {native: Flurry, input: attack, cost: {Mana: 5}, uses: {hit: Cut}, numbers: {swing: 0.3, window: 0.4}}
        ability_sets:
          Kit: {abilities: [Blink]}

        """;

    protected static readonly GasTime Frame = GasTime.Frame(60);

    private readonly List<IDisposable> owned = [];

    protected Game() => Start(Define(Content));

    protected World World { get; private set; } = null!;

    protected Definitions Defs => World.Definitions;

    protected Actor Mage { get; private set; }

    protected Actor Orc { get; private set; }

    protected AttributeId Health => Defs.Attribute("Health");

    protected AttributeId Mana => Defs.Attribute("Mana");

    protected AbilityId Ignite => Defs.Ability("Ignite");

    protected AbilityId Slash => Defs.Ability("Slash");

    protected EffectId Burn => Defs.Effect("Burn");

    protected Tag Burning => Defs.Tag("State.Burning");

    public void Dispose() => owned.ForEach(thing => thing.Dispose());

    protected static GasTime Seconds(double seconds) => GasTime.Seconds(seconds);

    protected T Own<T>(T thing) where T : IDisposable
    {
        owned.Add(thing);
        return thing;
    }

    protected Definitions Define(string content, Action<Definitions>? code = null)
    {
        Definitions defs = Own(new Definitions());
        defs.Define(new Flurry());
        code?.Invoke(defs);
        defs.LoadText(content);
        return defs;
    }

    protected void Start(Definitions defs)
    {
        World = Own(new World(defs));
        (Mage, Orc) = (Fighter("mage", 0), Fighter("orc", 3));
    }

    /// <summary>Starts again, with the mage granted an ability that has this body and these keys.</summary>
    protected AbilityId StartWith<T>(T body, string keys = "") where T : Ability
    {
        Start(Define(Content.Replace("abilities:\n  Ignite", $"abilities:\n  Tried: {{native: Body, {keys}}}\n  Ignite"), defs => defs.Define(body, "Body")));
        AbilityId tried = Defs.Ability("Tried");
        Mage.Grant(tried);
        return tried;
    }

    /// <summary>Has the library check its own state, and shows that the world still plays.</summary>
    protected unsafe void ExpectSound()
    {
        Expect.Equal(Status.Ok, Native.Api.gas_world_validate(World.Handle));
        Actor witness = Fighter("witness", 9);
        witness.Apply(Burn);
        World.Advance(Seconds(3));
        Expect.Equal(88, witness[Health]);
    }

    private Actor Fighter(string name, float x)
    {
        Actor actor = World.CreateActor(name);
        actor.AddAttributes(Defs.AttributeSet("Combat"));
        actor.AddAttributes(Defs.AttributeSet("Magic"));
        actor.SetTeam(Team.Named(name));
        actor.Place(new Placement(new Vec3(x, 0, 0), new Vec3(1, 0, 0), 0.5f));
        actor.Grant(Ignite);
        actor.Grant(Slash);
        return actor;
    }
}
