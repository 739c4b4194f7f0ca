## The InputMap's actions as inputs.
extends "../suite.gd"

const BEAM := "abilities: {Beam: {input: HeavyAttack, steps: wait_release}}"


func _add_action(action: StringName, key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	InputMap.add_action(action)
	InputMap.action_add_event(action, event)


func _set_key(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func tear_down() -> void:
	InputMap.load_from_project_settings()


func test_an_action_presses_and_releases_the_input_of_its_name() -> void:
	_add_action("heavy_attack", KEY_Q)
	_add_action("second_heavy", KEY_P)
	make_world(BEAM)
	var first := make_actor("First", {abilities = ["Beam"], takes_input = true})
	var remapped := {abilities = ["Beam"], takes_input = true, input_actions = {HeavyAttack = "second_heavy"}}
	var second := make_actor("Second", remapped)
	var deaf := make_actor("Deaf", {abilities = ["Beam"]})
	_set_key(KEY_Q, true)
	equal([first.is_running(), second.is_running(), deaf.is_running()], [true, false, false])
	_set_key(KEY_P, true)
	_set_key(KEY_Q, false)
	equal([first.is_running(), second.is_running()], [false, true])
	second.takes_input = false
	check(not second.is_running())
	_set_key(KEY_P, false)


func test_the_interface_keeps_a_press_and_cannot_keep_a_release() -> void:
	_add_action("heavy_attack", KEY_Q)
	make_world(BEAM)
	var hero := make_actor("Hero", {abilities = ["Beam"], takes_input = true})
	_set_key(KEY_Q, true)
	var menu := Node.new()
	menu.set_script(make_script("Menu", "func _input(_event): get_viewport().set_input_as_handled()", "Node"))
	add_child(menu)
	_set_key(KEY_Q, false)
	world.advance(FRAME)
	check(not hero.is_running())
	_set_key(KEY_Q, true)
	check(not hero.is_running())
	_set_key(KEY_Q, false)


func test_a_load_releases_what_is_no_longer_down() -> void:
	_add_action("heavy_attack", KEY_Q)
	make_world(BEAM)
	var hero := make_actor("Hero", {abilities = ["Beam"], takes_input = true})
	_set_key(KEY_Q, true)
	var save := world.save_to_bytes()
	world.load_from_bytes(save)
	check(hero.is_running())
	_set_key(KEY_Q, false)
	world.load_from_bytes(save)
	check(not hero.is_running())
