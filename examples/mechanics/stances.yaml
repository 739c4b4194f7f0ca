# Stances: the same inputs give other abilities, and each keeps its cooldown.
stock: rpg
tags: [Stance]
effects:
  Bear: {duration: infinite, tags: Stance, removes: Stance, grants_abilities: [Maul, ToCat]}
  Cat: {extends: Bear, grants_abilities: [Shred, ToBear]}
abilities:
  Maul: {input: attack, cooldown: 6, steps: [{wait: 0.5}, {damage: 20}]}
  Shred: {input: attack, cooldown: 2, steps: {damage: 7}}
  ToCat: {input: shift, steps: {apply: Cat, to: self}}
  ToBear: {input: shift, steps: {apply: Bear, to: self}}

scenario:
  actors:
    druid: {sets: Combat}
    orc: {sets: Combat}
  script:
    - {apply: Bear, actor: druid}
    - {press: attack, actor: druid, target: orc}
    - {advance: 1}
    - {expect: orc, value: {Health: 80}}
    # One press shifts once, though the new stance has an ability on that input too.
    - {press: shift, actor: druid}
    - {expect: druid, stacks: {Bear: 0, Cat: 1}, granted: {Maul: 0, Shred: 1}}
    - {press: attack, actor: druid, target: orc}
    - {expect: orc, value: {Health: 73}}
    # Shifting resets nothing, and a cooldown runs on while its ability is away.
    - {advance: 1}
    - {press: shift, actor: druid}
    - {expect: druid, cooldown: {Maul: 4, Shred: 1}}
    - {activate: Maul, actor: druid, target: orc, refused: cooldown}
    - {activate: Shred, actor: druid, target: orc, refused: not_granted}
    # A shift cancels the swing of the stance that it leaves.
    - {advance: 4}
    - {press: attack, actor: druid, target: orc}
    - {press: shift, actor: druid}
    - {advance: 1}
    - {expect: orc, value: {Health: 73}}
    - {expect: druid, cooldown: {Maul: 5, Shred: 0}}
