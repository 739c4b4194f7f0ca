# Contagion: on death it jumps to the 2 nearest enemies of its source, with its stacks and time left.
include: shared/blows.yaml
effects:
  Plague:
    duration: 10
    period: 1
    stacking: {by: source}
    modifiers: {attribute: Damage, add: 5}
    triggers:
      kind: death
      steps:
        - {find: sphere, radius: 8, enemies_of: source, limit: 2, each: {copy: this}}
        - end

scenario:
  actors:
    witch: {sets: Combat, team: coven, at: [1, 0, 0]}
    cat: {sets: Combat, team: coven, at: [0, 0, 1]}
    first: {sets: Combat, team: town, base: {Health: 30}, at: [0, 0, 0]}
    frail: {sets: Combat, team: town, base: {Health: 20}, at: [3, 0, 0]}
    stout: {sets: Combat, team: town, at: [-4, 0, 0]}
    third: {sets: Combat, team: town, at: [0, 0, 5]}
    far: {sets: Combat, team: town, at: [11.1, 0, 0]}
  script:
    # Two stacks deal 10 a second, so the third tick kills.
    - {apply: Plague, actor: first, source: witch, stacks: 2}
    - {advance: 3}
    - {expect: first, tag_count: {State.Dead: 1}, stacks: {Plague: 0}}
    - {expect: frail, stacks: {Plague: 2}, remaining: {Plague: 7}}
    - {expect: stout, stacks: {Plague: 2}, remaining: {Plague: 7}}
    - {expect: third, stacks: {Plague: 0}}
    - {expect: cat, stacks: {Plague: 0}}
    # It jumps again, past the dead, and adds to what one has already. 8.1 away is too far.
    - {advance: 2}
    - {expect: frail, tag_count: {State.Dead: 1}}
    - {expect: third, stacks: {Plague: 2}, remaining: {Plague: 5}}
    - {expect: stout, stacks: {Plague: 4}}
    - {expect: first, stacks: {Plague: 0}}
    - {expect: far, stacks: {Plague: 0}}
    # With nobody in reach, it dies out.
    - {move: [50, 0, 0], actor: third}
    - {damage: 1000, actor: third}
    - {expect: far, stacks: {Plague: 0}}
    - {expect: stout, stacks: {Plague: 4}}
