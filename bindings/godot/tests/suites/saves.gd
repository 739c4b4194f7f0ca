## Saves and snapshots, and the fight that C plays too.
extends "../suite.gd"

const Fight := preload("../fight/fight.gd")


func test_a_load_finds_nodes_by_id_moves_them_and_emits_the_difference() -> void:
	make_world()
	var orc := make_actor("Orc", {}, body_at(Vector3(1, 2, 3)))
	orc.apply_effect("Burn")
	world.advance(1)
	equal(world.save_to_file("user://한글 slot.gsave"), OK)
	for child: Node in get_children():
		child.free()

	make_world()
	var late := make_actor("Late")
	orc = make_actor("Orc", {tags = ["State.Stunned"]}, body_at(Vector3.ZERO))
	world.advance(0)
	record(orc, ["attribute_changed", "tag_added", "tag_removed", "cue_added"])
	record(late, ["disappeared"])
	record(world, ["restored"])
	equal(world.load_from_file("user://한글 slot.gsave"), OK)
	logged("which now have none: 'Late'.")
	equal(
		take_heard(),
		(
			"disappeared; cue_added Cue.Burning Orc 4; tag_removed State.Stunned; tag_added State.Burning; "
			+ "attribute_changed Health 96 100; restored"
		)
	)
	equal([orc.get_parent().get("position"), late.exists()], [Vector3(1, 2, 3), false])
	check(late.join() and late.get_value("Health") == 100)


func test_a_node_that_comes_after_the_load_takes_its_saved_actor() -> void:
	make_world()
	var orc := make_actor("Orc", {id = "boss"}, body_at(Vector3(5, 0, 0)))
	orc.take_damage(30)
	var save := world.save_to_bytes()
	orc.get_parent().free()
	equal(world.get_actors(), [])
	world.load_from_bytes(save)
	equal(world.find_actor("boss").get_value("Health"), 70)
	orc = make_actor("Other", {id = "Boss"}, body_at(Vector3.ZERO))
	equal([orc.get_value("Health"), orc.get_parent().get("position")], [70.0, Vector3(5, 0, 0)])
	equal(world.get_actors(), [orc])


func test_a_load_names_the_nodes_whose_paths_are_not_those_that_were_saved() -> void:
	make_world()
	var boat := Node.new()
	boat.name = "Boat"
	add_child(boat)
	for actor: GasActor in [make_actor("Mage"), make_actor("Orc"), make_actor("Elf", {id = "elf"})]:
		actor.get_parent().reparent(boat)
	var save := world.save_to_bytes()
	for child: Node in boat.get_children():
		child.free()
	var mage := make_actor("Mage", {}, null, boat)
	var orc := make_actor("Orc", {}, null, boat)
	var elf := make_actor("Elf", {id = "elf"}, null, boat)
	equal(world.load_from_bytes(save), OK)
	logged("which now have none: 'Boat/Mage', 'Boat/Orc'.")
	equal([mage.exists(), orc.exists(), elf.exists()], [false, false, true])


func test_a_restore_tells_a_later_node_by_its_signal_alone() -> void:
	make_world()
	var snapshot := world.take_snapshot()
	record(make_actor("Late"), ["disappeared"])
	equal(world.restore(snapshot), OK)
	equal([take_heard(), ears.heard], ["disappeared", []])


func test_a_snapshot_is_reused_and_puts_parents_back() -> void:
	make_world()
	var body := body_at(Vector3.ZERO)
	var orc := make_actor("Orc", {}, body)
	var snapshot := world.take_snapshot()
	body.set("position", Vector3(1, 0, 0))
	orc.take_damage(1)
	equal(world.take_snapshot(snapshot), snapshot)
	body.set("position", Vector3(2, 0, 0))
	orc.take_damage(1)
	world.restore(snapshot)
	world.advance(FRAME)
	equal([orc.get_value("Health"), body.get("position")], [99.0, Vector3(1, 0, 0)])


func test_one_actor_is_carried_to_another_world() -> void:
	make_world()
	var hero := make_actor("Hero")
	hero.apply_effect("Burn")
	world.advance(1.5)
	var save := hero.save_to_bytes()
	var town := Node.new()
	add_child(town)
	make_world("", [], {}, town)
	hero = make_actor("Visitor", {}, null, town)
	equal(hero.load_from_bytes(save), OK)
	world.advance(0.5)
	equal(hero.get_value("Health"), 92)


func test_a_damaged_save_changes_nothing() -> void:
	make_world()
	var orc := make_actor("Orc")
	var save := world.save_to_bytes()
	orc.take_damage(5)
	var before := world.get_state_hash()
	var flipped := save.duplicate()
	flipped[-9] ^= 1
	for bad: PackedByteArray in [PackedByteArray(), save.slice(0, 40), flipped]:
		equal(world.load_from_bytes(bad), ERR_FILE_CORRUPT)
		logged("save")
	equal(world.load_from_file("user://none.gsave"), ERR_FILE_NOT_FOUND)
	logged("user://none.gsave")
	equal(world.save_to_file("user://no/such/folder.gsave"), ERR_FILE_CANT_OPEN)
	logged("folder.gsave")
	equal(world.get_state_hash(), before)


## Runs the C version, and gives the hash that it prints.
func _play_in_c(arguments: Array) -> String:
	var output := []
	var folder := OS.get_environment("GASKIT_FIGHT_FOLDER")
	equal(OS.execute(OS.get_environment("GASKIT_FIGHT"), [folder] + arguments, output), 0)
	return str(output[0]).strip_edges()


func test_the_reference_fight_ends_as_in_c_and_its_saves_cross() -> void:
	var from_c := ProjectSettings.globalize_path("user://from_c.gsave")
	var from_godot := ProjectSettings.globalize_path("user://from_godot.gsave")
	var ending := _play_in_c(["save", from_c])
	equal(ending.length(), 16)
	equal(Fight.new().play(self, from_godot, ""), ending)
	equal(Fight.new().play(self, "", from_c), ending)
	equal(_play_in_c(["finish", from_godot]), ending)
