# Carry-over refresh: a refresh keeps up to 30% of the full duration, and a weaker or shorter
# application never replaces a stronger.
stock: combat
effects:
  Rend:
    duration: 10
    period: 1
    tick_on_apply: false
    numbers: {bleed: 2 * level}
    stacking: {limit: 1, carry_over: 30%, strength: bleed}
    modifiers: {attribute: Damage, add: bleed}
abilities:
  Slash: {steps: {apply: Rend, level: 2}}
  Graze: {steps: {apply: Rend, level: 1}}
  Gash: {steps: {apply: Rend, level: 5, duration: 2}}

scenario:
  actors:
    rogue: {sets: Combat, abilities: [Slash, Graze, Gash]}
    ogre: {sets: Combat, base: {MaxHealth: 1000, Health: 1000}}
  script:
    - {activate: Slash, actor: rogue, target: ogre}
    - {advance: 8}
    # All of the 2 s that were left carry over, and then only 3 s of the 12.
    - {activate: Slash, actor: rogue, target: ogre}
    - {expect: ogre, remaining: {Rend: 12}, value: {Health: 968}}
    - {activate: Slash, actor: rogue, target: ogre}
    - {expect: ogre, remaining: {Rend: 13}}
    - {advance: 7}
    # A weaker one neither replaces nor prolongs it.
    - {activate: Graze, actor: rogue, target: ogre}
    - {advance: 1}
    - {expect: ogre, remaining: {Rend: 5}, value: {Health: 936}}
    # A stronger and shorter one takes over, and cuts no time: 5 more ticks of 10.
    - {activate: Gash, actor: rogue, target: ogre}
    - {expect: ogre, remaining: {Rend: 5}}
    - {advance: 6}
    - {expect: ogre, stacks: {Rend: 0}, value: {Health: 886}}
    # Once it has gone, the weak one lands.
    - {activate: Graze, actor: rogue, target: ogre}
    - {expect: ogre, remaining: {Rend: 10}}
