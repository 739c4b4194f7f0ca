## Abilities and commands in GDScript.
extends "../suite.gd"

const VOLLEY := """
	@export var hit: StringName
	@export var gap := 0.25
	@export var count := 3
	var shots := 0
	var casts := 0
	var victim: GasActor

	func _activate():
		shots = 0
		casts += 1
		victim = target
		if commit():
			shoot()

	func shoot():
		apply_to(victim, hit)
		shots += 1
		actor.set_base("Mana", 10 * casts + shots)
		if shots < count:
			wait(gap, shoot)
	"""
const USES := "abilities: {Volley: {native: Volley, uses: {hit: Scorch}}, Short: {extends: Volley, numbers: {count: level}}}"


## An actor that has `Test`, whose body is that script, and which has been started.
func _cast(body: String, keys := "", target: Variant = null) -> GasActor:
	make_world("abilities: {Test: {native: Test, input: go, %s}}" % keys, [make_script("Test", body)])
	var mage := make_actor("Mage", {abilities = ["Test"]})
	world.advance(0)
	record(mage, ["ability_ended"])
	mage.press("go", target)
	return mage


func test_content_gives_the_exported_members() -> void:
	make_world(USES, [make_script("Volley", VOLLEY)])
	var mage := make_actor("Mage", {abilities = ["Volley"]})
	var orc := make_actor("Orc", {base_values = {MaxHealth = 1000, Health = 1000}})
	mage.activate("Volley", orc)
	world.advance(0.25)
	equal(orc.get_value("Health"), 950)
	world.advance(0.25)
	check(orc.get_value("Health") == 925 and not mage.is_running())
	mage.grant("Short", 2)
	mage.activate("Short", orc)
	world.advance(5)
	equal(orc.get_value("Health"), 875)


func test_each_actor_has_its_own_state() -> void:
	make_world(USES, [make_script("Volley", VOLLEY)])
	var first := make_actor("First", {abilities = ["Volley"]})
	var second := make_actor("Second", {abilities = ["Volley"]})
	first.activate("Volley", second)
	world.advance(0.25)
	second.activate("Volley", first)
	equal([first.get_value("Mana"), second.get_value("Mana")], [12.0, 11.0])
	world.advance(1)
	equal([first.get_value("Health"), second.get_value("Health")], [25.0, 25.0])


func test_state_rolls_back_and_is_saved_in_mid_cast() -> void:
	make_world(USES, [make_script("Volley", VOLLEY)])
	var mage := make_actor("Mage", {abilities = ["Volley"]})
	var orc := make_actor("Orc")
	mage.activate("Volley", orc)
	var snapshot := world.take_snapshot()
	var save := world.save_to_bytes()
	world.advance(1)
	var ending := world.get_state_hash()
	mage.activate("Volley", mage)
	for go_back: Callable in [world.restore.bind(snapshot), world.load_from_bytes.bind(save)]:
		equal(go_back.call(), OK)
		world.advance(1)
		equal([mage.get_value("Mana"), orc.get_value("Health"), world.get_state_hash()], [13.0, 25.0, ending])


func test_every_type_of_state_rolls_back() -> void:
	var mage := _cast(
		"""
		var flag := true
		var real := 0.5
		var flat := Vector2(1, 2)
		var solid := Vector3(1, 2, 3)
		var cell := Vector2i(1, 2)
		var cube := Vector3i(1, 2, 3)
		var turn := Quaternion.IDENTITY
		var counts := PackedInt64Array([1, 2, 3])
		var single := PackedFloat64Array([0.25])

		func _activate():
			wait_repeat(1, -1, step)

		func step():
			flag = not flag
			real *= 3
			flat *= 2
			solid.z += 1
			cell.y += 1
			cube.z += 2
			turn.x += 1
			counts[2] += 5
			single[0] += 1
			actor.set_meta("seen", str([flag, real, flat, solid, cell, cube, turn, counts, single]))
		"""
	)
	var save := world.save_to_bytes()
	world.advance(2)
	world.load_from_bytes(save)
	world.advance(1)
	equal(
		mage.get_meta("seen"),
		"[false, 1.5, (2.0, 4.0), (1.0, 2.0, 4.0), (1, 3), (1, 2, 5), (1, 0, 0, 1), [1, 2, 8], [1.25]]"
	)


