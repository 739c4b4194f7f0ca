# The cast of bench/casts.c.
tags: [Class.Mage, Item.Staff, Race.Elf, State.Alive, State.Armed, State.Silenced, Team.Red, Zone.Forest,
       Ability.Fire, Cooldown.Fireball, Cue.Burning, Cue.Impact, State.Burning, State.Casting, State.Stunned]
attribute_sets:
  Stats:
    {Health: {base: 1e9, min: 0}, Mana: {base: 1e9, min: 0}, Speed: 100, Agility: 10, Armour: 10, Power: 10, Luck: 10,
     Stamina: 10}
effects:
  Scorch: {cues: Cue.Impact, modifiers: {attribute: Health, add: -(2 * source.Power + 10)}}
  Burn:
    {duration: 3, period: 1, tick_on_apply: false, grants_tags: State.Burning, cues: Cue.Burning,
     modifiers: {attribute: Health, add: -4}}
abilities:
  InGDScript:
    <<: &cast
      tags: Ability.Fire
      owns_tags: State.Casting
      requires: State.Armed
      blocked_by: State.Stunned
      cost: {Mana: 5}
      cooldown: {duration: 2.5, tags: Cooldown.Fireball}
    native: Fireball
  AsSteps: {<<: *cast, steps: [commit, {apply: Scorch}, {apply: Burn}]}
