# Charged shot: 10, 20 or 30 by rank for each second that it is held, and it fires by itself after 2 s.
stock: combat
abilities:
  Snipe:
    input: fire
    steps: [{wait_release: 2, else: go_on}, {damage: 10 * level * event.amount}]

scenario:
  actors:
    archer: {abilities: Snipe}
    ogre: {sets: Combat}
  script:
    - {press: fire, actor: archer, target: ogre}
    - {advance: 0.5}
    - {release: fire, actor: archer}
    - {expect: ogre, value: {Health: 95}}
    # A new rank counts from the next shot.
    - {press: fire, actor: archer, target: ogre}
    - {set_level: Snipe, to: 3, actor: archer}
    - {advance: 3}
    - {release: fire, actor: archer}
    - {expect: ogre, value: {Health: 75}}
    - {press: fire, actor: archer, target: ogre}
    - {advance: 1}
    - {release: fire, actor: archer}
    - {expect: ogre, value: {Health: 45}}