func test_in_debug_a_member_that_would_not_roll_back_is_caught() -> void:
	_cast(
		"""
		@export var size := 1.0
		static var total := 0
		var untyped = 0
		var struck := []
		var words := ""
		var dice := RandomNumberGenerator.new()
		var table := {a = 1}

		func _activate():
			size += 1
			total += 1
			untyped += table.a
			struck.append(actor)
			words += "x"
			dice.randi()
		"""
	)
	for member: String in ["size", "total", "untyped", "struck", "words", "dice"]:
		logged("Test has changed '%s', which would not roll back" % member)


func test_the_sync_test_finds_state_that_is_elsewhere() -> void:
	var mage := _cast(
		"""
		func _activate():
			wait_repeat(1, -1, step)

		func step():
			var counter: int = world.get_meta("counter", 0)
			world.set_meta("counter", counter + world.get_meta("pace", 0))
			actor.set_base("Mana", counter + random())
		"""
	)
	equal(world.sync_test(world.advance.bind(1)), OK)
	check(mage.get_value("Mana") < 1)
	world.set_meta("pace", 1)
	equal(world.sync_test(world.advance.bind(1)), FAILED)
	logged("Mana")


func test_in_debug_a_rule_may_refuse_and_may_not_write() -> void:
	var mage := _cast(
		"""
		var asked := 0

		func _can_activate():
			asked += 1
			return actor.get_value("Mana") > 60

		func _activate():
			actor.set_base("Mana", asked)
		"""
	)
	logged("_can_activate may only read")
	equal(mage.get_refusals("Test"), Gas.REFUSED_CUSTOM)
	mage.set_base("Mana", 61)
	check(mage.activate("Test"))
	equal(mage.get_value("Mana"), 0)


func test_a_rule_inside_a_run_of_the_same_script_leaves_its_state_alone() -> void:
	var body := """
		var own := 0

		func _can_activate():
			return own == 0

		func _activate():
			own = 7
			var other_may: bool = target != null and target.can_activate("Test")
			actor.set_base("Mana", own + int(other_may))
		"""
	make_world("abilities: {Test: {native: Test}}", [make_script("Test", body)])
	var mage := make_actor("Mage", {abilities = ["Test"]})
	mage.activate("Test", make_actor("Twin", {abilities = ["Test"]}))
	equal(mage.get_value("Mana"), 8)


func test_waits_give_their_results() -> void:
	var mage := _cast(
		"""
		func _activate():
			wait_release(_on_release)

		func _on_release(result: GasResult):
			actor.set_base("Mana", result.time)
			wait_first([wait_event("Event.Poke"), wait_tag_added("State.Stunned")], either)

		func either(result):
			actor.set_base("Mana", 10 + result.index)
			set_timeout(wait_press(pressed), 2)

		func pressed(result):
			actor.set_base("Mana", 20 + result.status)
			wait_hit(Gas.HIT_DAMAGED, struck)

		func struck(result):
			actor.set_base("Mana", result.value)
			cancel()

		func _end(reason):
			actor.set_base("Armour", reason)
		"""
	)
	var seen := []
	for deed: Callable in [
		world.advance.bind(1.5),
		mage.release.bind("go"),
		mage.add_tag.bind("State.Stunned"),
		world.advance.bind(2),
		mage.take_damage.bind(6),
	]:
		deed.call()
		seen.append(mage.get_value("Mana"))
	equal(seen, [50.0, 1.5, 11.0, 20.0 + Gas.TASK_TIMED_OUT, 6.0])
	equal(mage.get_value("Armour"), Gas.END_CANCELLED)


func test_a_run_ends_when_it_waits_for_nothing() -> void:
	var mage := _cast("func _activate():\n\twait(1)\n\twait(2)")
	world.advance(1)
	check(mage.is_running())
	world.advance(1)
	equal(take_heard(), "ability_ended Test 0")


func test_an_endless_wait_keeps_a_run_going() -> void:
	var mage := _cast("func _activate():\n\twait(INF)", "owns_tags: State.Casting")
	make_actor("Late")
	world.advance(1e6)
	check(mage.has_tag("State.Casting") and mage.get_cast_ability() == &"")


