extends GasAbility

@export var hit := &"Scorch"
@export var burn := &"Burn"


func _activate() -> void:
	if commit():
		apply_to_targets(hit)
		apply_to_targets(burn)
