## The body of the reference fight; see bindings/common/fight.
extends GasAbility

@export var hit: StringName
@export var swing := 0.0
@export var window := 0.0
var blows := 0
var luck := 0.0
var victim: GasActor


func _activate() -> void:
	blows = 0
	victim = target
	_swing()


func _swing() -> void:
	if commit_cost():
		wait(swing, swung)


func swung() -> void:
	blows += 1
	luck += random()
	apply_to(victim, hit)
	if blows < 3:
		set_timeout(wait_press(pressed), window)


func pressed(result: GasResult) -> void:
	if result.succeeded:
		_swing()