func test_a_run_finds_hits_and_spawns() -> void:
	var body := """
		@export_custom(PROPERTY_HINT_NONE, "template") var shot: StringName
		@export_custom(PROPERTY_HINT_NONE, "tag") var cue := &"Cue.Impact"

		func _activate():
			while retarget({radius = 5, enemies_of = actor, limit = 1}):
				remember(target)
				deal_damage(target, 10 * level)
				execute_cue(target, cue)
			launch(shot, {speed = 10, distance = 20, direction = Vector3.RIGHT})
		"""
	var more := """
		templates: {Dart: {touch: {radius: 0.1, whom: enemies, max: 1, applies: Scorch}}}
		abilities: {Test: {native: Test, uses: {shot: Dart}}}
		"""
	make_world(more, [make_script("Test", body)])
	var mage := make_actor("Mage", {abilities = ["Test"], team = "blue"}, body_at(Vector3.ZERO))
	var foes := [Vector3(0, 0, 4), Vector3(0, 0, -2), Vector3(9, 0, 0)].map(
		func(point: Vector3) -> GasActor: return make_actor("Foe", {team = "red"}, body_at(point))
	)
	record(world, ["actor_spawned"])
	mage.activate("Test")
	world.advance(1)
	equal(foes.map(func(foe: GasActor) -> float: return foe.get_value("Health")), [90.0, 90.0, 75.0])
	equal(take_heard(), "actor_spawned Dart")


func test_in_debug_a_script_error_cancels_only_that_run() -> void:
	var mage := _cast(
		"""
		func _activate():
			wait(1, next)
			if actor.get_value("Mana") == 50:
				var nothing: Node = null
				nothing.get_name()

		func next():
			actor.set_base("Mana", 1)
		""",
		"owns_tags: State.Casting"
	)
	logged("null")
	equal(take_heard(), "ability_ended Test %d" % Gas.END_CANCELLED)
	check(not mage.has_tag("State.Casting"))
	mage.set_base("Mana", 49)
	mage.activate("Test")
	world.advance(1)
	equal(mage.get_value("Mana"), 1)


func test_await_is_refused() -> void:
	var mage := _cast("func _activate():\n\tawait world.get_tree().process_frame\n\tcommit()")
	logged("Test._activate uses await")
	check(not mage.is_running())
	await get_tree().process_frame
	await get_tree().process_frame
	logged("works only while its world is calling it")


func test_a_wait_needs_a_method_that_a_save_can_name() -> void:
	for then: String in ["func(): pass", "_hidden", "shown.bind(1)", "actor.cancel"]:
		var mage := _cast("func _activate():\n\twait(1, %s)\nfunc _hidden(): pass\nfunc shown(_a): pass" % then)
		logged("Test cannot go on at")
		check(not mage.is_running())
		mage.get_parent().free()
		world.free()


func test_a_save_follows_a_script_that_has_gained_members_and_methods() -> void:
	make_world(USES, [make_script("Volley", VOLLEY)])
	var mage := make_actor("Mage", {abilities = ["Volley"]})
	var orc := make_actor("Orc")
	mage.activate("Volley", orc)
	world.scripts = [make_script("Volley", "\n\tvar extra := 1.5\n\tfunc aim(): pass\n" + VOLLEY)]
	equal(world.reload(), OK)
	world.advance(1)
	equal([mage.get_value("Mana"), orc.get_value("Health")], [13.0, 25.0])


func test_unfit_scripts_are_named() -> void:
	var unfit := [make_script("Plain", "", "Node"), make_script("Idle", ""), 7]
	unfit.append(make_script("Odd", "@export_custom(0, 'hat') var x: StringName\nfunc _activate(): pass"))
	make_world("", unfit)
	logged("Plain cannot be one of a GasWorld's scripts: it must extend GasAbility")
	logged("Idle cannot be one of a GasWorld's scripts: it has no _activate")
	logged("it is no script")
	logged("'x' is exported as a 'hat'")


func test_a_command_takes_typed_arguments() -> void:
	var body := """
		@export var amount := 1.0
		var twice := false

		func _run(actor):
			actor.set_base("Mana", amount * (2 if twice else 1))
		"""
	make_world("", [make_script("Give", body, "GasCommand")])
	var mage := make_actor("Mage")
	check(mage.submit("Give", {amount = 4, twice = true}) and mage.get_value("Mana") == 8)
	check(mage.submit("Give") and mage.get_value("Mana") == 1)
	check(not mage.submit("Give", {amuont = 4}))
	logged("has no typed member 'amuont'")
	check(not mage.submit("Give", {amount = "4"}))
	logged("Give.amount must be of the type")


