# Every verb and every key of a scenario. The fight and the script come before the actors that they name.
tags: [Wet, Data.Power, Event.Hit]
clocks: Turn
attribute_sets: {Stats: {Health: 100, Mana: 50}}
effects:
  Hurt: {modifiers: {attribute: Health, add: {caller: Data.Power, scale: -1}}}
  Cut: {modifiers: {attribute: Health, add: -7}}
  Mark: {duration: 10, stacking: {limit: 9}}
  Ward: {duration: 5, clock: Turn}
  Soak: {apply_if: Wet}
abilities:
  Jab: {cooldown: 1, input: fire, steps: {apply: Cut}}
  Hold: {steps: {wait: 9}}
  Parry: {trigger: {event: Event.Hit}, steps: {wait: 9}}
timelines: {Intro: {length: 50}}
graphs:
  Room:
    variables: {lit: {type: bool, value: true}, kills: {type: int, value: 3}}
    nodes:
      begin: {kind: start, then: [sound, intro]}
      sound: {kind: sound_mode, mode: Default}
      intro: {kind: timeline, timeline: Intro}
      alarm: {kind: remote_event, name: Alarm}
scenario:
  fight: {health: [Health, Mana], defeated_if: Health < 5, time_limit: 6, at_limit: {winner: red},
          step: 0.1, clocks: {Turn: 2}}
  script:
  - {rate: 2, actor: a}
  - {apply: Hurt, actor: a, source: b, level: 2, caller: {Data.Power: 4}}
  - {apply: Soak, actor: b, refused: true}
  - {apply: Mark, actor: a, stacks: 5}
  - {apply: Ward, actor: a}
  - {remove: Mark, actor: a, stacks: 2}
  - {shift: Mark, actor: a, by: -1}
  - {advance: 1}
  - {advance: 2, clock: Turn, actor: a}
  - {set_base: {Mana: 9}, actor: a}
  - {add_tag: Wet, actor: b}
  - {remove_tag: Wet, actor: a}
  - {grant: Hold, actor: a, level: 3}
  - {activate: Hold, actor: a, target: b, source: b}
  - {activate: Hold, actor: a, refused: [already_running]}
  - {activate: Hold, actor: b, refused: true}
  - {press: fire, actor: a, target: b}
  - {release: fire, actor: a}
  - {send: Event.Hit, actor: b, source: a, magnitude: 8}
  - {move: [4, 5, 6], actor: a}
  - {expect: a, value: {Health: 76}, base: {Mana: 9}, tag_count: {Wet: 0}, stacks: {Mark: 3},
     remaining: {Mark: 7, Ward: 3}, running: {Hold: 1}, granted: {Jab: 1}, matches: "!Wet",
     at: [4, 5, 6], exists: true}
  - {remove: Mark, actor: a, stacks: all}
  - {cancel: Hold, actor: a}
  - {revoke: Hold, actor: a}
  - {expect_level: , sound_mode: default}
  - {start_level: Room}
  - {start_graph: Room, actor: a, source: b}
  - {level_event: game_ended}
  - {expect: c, exists: false}
  - {spawn: c, point: b}
  - {expect: c, at: [1, 2, 3]}
  - {use: b, actor: a}
  - {touch: b, actor: a}
  - {touch: c, actor: a}
  - {untouch: c, actor: a}
  - {remote: Alarm, source: a, magnitude: 2}
  - {skip: Intro, actor: a}
  - {expect_level: Room, actor: a, events: {game_ended: true, reset: false}, sound_mode: Default,
     variables: {lit: true, kills: 3}}
  - {destroy: c}
  actors:
    a: {sets: Stats, base: {Health: 80}, tags: Wet, abilities: Jab, team: red, vital: true,
        reaction: {min: 0.1, max: 0.3}, pick: {highest: Mana},
        priorities: [{use: Jab, target: ally, if: Mana > 10, pick: random}, Jab]}
    b: {sets: Stats, abilities: [Jab, Parry], at: [1, 2, 3], facing: [0, 0, 1], radius: 2,
        team: blue, reaction: 0.5, priorities: {use: Jab, if_target: "!Wet", pick: nearest}}
    c: {absent: true}
    d: {sets: Stats, base: {Mana: 60}, team: blue}
