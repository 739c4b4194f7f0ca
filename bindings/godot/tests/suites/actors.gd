## The actor node: what it starts with, what scripts do with it, and its signals.
extends "../suite.gd"

const FIREBALL := """
	abilities:
	  Fireball:
	    description: Costs {cost} mana.
	    input: fire
	    cost: {Mana: 30}
	    cooldown: 3
	    cancelled_by: State.Stunned
	    owns_tags: State.Casting
	    steps: [{wait: 0.5}, commit, {apply: Scorch}, {apply: Burn}]
	  Blink: {charges: {count: 2, recharge: 4}}
	  Jump: {steps: [{wait_request: Request.Jump, amount: 9}, {apply: Stun, to: self}]}
	ability_sets:
	  Kit: {abilities: [Blink]}
	"""


func test_it_starts_with_what_the_inspector_lists() -> void:
	make_world(FIREBALL)
	var settings := {
		base_values = {MaxHealth = 300, Health = 250},
		tags = ["State.Casting", ""],
		abilities = ["Fireball"],
		effects = ["Burn"],
		team = "red",
	}
	var mage := make_actor("Mage", settings)
	equal(mage.get_value("Health"), 250)
	equal(mage.get_held_tags(), [&"State.Burning", &"State.Casting"])
	equal(mage.get_granted_abilities(), [&"Fireball"])
	equal(mage.get_stacks("Burn"), 1)
	equal(mage.get_relation(make_actor("Orc", {team = "green"})), Gas.RELATION_ENEMY)
	equal(mage.get_relation(make_actor("Squire", {team = "red"}).get_parent()), Gas.RELATION_ALLY)
	equal(world.find_actor("mage"), mage)
	equal(mage.world, world)


func test_a_cast_emits_its_signals_in_order() -> void:
	make_world(FIREBALL)
	var mage := make_actor("Mage", {abilities = ["Fireball"]})
	var orc := make_actor("Orc")
	world.advance(0)
	record(mage, ["ability_activated", "ability_committed", "ability_ended", "ability_refused"])
	record(orc, ["damaged", "tag_added", "tag_removed", "cue_executed", "cue_added", "cue_removed"])
	record(orc, ["effect_removed"])
	check(mage.activate("Fireball", orc))
	equal(take_heard(), "ability_activated Fireball")
	world.advance(0.5)
	equal(
		take_heard(),
		(
			"ability_committed Fireball; damaged 25 Mage; cue_executed Cue.Impact Mage 25; "
			+ "tag_added State.Burning; cue_added Cue.Burning Mage 4; ability_ended Fireball 0"
		)
	)
	check(not mage.activate("Fireball", orc))
	equal(take_heard(), "ability_refused Fireball %d" % (Gas.REFUSED_COOLDOWN | Gas.REFUSED_COST))
	world.advance(3)
	equal(orc.get_value("Health"), 63)
	check(take_heard().ends_with("effect_removed Burn; tag_removed State.Burning; cue_removed Cue.Burning"))


func test_attributes_tags_and_effects_can_be_changed() -> void:
	make_world("effects: {Drain: {modifiers: {attribute: Mana, add: -caller.Data.Power * level}}}")
	var mage := make_actor("Mage", {attribute_sets = ["Magic"]})
	world.advance(0)
	record(mage, ["attribute_changed", "tag_added", "tag_removed", "effect_applied", "event_received"])
	mage.set_base("Mana", 40)
	mage.apply_effect("Drain", null, {level = 2, callers = {"Data.Power": 5}})
	mage.add_tag("State.Stunned")
	check(mage.has_tag("State") and mage.matches("State.Stunned & Mana == 30"))
	mage.remove_tag("State.Stunned")
	mage.send_event("Event.Poke", mage, 3)
	equal(
		take_heard(),
		(
			"attribute_changed Mana 40 50; effect_applied Drain Mage; attribute_changed Mana 30 40; "
			+ "tag_added State.Stunned; tag_removed State.Stunned; event_received Event.Poke Mage 3"
		)
	)
	check(not mage.has_attribute("Health") and mage.add_attributes("Combat"))
	equal(mage.evaluate("Health + Mana"), 130)
	equal(mage.get_values().Mana, 30)


