## A server and clients in one tree, each branch with a MultiplayerAPI of its own.
extends "../suite.gd"

const Link := preload("../link.gd")

const GAME := """
	templates:
	  Dart: {touch: {radius: 0.1, whom: enemies, max: 1, applies: Scorch}}
	abilities:
	  Volley: {native: Volley, input: fire, cost: {Mana: 10}, cooldown: 1}
	  Shoot: {steps: {spawn: Dart, toward: target, speed: 5, distance: 20}}
	"""
const VOLLEY := """
	var shots := 0

	func _activate():
		shots = 0
		if commit():
			wait_repeat(0.1, 3, shoot)

	func shoot():
		shots += 1
		deal_damage(target, shots)
		actor.set_base("Armour", shots)
		execute_cue(actor, "Cue.Impact")
	"""
const WALK := """
	@export_range(-1, 1) var pace := 0.0

	func _clients_may_send():
		return true

	func _run(actor):
		actor.position += Vector3(0, 0, pace)
	"""


class Machine:
	var api := SceneMultiplayer.new()
	var root := Node3D.new()
	var world: GasWorld
	var hero: GasActor
	var orc: GasActor


var machines: Array[Machine] = []


func tear_down() -> void:
	for machine: Machine in machines:
		var path := machine.root.get_path()
		machine.root.free()
		machine.api.multiplayer_peer = null
		get_tree().set_multiplayer(null, path)


func _make_machine(peer: MultiplayerPeer, more := "") -> Machine:
	var machine := Machine.new()
	machines.append(machine)
	machine.root.name = "Machine%d" % machines.size()
	add_child(machine.root)
	get_tree().set_multiplayer(machine.api, machine.root.get_path())
	machine.api.multiplayer_peer = peer
	var scripts := [make_script("Volley", VOLLEY), make_script("Walk", WALK, "GasCommand")]
	scripts.append(make_script("Cheat", "func _run(actor): actor.set_base('Mana', 999)", "GasCommand"))
	machine.world = make_world(GAME.dedent() + more, scripts, {}, machine.root)
	machine.hero = make_actor("Hero", {abilities = ["Volley", "Shoot"], team = "blue"}, Node3D.new(), machine.root)
	machine.orc = make_actor("Orc", {team = "red"}, body_at(Vector3(6, 0, 0)), machine.root)
	return machine


func _play(frames: int) -> void:
	for frame in frames:
		for machine: Machine in machines:
			machine.api.poll()
			machine.world.advance(FRAME)


## A server and a client that plays its hero, 100 ms apart, with a tenth of the packets lost.
func _start() -> void:
	var ends := Link.pair(6, 0.1)
	var server := _make_machine(ends[0])
	var client := _make_machine(ends[1])
	server.world.peer_joined.connect(server.hero.set_peer_id)
	equal([server.world.serve(), client.world.connect_to_server()], [OK, OK])
	check(not client.hero.exists())
	record(client.world, ["connected", "disconnected"])
	_play(120)
	equal(take_heard(), "connected")


func test_a_client_predicts_a_scripted_ability_and_the_server_agrees() -> void:
	_start()
	var server := machines[0]
	var client := machines[1]
	equal([client.hero.is_local(), client.orc.is_local(), server.hero.is_local()], [true, false, false])
	record(client.hero, ["cue_executed"])
	check(client.hero.activate("Volley", client.orc))
	equal([client.hero.get_value("Mana"), server.hero.get_value("Mana")], [40.0, 50.0])
	_play(60)
	for machine: Machine in machines:
		equal([machine.hero.get_value("Mana"), machine.hero.get_value("Armour")], [40.0, 3.0])
		equal(machine.orc.get_value("Health"), 94)
	equal(heard.size(), 3)


