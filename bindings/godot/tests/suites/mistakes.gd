## Freed nodes, stale handles and wrong arguments give errors, and the world goes on.
extends "../suite.gd"

const PLAIN := "abilities: {Zap: {steps: [{wait: 1}, {apply: Scorch}]}}"


func test_a_misspelt_name_offers_the_nearest() -> void:
	make_world(PLAIN)
	var mage := make_actor("Mage", {abilities = ["Zapp"], base_values = {Mana = 1}, attribute_sets = ["Combat"]})
	logged("did you mean 'Zap'")
	logged("base_values has Mana")
	logged("the GasActor of 'Mage' lacks some")
	check(not mage.has_tag("State.Stuned"))
	logged("State.Stunned")
	mage.apply_effect("Burn")
	check(not mage.remove_effect("Bunr") and mage.get_stacks("Burn") == 1)
	logged("Bunr")
	check(not mage.activate("Zap", "Orc"))
	logged("expected a GasActor or its parent, and got String")
	check(not mage.activate("Zap", Vector2.ONE))
	logged("expected a Vector3")
	check(not world.advance(NAN) and not world.advance(-1) and not mage.set_base("Health", INF))
	logged("the step is")
	logged("the base is infinite")


func test_an_actor_with_no_world_says_so() -> void:
	var lost := make_actor("Lost")
	equal(lost.get_value("Health"), 0)
	logged("the GasActor of 'Lost' finds no GasWorld")
	check(not lost.exists())


func test_two_nodes_cannot_share_an_id() -> void:
	make_world()
	var first := make_actor("First", {id = "twin"})
	var second := make_actor("Second", {id = "Twin"})
	logged("two GasActor nodes have the id 'Twin'")
	check(first.exists() and not second.exists())


func test_a_freed_target_is_an_error_and_a_run_outlives_it() -> void:
	make_world(PLAIN)
	var mage := make_actor("Mage", {abilities = ["Zap"]})
	var orc := make_actor("Orc")
	mage.activate("Zap", orc)
	orc.get_parent().free()
	world.advance(1)
	check(not mage.is_running() and not mage.activate("Zap", orc))
	logged("a freed object")
	equal(world.get_actors(), [mage])


func test_an_actor_that_has_left_or_lost_its_world_gives_errors() -> void:
	make_world()
	var gone := make_actor("Gone")
	var orphan := make_actor("Orphan")
	record(gone, ["disappeared"])
	gone.leave()
	equal([take_heard(), gone.get_value("Health")], ["disappeared", 0.0])
	logged("'Gone' has been destroyed, or has left its world")
	check(gone.join() and gone.get_value("Health") == 100)
	world.free()
	check(not orphan.exists() and not orphan.add_tag("State.Stunned") and orphan.world == null)
	logged("'Orphan' has been destroyed")


func test_an_actor_of_another_world_is_refused() -> void:
	make_world(PLAIN)
	var mage := make_actor("Mage", {abilities = ["Zap"]})
	var snapshot := world.take_snapshot()
	var elsewhere := Node.new()
	add_child(elsewhere)
	make_world("", [], {}, elsewhere)
	check(not mage.activate("Zap", make_actor("Alien", {}, null, elsewhere)))
	logged("'Alien' is an actor of another GasWorld")
	equal(world.restore(snapshot), ERR_INVALID_PARAMETER)
	logged("is of another GasWorld")


func test_an_effect_goes_stale() -> void:
	make_world()
	var orc := make_actor("Orc", {effects = ["Burn"]})
	for spoil: Callable in [
		func() -> void: world.restore(world.take_snapshot()),
		orc.remove_effect.bind("Burn"),
		world.free,
	]:
		orc.apply_effect("Burn")
		var burn := orc.get_active_effects("Burn")[0]
		check(burn.exists())
		spoil.call()
		check(not burn.exists() and not burn.remove() and burn.get_stacks() == 0)
		logged("the GasEffect 'Burn' is stale")


## Each of these is done in an ability's body, in its rule, in its end, and in a signal's handler.
const UPSETS: Array[String] = [
	"actor.get_parent().free()",
	"other.get_parent().free()",
	"actor.leave()",
	"world.get_parent().free()",
	"world.advance(1)",
	"world.reload()",
	"world.restore(world.get_meta('snapshot'))",
	"world.load_from_bytes(world.get_meta('save'))",
	"world.connect_to_server()",
	"world.serve()",
	"world.sync_test(world.advance.bind(1))",
	"other.teleport(Vector3.ONE)",
	"[][1]",
]


func test_nothing_that_a_script_does_in_a_callback_breaks_the_world() -> void:
	for place: String in ["_activate()", "_can_activate()", "_end(_reason)", "handler"]:
		for upset: String in UPSETS:
			_survive(place, upset)


func _survive(place: String, upset: String) -> void:
	var deed := "func upset(world, actor, other):\n\tif not world.has_meta('done'):\n\t\tworld.set_meta('done', true)\n\t\t"
	deed += upset.replace("[][1]", "Array()[actor.get_index() + 1]") + "\n"
	var body := deed + ("" if place == "_activate()" else "func _activate():\n\tapply_to_targets('Burn')\n")
	if place != "handler":
		body += "func %s:\n\tupset(world, actor, target)\n\tget_targets()\n" % place
		body += "\treturn true" if place == "_can_activate()" else "\tapply_to_targets('Burn')"
	var level := Node3D.new()
	add_child(level)
	var played := make_world("abilities: {Test: {native: Test}}", [make_script("Test", body)], {}, level)
	var mage := make_actor("Mage", {abilities = ["Test"]}, Node3D.new(), level)
	var orc := make_actor("Orc", {}, Node3D.new(), level)
	var witness := make_actor("Witness", {}, null, level)
	played.set_meta("snapshot", played.take_snapshot())
	played.set_meta("save", played.save_to_bytes())
	var handler: RefCounted = make_script("Handler", deed, "RefCounted").new()
	if place == "handler":
		witness.tag_added.connect(Callable(handler, "upset").bind(played, mage, orc).unbind(1))
		witness.apply_effect("Burn")
	else:
		mage.activate("Test", orc)
	ears.heard.clear()
	if is_instance_valid(level):
		check(played.has_meta("done"), upset + " was not done in " + place)
		played.go_offline()
		witness.join()
		var health := witness.get_value("Health")
		witness.take_damage(1)
		check(witness.get_value("Health") == health - 1 and played.advance(FRAME), upset + " in " + place)
		check(played.load_from_bytes(played.save_to_bytes()) == OK, upset + " in " + place)
		level.free()


func test_handlers_that_never_stop_are_cut_off() -> void:
	make_world()
	var mage := make_actor("Mage")
	world.advance(0)
	var feed := func(_attribute: StringName, value: float, _old: float) -> void: mage.set_base("Mana", value + 1)
	mage.attribute_changed.connect(feed)
	mage.set_base("Mana", 0)
	logged("have set one another off 1000 times")
	check(world.advance(FRAME))


func test_an_ability_that_the_game_has_made_itself_does_nothing() -> void:
	var loose: GasAbility = make_script("Loose", "func _activate(): pass").new()
	check(not loose.commit() and loose.wait(1) == 0 and loose.actor == null)
	logged("works only while its world is calling it")
