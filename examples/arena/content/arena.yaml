# The whole game's content. X runs along the level, Y is up, and the camera looks down -Z.
include: [fighters.yaml, abilities.yaml, animation.yaml, level.yaml, camera.yaml]
stock: combat

teams: {Heroes: {}, Foes: {}}

tags: [
  Kind.Hero, Kind.Mage, Kind.Guard, Kind.Wisp, Kind.Boss, Shot.Bolt, Shot.Hex, Shot.Wave,
  State.Airborne, State.Alert, State.Busy, State.Casting.Beam, State.Casting.Meteor, State.Dashing,
  State.Stunned, State.WindingUp,
  Ability.Attack.Spell, Effect.Knockback, Effect.Stun, Request.Jump, Request.Walk,
  Cue.Hit.Steel, Cue.Hit.Heavy, Cue.Hit.Frost, Cue.Hit.Light, Cue.Hit.Curse, Cue.Hit.Fire,
  Cue.Alarm, Cue.Dodge, Cue.Stomp,
  Cue.Burning, Cue.Chilled, Cue.Dashing, Cue.Enraged, Cue.Mending, Cue.Stunned, Cue.WindingUp]