func test_a_wrong_prediction_is_put_right_by_signals() -> void:
	_start()
	var server := machines[0]
	var client := machines[1]
	server.hero.set_base("Mana", 5)
	record(client.hero, ["attribute_changed"])
	check(client.hero.activate("Volley", client.orc))
	_play(60)
	equal([client.hero.get_value("Mana"), client.orc.get_value("Health"), client.hero.is_running()], [5.0, 100.0, false])
	check("attribute_changed Mana 5 40" in heard, take_heard())


func test_commands_move_a_predicted_actor_and_are_checked() -> void:
	_start()
	var server := machines[0]
	var client := machines[1]
	server.orc.get_parent().set("position", Vector3(7, 0, 0))
	client.hero.submit("Walk", {pace = 0.5})
	_play(1)
	equal(client.hero.get_parent().get("position"), Vector3(0, 0, 0.5))
	client.hero.submit("Walk", {pace = 50.0})
	client.hero.submit("Cheat")
	ears.heard.clear()
	_play(60)
	for machine: Machine in machines:
		equal([machine.hero.get_parent().get("position"), machine.hero.get_value("Mana")], [Vector3(0, 0, 0.5), 50.0])
		equal(machine.orc.get_parent().get("position"), Vector3(7, 0, 0))


func test_a_predicted_projectile_keeps_one_node() -> void:
	_start()
	var client := machines[1]
	record(client.world, ["actor_spawned"])
	client.hero.activate("Shoot", client.orc)
	var dart: GasActor = client.world.get_child(0)
	for frame in 50:
		_play(1)
		check(dart.exists())
	_play(60)
	equal([take_heard(), dart.exists(), client.orc.get_value("Health")], ["actor_spawned Dart", false, 75.0])


func test_relevance_hides_an_actor_and_brings_it_back() -> void:
	_start()
	record(machines[1].orc, ["appeared", "disappeared"])
	machines[0].orc.set_relevant(false)
	_play(30)
	machines[0].orc.take_damage(8)
	machines[0].orc.set_relevant(true)
	_play(30)
	equal([take_heard(), machines[1].orc.get_value("Health")], ["disappeared; appeared", 92.0])


func test_each_side_hears_of_the_others_leaving() -> void:
	_start()
	record(machines[0].world, ["peer_left"])
	machines[1].world.go_offline()
	_play(30)
	check(take_heard().begins_with("peer_left 2") and not machines[1].hero.exists())
	_play(90)
	machines[1].world.connect_to_server()
	_play(120)
	check(take_heard() == "connected" and machines[1].hero.is_local())
	machines[1].api.multiplayer_peer.close()
	_play(2)
	check("disconnected the connection was lost" in take_heard())
	# Debian's release template logs this when a peer closes, for any node that has had an RPC.
	ears.heard.assign(ears.heard.filter(func(message: String) -> bool: return not "'tree_exited'" in message))


func test_other_content_is_refused_with_the_reason() -> void:
	var ends := Link.pair(1, 0)
	_make_machine(ends[0]).world.serve()
	_make_machine(ends[1], "effects: {Extra: {duration: 1}}").world.connect_to_server()
	record(machines[1].world, ["disconnected"])
	_play(60)
	check("content" in take_heard())
	logged("peer 2 cannot join")


func test_it_plays_over_enet_on_loopback() -> void:
	var listener := ENetMultiplayerPeer.new()
	listener.set_bind_ip("127.0.0.1")
	equal(listener.create_server(0), OK)
	var dialer := ENetMultiplayerPeer.new()
	dialer.create_client("127.0.0.1", listener.host.get_local_port())
	var server := _make_machine(listener)
	var client := _make_machine(dialer)
	server.world.peer_joined.connect(server.hero.set_peer_id)
	server.world.serve()
	client.world.connect_to_server()
	var has_fired := false
	for frame in 500:
		_play(1)
		await get_tree().process_frame
		if not has_fired and client.hero.is_local():
			has_fired = client.hero.activate("Volley", client.orc)
		if has_fired and client.orc.get_value("Health") == 94:
			break
	equal([server.orc.get_value("Health"), client.orc.get_value("Health")], [94.0, 94.0])
