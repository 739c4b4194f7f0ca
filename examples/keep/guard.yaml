# A guard, who watches a cone and fights with whatever weapons he is given.
include: figure.yaml
stock: combat
tags: [Event.Sighted, State.Alert, State.Busy, Cue.Shot, Weapon]

attribute_sets:
  Sentry: {SightRange: 8, SightAngle: 100}

clips:                                       # A weapon's clip set replaces these, and the montages stretch to fit.
  Draw: {gltf: ../models/guard.gltf, animation: DrawRifle}
  Fire: {gltf: ../models/guard.gltf, animation: FireRifle}
  Reload: {gltf: ../models/guard.gltf, animation: ReloadRifle}

montages:
  Draw: {slot: Arms, frees: hands, blend_in: 0.1, blend_out: 0.1}
  Fire: {slot: Arms, blend_out: 0.05}
  Reload: {slot: Arms, frees: hands, blend_in: 0.1, blend_out: 0.1, notifies: {name: Event.Loaded, time: 1.05}}

effects:
  Alert: {duration: 2, grants_tags: State.Alert, stacking: {limit: 1}, finally: look_away}

abilities:
  Watch:
    trigger: granted
    steps:
      repeat: forever
      every: 0.25
      steps:
        find: cone
        radius: SightRange
        angle: SightAngle
        enemies_of: self
        in_sight: true
        limit: 1
        each:
          - {apply: Alert, to: self}
          - {turn_to: found}
          - {look_at: found, height: 1.6}
          - {send: Event.Sighted, to: self, source: found}
  Draw: {owns_tags: State.Busy, retrigger: true, steps: {wait_montage: Draw}}
  Reload: {owns_tags: State.Busy, steps: {wait_montage: Reload}}

  # What every weapon extends. It runs while it is in hand, and is drawn at the sight of an enemy who
  # meets its `target_requires`.
  Weapon:
    tags: Weapon
    cancels: Weapon
    owns_tags: State.Armed
    blocked_by: State.Busy
    trigger: {event: Event.Sighted}
    numbers: {damage: 1, magazine: 1, interval: 1}
    variables: {rounds: magazine}
    triggers:
      - kind: event
        tags: Event.Sighted
        if: "!State.Busy & rounds > 0"
        gap: interval
        steps:
          - {set: rounds, to: rounds - 1}
          - {start_montage: Fire}
          - {damage: damage, to: event.source}
          - {cue: Cue.Shot, to: event.source}
      - {kind: event, tags: Event.Sighted, if: rounds == 0 & !State.Busy, gap: interval, steps: {activate: Reload}}
      - {kind: event, tags: Event.Loaded, steps: {set: rounds, to: magazine}}
