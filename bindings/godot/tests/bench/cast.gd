## The cast of bench/casts.c, from GDScript, with one handler connected, which each cast calls four times.
## The user's arguments are the ability and the number of casts. It prints the nanoseconds of one.
## With a third, "count", it has callgrind count only the casts, since starting Godot under that takes minutes.
extends SceneTree

const HELD := "Class.Mage Item.Staff Race.Elf State.Alive State.Armed State.Silenced Team.Red Zone.Forest"

var _changes := 0


func _initialize() -> void:
	var ability := StringName(OS.get_cmdline_user_args()[0])
	var casts := OS.get_cmdline_user_args()[1].to_int()
	var world := GasWorld.new()
	world.content_files = ["res://bench/cast.yaml"]
	world.scripts = [preload("fireball.gd")]
	var mage := _make_fighter(world)
	var target := _make_fighter(world)
	mage.grant(ability)
	target.attribute_changed.connect(_on_attribute_changed)

	_set_counting("on")
	var start := Time.get_ticks_usec()
	for cast in casts:
		mage.activate(ability, target)
		world.advance(3.0)
	print("%d ns" % ((Time.get_ticks_usec() - start) * 1000.0 / casts))
	_set_counting("off")

	var adds_up := target.get_value("Health") == 1e9 - 42 * casts and mage.get_value("Mana") == 1e9 - 5 * casts
	world.free()
	quit(0 if adds_up and _changes == 4 * casts else 1)


func _set_counting(state: String) -> void:
	if "count" in OS.get_cmdline_user_args():
		OS.execute("callgrind_control", ["--instr=" + state, str(OS.get_process_id())])


func _make_fighter(world: GasWorld) -> GasActor:
	var fighter := GasActor.new()
	fighter.attribute_sets = ["Stats"]
	fighter.tags = HELD.split(" ")
	world.add_child(fighter)
	fighter.join()
	return fighter


func _on_attribute_changed(_attribute: StringName, _value: float, _old_value: float) -> void:
	_changes += 1
