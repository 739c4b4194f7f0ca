# Who the fighters are. Each is spawned with an effect that sets its numbers and then applies its
# kit, which holds its tags and abilities.
conditions:
  FoesToHit: Team.Foes & !State.Dead
  HeroesToHit: Team.Heroes & !State.Dead & !State.Dashing
  HeroesToHeal: Team.Heroes & !State.Dead
  Helpless: State.Dead | State.Stunned

attribute_sets:
  Stats:
    MaxMana: 100
    Mana: {base: 100, min: 0, max: MaxMana}
    Speed: {base: 6, min: 0}
    Reach: 1.9

effects:
  Fighter:
    duration: infinite
    modifiers: {attribute: Speed, multiply: 0.2, if_target: State.Busy}
    grants_abilities: [Animate, Flinch]
  Meditation:
    duration: infinite
    period: 0.1
    active_if: "!State.Casting & !State.Dead"
    modifiers: {attribute: Mana, add: 0.9}

  HeroStats:
    modifiers:
      - {attribute: MaxHealth, override: 200}
      - {attribute: Health, override: 200}
      - {attribute: CritChance, override: 0.15}
    on_apply: [Fighter, Meditation, HeroKit]
  HeroKit:
    duration: infinite
    grants_tags: [Kind.Hero, Team.Heroes]
    grants_abilities:
      - HoldSword
      - Jump
      - Dash
      - Slash
      - {ability: Bolt, level: 1.3}
      - {ability: Beam, level: 0.5}
      - {ability: Meteor, level: 3}

  MageStats:
    modifiers: [{attribute: Power, override: 6}, {attribute: Speed, override: 5.5}]
    on_apply: [Fighter, Meditation, MageKit]
  MageKit:
    duration: infinite
    grants_tags: [Kind.Mage, Team.Heroes]
    grants_abilities: [HoldStaff, Jump, Bolt, {ability: Beam, level: 0.5}, Sanctuary]

  GuardStats:
    modifiers:
      - {attribute: Armour, override: 15}
      - {attribute: Speed, override: 3.6}
      - {attribute: Reach, override: 2.4}
    on_apply: [Fighter, GuardKit]
  GuardKit:
    duration: infinite
    grants_tags: [Kind.Guard, Team.Foes]
    grants_abilities: [HoldSpear, KeepWatch, Thrust]

  WispStats:
    modifiers: [{attribute: MaxHealth, override: 35}, {attribute: Power, override: 7}]
    on_apply: WispKit
  WispKit:
    duration: infinite
    grants_tags: [Kind.Wisp, Team.Foes]
    grants_abilities: [KeepWatch, Hex]

  BossStats:
    modifiers:
      - {attribute: MaxHealth, override: 800}
      - {attribute: Health, override: 800}
      - {attribute: Armour, override: 25}
      - {attribute: Power, override: 18}
      - {attribute: Speed, override: 2.6}
      - {attribute: Reach, override: 4}
    on_apply: [Fighter, Alert, BossKit]
  BossKit:
    duration: infinite
    grants_tags: [Kind.Boss, Team.Foes]
    immune_to: Effect.Stun
    grants_abilities: [HoldHammer, Smash, Quake, Shockwave]
  Enraged:
    duration: infinite
    remove_if: State.Dead
    cues: Cue.Enraged
    modifiers: [{attribute: Power, multiply: 1.25}, {attribute: Speed, multiply: 1.5}]
    grants_abilities: [Roar, Thorns]
