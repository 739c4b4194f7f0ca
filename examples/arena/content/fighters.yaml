# Who the fighters are. The level spawns each from one of these templates.
conditions:
  Enemy: "enemies(source, target) & !State.Dead"
  Friend: "allies(source, target) & !State.Dead"
  Helpless: State.Dead | State.Stunned
  Spell: Ability.Attack.Spell # These have cast bars.

attribute_sets:
  Stats:
    MaxMana: 100
    Mana: {base: 100, min: 0, max: MaxMana}
    Speed: {base: 6, min: 0}
    Reach: 1.9
    Weight: {base: 1, min: 0.1} # It divides a knock-back.

templates:
  Person: {body: 0.9, sets: [Combat, Stats]}
  Hero:
    extends: Person
    attributes: {MaxHealth: 200, Health: 200, CritChance: 0.15}
    grants_tags: Kind.Hero
    on_apply: [Heroic, OnFoot, Meditation]
    grants_abilities:
      - Animate
      - HoldSword
      - Jump
      - Dash
      - Slash
      - Downstroke
      - Upstroke
      - Finisher
      - {ability: Bolt, level: 1.3}
      - {ability: Beam, level: 0.5}
      - {ability: Meteor, level: 3}
  Mage:
    extends: Person
    attributes: {Power: 6, Speed: 5.5}
    grants_tags: Kind.Mage
    on_apply: [Heroic, OnFoot, Meditation]
    grants_abilities: [Animate, HoldStaff, Jump, Bolt, {ability: Beam, level: 0.5}, Sanctuary]
  Guard:
    extends: Person
    attributes: {Armour: 15, Speed: 3.6, Reach: 2.4}
    grants_tags: Kind.Guard
    on_apply: [Hostile, OnFoot]
    grants_abilities: [Animate, HoldSpear, KeepWatch, Thrust]
  Helper: {extends: Guard, on_apply: [Hostile, OnFoot, Alert]}
  Wisp:
    extends: Person
    body: 0.45
    attributes: {MaxHealth: 35, Power: 7}
    grants_tags: Kind.Wisp
    on_apply: [Hostile, Floating]
    grants_abilities: [KeepWatch, Hex]
  Warden:
    extends: Person
    body: 1.7
    attributes: {MaxHealth: 800, Health: 800, Armour: 25, Power: 18, Speed: 2.6, Reach: 4, Weight: 10}
    grants_tags: Kind.Boss
    on_apply: [Hostile, OnFoot, Alert, Unshakable]
    grants_abilities: [Animate, HoldHammer, Smash, Quake]

effects:
  Heroic: {duration: infinite, team: Heroes}
  Hostile: {duration: infinite, team: Foes}
  OnFoot:
    duration: infinite
    modifiers: {attribute: Speed, multiply: 0.2, if_target: State.Busy}
    grants_abilities: Flinch
  Floating: {duration: infinite, immune_to: Effect.Knockback}
  Unshakable: {duration: infinite, immune_to: Effect.Stun}
  Meditation:
    duration: infinite
    period: 0.1
    active_if: "!State.Casting & !State.Dead"
    modifiers: {attribute: Mana, add: 0.9}
  Enraged:
    title: Enraged
    description: Hits {modifier.Power - 1:%} harder, walks {modifier.Speed - 1:%} faster, and strikes back.
    duration: infinite
    remove_if: State.Dead
    cues: Cue.Enraged
    modifiers: [{attribute: Power, multiply: 1.25}, {attribute: Speed, multiply: 1.5}]
    grants_abilities: [Roar, Thorns]
