# The level: clear the yard, pass the gate, and beat the Warden.
paths:
  Lawn: {kind: linear, points: [[12, 0, 0], [17, 0, 0]]}
  Rampart: {kind: linear, points: [[21, 0, 0], [28, 0, 0]]}
  Porch: {kind: linear, points: [[36, 0, 0], [31, 0, 0]]}
  Orbit: {closed: true, points: [[18, 4.2, 0], [22, 5.2, -1], [27, 4.4, 0], [22, 3.8, 1]]}
  Eight: {closed: true, points: [[30, 4.6, 0], [35, 3.2, 0], [35, 4.6, -1], [30, 3.2, 1]]}

patrols:
  # With a request, the host walks the guard over its own ground.
  Lawn: &beat
    {path: Lawn, order: ping_pong, wait: 1, request: Request.Walk, paused_if: State.Alert}
  Rampart: {<<: *beat, path: Rampart}
  Porch: {<<: *beat, path: Porch}
  # Without one, the library carries the wisp along the curve.
  Orbit: {path: Orbit, speed: 2.2, paused_if: State.Dead}
  Eight: {path: Eight, speed: 2.6, paused_if: State.Dead}

templates:
  Gate: # Timelines move it. It is a wall whenever it is too low to walk under.
    triggers:
      - kind: applied
        steps: &bar
          - remove_walls
          - {if: "distance(self, point(39, 0, 0)) < 2", wall: [39, 0, -9], to: [39, 0, 9]}
      - {kind: moved, steps: *bar}

volumes:
  Threshold: {centre: [45, 5, 0], size: [2, 14, 8]}

timelines:
  OpenGate:
    groups: {Gate: Gate}
    tracks:
      Lift: {kind: movement, group: Gate, keys: {0: [39, 0, 0], 1.5: [39, 3.8, 0]}}
  Intro:
    length: 5
    groups: {Lens: , Gate: Gate}
    tracks:
      Bars: {kind: float, keys: {0: 0, 0.4: 1, 4.5: 1, 5: 0}}
      Title: {kind: float, keys: {2.3: 0, 2.7: 1, 4.2: 1, 4.6: 0}}
      Drop: {kind: movement, group: Gate, keys: {0.1: [39, 3.8, 0], 0.45: [39, 0, 0]}}
      Dolly:
        kind: movement
        group: Lens
        interpolation: cubic
        keys:
          0: {value: [45, 3.6, 17], facing: [0, -0.08, -1]}
          1.8: {value: [53, 3.2, 15], facing: [0.05, -0.04, -1]}
          4.4: {value: [51.8, 2, 12], facing: [0.1, 0.02, -1]}
      Cuts: {kind: camera, keys: {0: {value: Lens, blend: 0.5}, 4.4: {blend: 0.9}}}
      Entrance: {kind: event, fires_on_seek: true, keys: {1: Leaps}} # A skip must not lose this.
      Beats: {kind: event, keys: {1.9: Lands, 2.4: Roars}}

graphs:
  Keep:
    variables:
      objective: {type: string, value: Defeat the five sentries}
      fallen: int
      won: bool
    nodes:
      begin:
        kind: level_loaded
        then: [west, east, gate, hero, mage, lawn, rampart, porch, orbit, eight]
      west: {kind: wall, from: [-1.9, 0, -9], to: [-1.9, 0, 9]}
      east: {kind: wall, from: [62.9, 0, -9], to: [62.9, 0, 9]}
      gate: {kind: action.spawn, template: Gate, name: Gate, at: [39, 0, 0]}
      hero: {kind: action.spawn, template: Hero, name: Hero, at: [3, 0.9, 0], then: {done: film}}
      film: {kind: register_player, camera: Side}
      mage: {kind: action.spawn, template: Mage, name: Mage, at: [1, 0.9, 0]}

      # ---- The yard ----
      lawn:
        <<: &guard {kind: action.spawn, template: Guard}
        at: [14, 0.9, 0]
        then: {done: [count, walk_lawn]}
      rampart: {<<: *guard, at: [21, 1.9, 0], then: {done: [count, walk_rampart]}}
      porch: {<<: *guard, at: [36, 0.9, 0], then: {done: [count, walk_porch]}}
      orbit:
        <<: &wisp {kind: action.spawn, template: Wisp}
        at: [18, 4.2, 0]
        then: {done: [count, fly_orbit]}
      eight: {<<: *wisp, at: [30, 4.6, 0], then: {done: [count, fly_eight]}}
      walk_lawn: &patrol {kind: patrol, actor: $instigator, patrol: Lawn}
      walk_rampart: {<<: *patrol, patrol: Rampart}
      walk_porch: {<<: *patrol, patrol: Porch}
      fly_orbit: {<<: *patrol, patrol: Orbit}
      fly_eight: {<<: *patrol, patrol: Eight}

      count: {kind: attach, event: sentry_dies}
      sentry_dies: {kind: death, then: [tally, {to: sweep, delay: 4}]}
      sweep: {kind: destroy, actors: $originator}
      tally: {kind: counter, to: 5, variable: $fallen, then: {less: score, equal: [open, opened]}}
      score: {kind: log, text: "{fallen} of 5 sentries down"}
      open: {kind: timeline, timeline: OpenGate}
      opened: {kind: log, text: The gate opens, then: onward}
      onward: {kind: set, variable: $objective, to: Go through the gate}

      # ---- The boss's intro ----
      cross: {kind: touch, volume: Threshold, filter: Kind.Hero, max: 1, then: [gather, intro]}
      gather: {kind: teleport, actors: Mage, at: [41.5, 0.9, 0]}
      intro:
        kind: timeline
        timeline: Intro
        skippable: true
        then: {Leaps: boss, Lands: stomp, Roars: roar, completed: fight}
      boss:
        kind: action.spawn
        template: Warden
        name: Warden
        at: "turned(point(55, 14, 0), 180)"
        then: {done: watch}
      stomp: {kind: cue, tag: Cue.Stomp, on: Warden}
      roar: {kind: play_montage, montage: Roar, actor: Warden}
      fight: {kind: log, text: The Warden attacks, then: slay}
      slay: {kind: set, variable: $objective, to: Defeat the Warden}

      # ---- The fight ----
      watch: {kind: attach, event: wounded}
      wounded: {kind: threshold, attribute: Health, limit: 400, max: 1, then: {below: rage}}
      rage: {kind: apply, effect: Enraged, to: Warden, then: [raged, stomp, left, right]}
      raged: {kind: log, text: The Warden calls for help}
      left: &helper {kind: action.spawn, template: Helper, at: [42, 12, 0]}
      right: {<<: *helper, at: [60, 12, 0]}

      boss_dies: {kind: death, on: Warden, then: [stomp, win]}
      win: {kind: set, variable: $won, to: true, then: [cheer, {to: finish, delay: 2}]}
      cheer: {kind: log, text: The Warden falls}
      hero_dies: {kind: death, on: Hero, then: [mourn, {to: finish, delay: 1.5}]}
      mourn: {kind: log, text: The hero falls}
      finish: end_game
