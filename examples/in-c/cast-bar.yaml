# Scorch and Frostbolt extend Fireball, and so take its body too.
extends: ../mechanics/cast-bar.yaml
conditions: {Fiery: Spell.Fire, Frosty: Spell.Frost}
abilities:
  Fireball:
    native: Cast
    tags: Spell.Fire
    blocks: Spell
    numbers: {cast_time: 2}
    cooldown: {duration: 1.5, tags: Cooldown.Global}
  Kick:
    native: Interrupt
    targets: anyone
    uses: {fire: Fiery, fire_lock: FireLock, frost: Frosty, frost_lock: FrostLock}
