# Turns: 3 action points a turn, a bonus point that can be spent, a cooldown in turns, and a status that covers its victim's next turn.
# The host advances a unit's TurnStart as its turn starts, and its TurnEnd as that ends. A status that lasted one TurnStart
# would be gone before its victim could act.
clocks: [TurnStart, TurnEnd]
tags: State.Pinned
attribute_sets:
  Unit: {Points: {base: 0, min: 0, pool: true}}   # In a pool, what an effect adds can be spent.
effects:
  Refill: {duration: infinite, clock: TurnStart, period: 1, tick_on_apply: false, modifiers: {attribute: Points, override: 3}}
  Inspired: {duration: 1, clock: TurnEnd, modifiers: {attribute: Points, add: 1}}
  Pinned: {duration: 1, clock: TurnEnd, grants_tags: State.Pinned}
abilities:
  Step: {cost: {Points: 1}, blocked_by: State.Pinned, steps: commit}
  Suppress: {cost: {Points: 3}, cooldown: {duration: 2, clock: TurnStart}, steps: {apply: Pinned}}

scenario:
  actors:
    gunner: {sets: Unit, abilities: [Step, Suppress]}
    scout: {sets: Unit, abilities: Step}
  script:
    - {apply: Refill, actor: gunner}
    - {apply: Refill, actor: scout}
    - {apply: Inspired, actor: gunner}

    - {advance: 1, clock: TurnStart, actor: gunner}
    - {activate: Suppress, actor: gunner, target: scout}
    - {activate: Step, actor: gunner}
    - {activate: Step, actor: gunner, refused: cost}
    - {advance: 1, clock: TurnEnd, actor: gunner}

    - {advance: 1, clock: TurnStart, actor: scout}
    - {activate: Step, actor: scout, refused: blocked_by_tags}
    - {advance: 1, clock: TurnEnd, actor: scout}
    - {expect: scout, matches: "!State.Pinned"}

    - {advance: 1, clock: TurnStart, actor: gunner}
    - {expect: gunner, value: {Points: 3}}
    - {activate: Suppress, actor: gunner, target: scout, refused: cooldown}
    - {advance: 1, clock: TurnStart, actor: gunner}
    - {activate: Suppress, actor: gunner, target: scout}