func test_hits_kill_and_revival_undoes_that() -> void:
	make_world()
	var orc := make_actor("Orc")
	var hero := make_actor("Hero")
	record(orc, ["damaged", "died"])
	equal(orc.take_damage(130, hero), 100)
	equal(take_heard(), "damaged 100 Hero; died Hero")
	check(orc.is_dead() and orc.revive(10) and not orc.is_dead())


func test_abilities_are_granted_levelled_cancelled_and_revoked() -> void:
	make_world(FIREBALL)
	var mage := make_actor("Mage")
	check(mage.grant("Fireball", 3) and mage.has_ability("Fireball"))
	equal(mage.get_ability_level("Fireball"), 3)
	mage.press("fire")
	check(mage.is_running("Fireball") and mage.is_running())
	equal(mage.cancel(), 1)
	check(mage.revoke("Fireball") and not mage.revoke("Fireball"))
	check(mage.grant_set("Kit") and mage.has_ability("Blink"))
	check(mage.revoke_set("Kit") and not mage.has_ability("Blink"))


func test_a_request_waits_for_the_games_answer() -> void:
	make_world(FIREBALL)
	var hero := make_actor("Hero", {abilities = ["Jump"]})
	var requests: Array[GasRequest] = []
	hero.requested.connect(func(request: GasRequest) -> void: requests.append(request))
	hero.activate("Jump")
	equal([requests[0].what, requests[0].amount], [&"Request.Jump", 9.0])
	equal(hero.get_requests().size(), 1)
	check(requests[0].answer() and hero.has_tag("State.Stunned"))
	check(not requests[0].answer())


func test_every_notice_can_be_heard_as_text() -> void:
	make_world()
	var orc := make_actor("Orc")
	world.advance(0)
	var notices: Array[GasNotice] = []
	world.noticed.connect(func(notice: GasNotice) -> void: notices.append(notice))
	orc.set_base("Mana", 7)
	equal(notices[0].text, "Orc's Mana goes from 50 to 7")
	equal([notices[0].kind, notices[0].subject], [Gas.NOTICE_ATTRIBUTE_CHANGED, &"Mana"])
	equal([notices[0].actor, notices[0].value, notices[0].position], [orc, 7.0, null])
	orc.get_parent().free()
	equal(notices[0].actor, null)


func test_it_steps_with_physics_and_pauses_with_the_tree() -> void:
	make_world("", [], {auto_advance = true})
	await get_tree().physics_frame
	var start := world.time
	for frame in 3:
		await get_tree().physics_frame
	near(world.time - start, 3 * FRAME, 1e-9)
	get_tree().paused = true
	await get_tree().physics_frame
	start = world.time
	await get_tree().physics_frame
	equal(world.time, start)
	get_tree().paused = false


func test_a_parents_ready_can_use_it_and_hears_its_first_signals() -> void:
	var level := Node.new()
	var parent := Node.new()
	parent.set_script(
		make_script(
			"Hero",
			"""
			var health := 0.0
			var granted := []
			func _ready():
				$GasActor.ability_granted.connect(granted.append)
				health = $GasActor.get_value("Health")
			""",
			"Node"
		)
	)
	make_actor("Hero", {abilities = ["Blink"]}, parent, level)
	make_world(FIREBALL, [], {}, level)
	add_child(level)
	world.advance(0)
	equal([parent.get("health"), parent.get("granted")], [100.0, [&"Blink"]])


func test_it_keeps_its_state_when_it_is_moved_in_the_tree() -> void:
	make_world()
	var orc := make_actor("Orc")
	orc.take_damage(10)
	var cave := Node.new()
	add_child(cave)
	orc.get_parent().reparent(cave)
	world.advance(FRAME)
	equal(orc.get_value("Health"), 90)


func test_nodes_with_no_lasting_names_are_each_an_actor() -> void:
	make_world()
	var orcs := [make_actor("Orc"), make_actor("Orc"), make_actor("Orc")]
	orcs[1].take_damage(10)
	equal(orcs.map(func(orc: GasActor) -> float: return orc.get_value("Health")), [100.0, 90.0, 100.0])
	equal(world.get_actors().size(), 3)


