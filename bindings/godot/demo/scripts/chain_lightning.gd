## Winds up, and then leaps from each foe to the nearest that it has not struck.
extends GasAbility

const FADE := 0.8
const SECONDS_A_LEAP := 0.08

# These come from the ability's `numbers`.
@export var wind_up := 0.0
@export var jumps := 1
@export var damage := 0.0
@export var reach := 0.0
# These are state, so they roll back, are saved and are predicted.
var struck := 0
var tip := Vector2.ZERO
var strength := 0.0


func _activate() -> void:
	wait(wind_up, release)


func release() -> void:
	struck = 0
	tip = actor.position
	strength = damage
	if commit():
		leap()


func leap() -> void:
	if not retarget({at = tip, radius = reach, enemies_of = actor, needs_sight = true, limit = 1}):
		return
	var victim := target
	remember(victim)
	tip = victim.position
	execute_cue(victim, "Cue.Zap", struck)
	deal_damage(victim, strength)
	strength *= FADE
	struck += 1
	if struck < jumps:
		wait(SECONDS_A_LEAP, leap)
