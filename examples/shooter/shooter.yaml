# The bodies Fire, Reload, Remember and Recall are in rifle.c and soldier.c.
tags: [Mode, Cooldown.Fire, Action.Fire, Action.Reload, State.Down, Cue.Hit]

attribute_sets:
  Soldier:
    Health: {base: 100, min: 0, max: 100}
    Magazine: {base: 12, min: 0, audience: owner}
    Reserve: {base: 10, min: 0, audience: owner}
    Score: 0

skeletons:
  Body: {joints: Root}
hitbox_sets:
  Standing: {hitboxes: {joint: Root, shape: capsule, radius: 0.3, end: [0, 0, 1.5]}}

effects:
  Bullet: {modifiers: {attribute: Health, add: -10}, apply_if: "!State.Down", cues: Cue.Hit}
  Down: {duration: infinite, grants_tags: State.Down}
  Point: {modifiers: {attribute: Score, add: 1}}
  # Each mode takes the place of the last, and brings its own ability for the trigger.
  SingleMode: &mode {duration: infinite, tags: Mode, removes: Mode, grants_abilities: Single}
  BurstMode: {<<: *mode, grants_abilities: Burst}
  AutomaticMode: {<<: *mode, grants_abilities: Automatic}

abilities:
  Single: &fire
    native: Fire
    input: fire
    tags: Action.Fire
    cancels: Action.Reload
    cancelled_by: State.Down
    cost: {Magazine: 1}
    cooldown: {duration: 0.1, tags: Cooldown.Fire} # The tag shares it among the modes.
    uses: [Bullet, Down, Point]
    numbers: [1, 0.1] # Rounds, and seconds between them.
  Burst: {<<: *fire, numbers: [3, 0.1]}
  Automatic: {<<: *fire, numbers: [0, 0.1]}
  SelectSingle: {input: single, steps: {apply: SingleMode, to: self}}
  SelectBurst: {input: burst, steps: {apply: BurstMode, to: self}}
  SelectAutomatic: {input: automatic, steps: {apply: AutomaticMode, to: self}}
  Reload:
    {native: Reload, input: reload, tags: Action.Reload, cancelled_by: State.Down, numbers: [12, 1]}
  Remember: {native: Remember, trigger: granted}
  Recall: {native: Recall, input: recall, cancels: Action, blocked_by: State.Down, cooldown: 10}

ability_sets:
  Kit:
    abilities: [SelectSingle, SelectBurst, SelectAutomatic, Reload, Remember, Recall]
    effects: SingleMode