func test_a_script_may_extend_another_and_fallbacks_keep_every_digit() -> void:
	var base := """
		extends GasAbility
		@export var hit := "Scorch"
		@export var third := 1.0 / 3
		var blows := 0
		func _activate():
			wait_repeat(1, 2, strike)
		func strike():
			blows += 1
		"""
	var heir := """
		var echoes := 0
		func strike():
			super()
			echoes += 10
			apply_to_self(hit)
			actor.set_base("Mana", blows + echoes + third)
		"""
	var script := make_script("Heir", heir, '"%s"' % write("user://base.gd", base.dedent()))
	make_world("abilities: {Test: {native: Heir}}", [script])
	var mage := make_actor("Mage", {abilities = ["Test"]})
	mage.activate("Test")
	var save := world.save_to_bytes()
	world.advance(2)
	world.load_from_bytes(save)
	world.advance(2)
	equal(mage.get_value("Mana"), 22 + 1.0 / 3)
	equal(mage.get_value("Health"), 50)


## The editor sends a running game each script that is saved, which is reloaded in place.
func test_in_debug_a_script_that_is_saved_is_reloaded_in_mid_cast() -> void:
	var script := make_script("Volley", VOLLEY)
	make_world(USES, [script], {hot_reload = true})
	var mage := make_actor("Mage", {abilities = ["Volley"]})
	mage.activate("Volley", mage)
	script.source_code = script.source_code.replace("var shots", "var bonus := 100\nvar shots").replace("10 * casts", "bonus")
	script.reload(true)
	await world.reloaded
	world.advance(1)
	equal(mage.get_value("Mana"), 103)


func test_runs_that_overlap_each_have_their_own_state() -> void:
	var mage := _cast(
		"""
		var own := 1.0

		func _activate():
			own += actor.get_value("Armour")
			wait(1, land)

		func land():
			actor.set_base("Mana", 10 * actor.get_value("Mana") + own)
		""",
		"instancing: per_execution"
	)
	mage.set_base("Armour", 2)
	mage.activate("Test")
	world.advance(1)
	equal(mage.get_value("Mana"), 5013)


func test_the_other_waits_and_deeds_reach_the_library() -> void:
	var body := """
		var stage := 0
		var spare := 0

		func _activate():
			commit_cost()
			refund(0.5)
			apply_for_run(actor, "Stun")
			wait_clock("Turn", 2, next)

		func next(result):
			stage += 1
			actor.set_base("Armour", stage)
			match stage:
				1: wait_input("Confirm", next)
				2: wait_condition("Weak", next)
				3: spare = wait_attribute_change("Power", next)
				4:
					cancel_wait(spare)
					spare = wait_ticks(next)
				5:
					cancel_wait(spare)
					wait_request("Request.Jump", next, 3, Vector3.UP)
				6:
					deal_healing(actor, result.value + result.point.x)
					send_event(actor, "Event.Poke", 4)
					wait_all([wait(1), wait_tag_removed("State.Burning")], next)
		"""
	var more := """
		clocks: [Turn]
		conditions: {Weak: Health < 50}
		abilities: {Test: {native: Test, cost: {Mana: 20}}}
		"""
	make_world(more, [make_script("Test", body)])
	var mage := make_actor("Mage", {abilities = ["Test"]})
	record(mage, ["event_received", "healed"])
	mage.activate("Test")
	check(mage.get_value("Mana") == 40 and mage.has_tag("State.Stunned"))
	var deeds: Array[Callable] = [
		world.advance_clock.bind("Turn", 2),
		mage.press.bind("Confirm"),
		mage.take_damage.bind(70),
		mage.set_base.bind("Power", 77),
		world.advance.bind(FRAME),
		func() -> void: mage.get_requests()[0].answer(5, Vector3(2, 0, 0)),
		world.advance.bind(1),
	]
	for i in deeds.size():
		deeds[i].call()
		equal(mage.get_value("Armour"), i + 1)
	check(not mage.is_running())
	check(take_heard().ends_with("healed 7 Mage; event_received Event.Poke Mage 4"))
