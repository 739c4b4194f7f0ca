# The reference fight. `Flurry` is the body that each language writes for itself; see README.md.
tags: [State.Burning, State.Stunned, State.Swinging, Cue.Cut, Cue.Burning]
attribute_sets:
  Stats: {Health: {base: 200, min: 0}, Mana: 60, Power: 10}
effects:
  Cut:
    cues: Cue.Cut
    modifiers: {attribute: Health, add: -(source.Power + 2)}
  Burn:
    duration: 3
    period: 1
    grants_tags: State.Burning
    cues: Cue.Burning
    modifiers: {attribute: Health, add: -4}
  Stun: {duration: 0.5, grants_tags: State.Stunned}
abilities:
  Slash:
    native: Flurry
    input: attack
    owns_tags: State.Swinging
    cancelled_by: State.Stunned
    cost: {Mana: 5}
    uses: {hit: Cut}
    numbers: {swing: 0.3, window: 0.4}
  Ignite:
    input: spell
    cost: {Mana: 20}
    cooldown: 2
    steps: [{wait: 0.25}, commit, {apply: Burn}]
  Bash:
    input: bash
    steps: [commit, {apply: Stun}]