func test_buttons_have_tooltips_cooldowns_charges_and_cast_bars() -> void:
	make_world(
		(
			FIREBALL.dedent()
			+ "\ntemplates: {Mine: {title: Land mine, icon: res://addons/gaskit/icons/actor.svg, data: {rank: 2}}}"
		)
	)
	var mage := make_actor("Mage", {abilities = ["Fireball", "Blink"]})
	equal(mage.describe("Burn"), "4 damage a second.")
	equal([world.get_title("Mine"), world.get_data("Mine")], ["Land mine", {"rank": "2"}])
	check(world.get_icon("Mine") is Texture2D and world.get_icon("Burn") == null)
	mage.activate("Fireball", mage)
	world.advance(0.125)
	equal([mage.get_cast_ability(), mage.get_cast_progress()], [&"Fireball", 0.25])
	world.advance(0.375 + 0.75)
	equal([mage.get_cooldown("Fireball"), mage.get_cooldown_ratio("Fireball")], [2.25, 0.75])
	check(not mage.can_activate("Fireball") and "cooldown" in mage.explain_refusal("Fireball").to_lower())
	mage.activate("Blink")
	equal([mage.get_charges("Blink"), mage.get_max_charges("Blink"), mage.get_cooldown("Blink")], [1, 2, 0.0])
	mage.activate("Blink")
	world.advance(1)
	equal([mage.get_cooldown("Blink"), mage.get_cooldown_ratio("Blink")], [3.0, 0.75])
	equal(mage.get_max_charges("Fireball"), 0)
	var buff := mage.get_buffs()[0]
	equal([buff.name, buff.get_title(), buff.get_time_left(), buff.get_source()], [&"Burn", "Burning", 1.25, mage])


func test_tooltips_go_through_godots_translations() -> void:
	make_world()
	var german := Translation.new()
	german.locale = "de"
	german.add_message("Burning", "Brennt")
	german.add_message("{modifier.Damage} damage a second.", "{modifier.Damage} Schaden, {duration} s lang.")
	TranslationServer.add_translation(german)
	TranslationServer.set_locale("de")
	equal([world.get_title("Burn"), make_actor("Mage").describe("Burn")], ["Brennt", "4 Schaden, 3 s lang."])
	TranslationServer.remove_translation(german)
	TranslationServer.set_locale("en")


func test_the_ability_button_shows_and_presses_its_ability() -> void:
	make_world(FIREBALL)
	var mage := make_actor("Mage", {abilities = ["Fireball"]})
	var button := GasAbilityButton.new()
	button.actor = mage
	button.ability = "Fireball"
	add_child(button)
	await get_tree().process_frame
	await get_tree().process_frame
	equal([button.text, button.get_tooltip()], ["Fireball", "Fireball\nCosts 30 mana."])
	button.button_down.emit()
	button.button_up.emit()
	world.advance(1)
	check(mage.get_cooldown("Fireball") > 0)
	mage.get_parent().free()
	await get_tree().process_frame
	await get_tree().process_frame
	check(button.disabled)


func test_a_world_and_its_children_work_outside_the_tree() -> void:
	var holder := Node.new()
	var orc := make_actor("Orc", {}, null, make_world("", [], {}, holder))
	equal(orc.take_damage(3), 3)
	holder.free()


func test_a_scene_with_an_actor_can_be_made_on_another_thread() -> void:
	var original := GasActor.new()
	original.attribute_sets = ["Combat"]
	var scene := PackedScene.new()
	scene.pack(original)
	original.free()
	var loader := Thread.new()
	loader.start(scene.instantiate)
	make_world()
	var orc: GasActor = loader.wait_to_finish()
	add_child(orc)
	equal(orc.take_damage(3), 3)


func test_it_says_its_version() -> void:
	check(RegEx.create_from_string("^\\d+\\.\\d+\\.\\d+$").search(Gas.get_version()) != null)
