# The demo's rules. Save this file while the game runs, and it is reloaded.
stock: combat
include: [hero.yaml, goblins.yaml]
tags: [State.Stunned, State.Dashing, Cue.Burning, Cue.Mired, Cue.Stunned, Cue.Zap, Displaced]
teams: {heroes: {}, goblins: {}}
attribute_sets:
  Legs: {Speed: 6, SteerX: 0, SteerY: 0}
  Magic: {Mana: {base: 100, min: 0, max: 100}}
  Score: {Wave: 0}
effects:
  Stun: {title: Stunned, duration: 1, grants_tags: State.Stunned, cues: Cue.Stunned}
  Burn:
    title: Burning
    duration: 3
    period: 0.5
    tick_on_apply: false
    stacking: {limit: 3}
    cues: Cue.Burning
    modifiers: {attribute: Damage, add: 2}
