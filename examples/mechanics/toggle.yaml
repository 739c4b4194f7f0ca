# Toggle: it has an upkeep each second, and can always be turned off.
stock: rpg
tags: [State.Silenced]
attribute_sets:
  Caster: {Mana: 35}
effects:
  Stoneskin: {duration: infinite, modifiers: {attribute: Armour, add: 50}}
abilities:
  Harden:
    input: harden
    blocked_by: State.Silenced
    cost: {Mana: 10}
    steps:
      - {apply: Stoneskin, to: self, for_run: true}
      - {repeat: forever, every: 1, steps: commit}
    until: pressed

scenario:
  actors:
    druid: {sets: [Combat, Caster], abilities: Harden}
  script:
    # Letting go of the key does not turn it off.
    - {press: harden}
    - {release: harden}
    - {expect: druid, value: {Mana: 25, Armour: 50}}
    - {advance: 1.5}
    - {expect: druid, value: {Mana: 15, Armour: 50}}
    - {press: harden}
    - {advance: 5}
    - {expect: druid, value: {Mana: 15, Armour: 0}, running: {Harden: 0}}
    # Silenced, and with too little Mana to start it, the druid can still turn it off.
    - {press: harden}
    - {add_tag: State.Silenced}
    - {expect: druid, value: {Mana: 5, Armour: 50}}
    - {press: harden}
    - {expect: druid, value: {Mana: 5, Armour: 0}}
    - {remove_tag: State.Silenced}
    - {activate: Harden, refused: cost}
    # It lasts for as long as has been paid for, and then goes off by itself.
    - {set_base: {Mana: 20}}
    - {press: harden}
    - {advance: 1.9}
    - {expect: druid, value: {Mana: 0, Armour: 50}}
    - {advance: 0.1}
    - {expect: druid, value: {Mana: 0, Armour: 0}, running: {Harden: 0}}
