## The bars, buttons and buffs of the hero that this machine plays.
extends VBoxContainer

@export var world: GasWorld


func _process(_delta: float) -> void:
	var hero := _local_hero()
	visible = hero != null
	if not hero:
		return
	for button: GasAbilityButton in $Buttons.get_children():
		button.actor = hero
	($Mana as ProgressBar).value = hero.get_value("Mana")
	($Cast as ProgressBar).value = hero.get_cast_progress()
	($Cast as ProgressBar).modulate.a = 1 if hero.get_cast_ability() else 0
	var titles := hero.get_buffs().map(func(buff: GasEffect) -> String: return buff.get_title())
	($Buffs as Label).text = "  ".join(titles)


func _local_hero() -> GasActor:
	for actor: GasActor in world.get_actors():
		if actor.is_local() and actor.takes_input:
			return actor
	return null
