## Loading content, and loading it again.
extends "../suite.gd"

const WAND := "effects: {Zap: {modifiers: {attribute: Damage, add: %d}}}\nabilities: {Wand: {steps: [{wait: 1}, {apply: Zap}]}}"


func test_includes_are_found_beside_their_file() -> void:
	write("user://규칙/parts/wand.yaml", WAND % 5)
	make_world("include: 규칙/parts/../parts/wand.yaml")
	check(&"Wand" in world.get_names(Gas.KIND_ABILITY) and &"Event.Poke" in world.get_tag_names())


func test_an_error_names_its_file_and_line_and_a_reload_recovers() -> void:
	make_world("effects:\n  Zap: {modifiers: {attribute: Helth, add: 1}}")
	logged("user://more.yaml:2:")
	check("Health" in world.last_error)
	var mage := make_actor("Mage")
	equal(mage.get_value("Health"), 0)
	logged("has not started, as its content has an error")
	write("user://more.yaml", WAND % 5)
	equal(world.reload(), OK)
	equal(mage.get_value("Health"), 100)


func test_a_missing_file_is_named() -> void:
	make_world("", [], {content_files = ["res://nothing.yaml"]})
	logged("res://nothing.yaml: there is no such file")


func test_in_debug_saving_a_file_reloads_it_in_mid_cast() -> void:
	write("user://wand.yaml", WAND % 5)
	make_world("include: wand.yaml", [], {hot_reload = true})
	var mage := make_actor("Mage", {abilities = ["Wand"]})
	mage.activate("Wand", mage)
	world.advance(0.5)
	write("user://wand.yaml", WAND % 7)
	await world.reloaded
	world.advance(0.5)
	equal(mage.get_value("Health"), 93)


func test_a_reload_that_fails_leaves_the_game_going() -> void:
	make_world(WAND % 5)
	var mage := make_actor("Mage", {abilities = ["Wand"]})
	var snapshot := world.take_snapshot()
	mage.activate("Wand", mage)
	write("user://more.yaml", "effects: [")
	equal(world.reload(), FAILED)
	logged("user://more.yaml:")
	write("user://more.yaml", "tags: Other")
	equal(world.reload(), FAILED)
	logged("Wand")
	world.advance(1)
	equal(mage.get_value("Health"), 95)
	equal(world.restore(snapshot), OK)
	write("user://more.yaml", WAND % 6)
	equal(world.reload(), OK)
	equal(world.restore(snapshot), ERR_INVALID_PARAMETER)
	logged("from before a reload")
