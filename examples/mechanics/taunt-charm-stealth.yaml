# A taunt forces the target, a charm changes the team for a while, and stealth cannot be picked, though areas still hit.
include: shared/blows.yaml
tags: [State.Hidden]
effects:
  Taunt: {duration: 3}
  Charm: {duration: 4, team: source}
  Stealth: {duration: 10, grants_tags: State.Hidden}
target_rules:
  Taunt: {if: "enemies(source, target)", redirect: "source_of(source, Taunt)"}
  Stealth: "!State.Hidden | allies(source, target)"
abilities:
  Jab: {range: 5, targets: enemies, steps: {damage: 10}}
  Patch: {range: 5, targets: allies, steps: {heal: 5}}
  Stomp: {steps: {find: sphere, radius: 1.5, enemies_of: self, each: {damage: 20}}}

scenario:
  actors:
    knight: {sets: Combat, abilities: [Jab, Patch], team: heroes, at: [0, 0, 0]}
    rogue: {sets: Combat, team: heroes, at: [1, 0, 0]}
    ogre: {sets: Combat, abilities: [Jab, Patch, Stomp], team: horde, at: [2, 0, 0]}
    rat: {sets: Combat, abilities: Jab, owner: ogre, at: [3, 0, 0]}
    shaman: {sets: Combat, base: {Health: 50}, team: horde, at: [4, 0, 0]}
  script:
    # The taunt draws attacks and not healing, and holds even when the knight is out of reach.
    - {apply: Taunt, actor: ogre, source: knight}
    - {activate: Jab, actor: ogre, target: rogue}
    - {activate: Patch, actor: ogre, target: shaman}
    - {expect: knight, formula: {Health: 90, rogue.Health: 100, shaman.Health: 55}}
    - {move: [-4, 0, 0], actor: knight}
    - {activate: Jab, actor: ogre, target: rogue, refused: range}
    - {advance: 3}
    - {activate: Jab, actor: ogre, target: rogue}
    - {move: [0, 0, 0], actor: knight}
    # An ally can still pick the rogue, and an area still hits it.
    - {apply: Stealth, actor: rogue}
    - {activate: Jab, actor: ogre, target: rogue, refused: wrong_target}
    - {activate: Patch, actor: knight, target: rogue}
    - {activate: Stomp, actor: ogre}
    - {expect: rogue, formula: {Health: 75, knight.Health: 90, shaman.Health: 55}}
    # The ogre takes its rat along, and a taunt by someone who is now an ally draws nothing.
    - {apply: Charm, actor: ogre, source: rogue}
    - {apply: Taunt, actor: ogre, source: knight}
    - {activate: Jab, actor: rat, target: knight, refused: wrong_target}
    - {activate: Jab, actor: rat, target: shaman}
    - {activate: Jab, actor: ogre, target: shaman}
    - {expect: shaman, formula: {Health: 35, knight.Health: 90}}
    - {advance: 4}
    - {activate: Jab, actor: ogre, target: shaman, refused: wrong_target}
    - {expect: rat, matches: "enemies(rat, knight) & allies(rat, shaman)"}
