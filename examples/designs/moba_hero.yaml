tags: [Damage.Fire, Damage.Physical, Control.Stun, Amount]
curves:
  BoltRank: {keys: {1: -40, 5: -120}}
attribute_sets:
  Stats:
    Health: {base: 500, min: 0, max: 1000}
    Power: 100
    Lifesteal: 0
    Tenacity: {min: 0, max: 1}
    Haste: {min: 0, max: 1}
effects:
  Bolt:
    tags: Damage.Fire
    modifiers: {attribute: Health, add: "curve(BoltRank, level) - 0.5 * source.Power"}
  Chop: {tags: Damage.Physical, modifiers: {attribute: Health, add: -2 * source.Power}}
  Heal: {modifiers: {attribute: Health, add: caller.Amount}}
  Stun: {duration: 2, grants_tags: Control.Stun}
  Shield: {duration: 5, on_incoming: {function: Absorb, if: Damage}}
  Ember: {duration: infinite, modifiers: {attribute: Power, multiply: 1.3, if_spec: Damage.Fire}}
  Fang: {duration: infinite, modifiers: {attribute: Lifesteal, add: 0.25}}
  Hourglass: {duration: infinite, modifiers: {attribute: Haste, add: 0.6}}
  Treads:
    duration: infinite
    modifiers: {attribute: Tenacity, add: 0.25}
    on_incoming: {function: Shorten, if: Control}
abilities:
  Firebolt: {cooldown: 10 - 10 * Haste, steps: {apply: Bolt}}
  Guillotine: {cooldown: 60, native: Execute, uses: {hit: Chop}}
  Vampirism: {trigger: granted, native: Leech, uses: {heal: Heal, amount: Amount, from: Damage}, numbers: {share: Lifesteal}}
