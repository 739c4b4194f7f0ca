## Plays the demo by its own controls, from its folder or from an exported pack, and checks what happens.
## Given a path as the user's argument, it leaves a picture of the fight there.
extends SceneTree

var _arena: Node2D
var _world: GasWorld
var _hero: GasActor
var _faults := 0


func _initialize() -> void:
	_arena = (load("res://arena.tscn") as PackedScene).instantiate()
	root.add_child(_arena)
	await _frames(2)
	_world = _arena.get("world")
	_hero = _arena.get("hero")
	_check(_goblins().size() == 4, "the first wave comes")
	await _fight()
	await _go_back()
	_arena.free()
	await _play_online()
	print("The demo has played." if not _faults else "FAILED")
	quit(_faults)


func _check(holds: bool, what: String) -> void:
	if not holds:
		_faults += 1
		print("FAILED: ", what)


func _frames(count: int) -> void:
	for frame in count:
		await physics_frame


func _hold(action: StringName, frames: int) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_down
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await _frames(frames if is_down else 1)


func _cast(action: StringName, point: Vector2) -> void:
	_hero.aim = point
	await _hold(action, 1)


func _goblins() -> Array[GasActor]:
	return _world.get_actors().filter(func(actor: GasActor) -> bool: return actor.template == &"Goblin")


func _goblins_health() -> float:
	return _goblins().reduce(func(sum: float, one: GasActor) -> float: return sum + one.get_value("Health"), 0.0)


func _fight() -> void:
	await _hold("right", 20)
	_check(_hero.get_parent().get("position").x > 560, "the hero walks")
	await _frames(120)
	var nearest: GasActor = _world.find_actors({at = _hero, radius = 30, enemies_of = _hero})[0]
	await _cast("tar", nearest.position)
	await _cast("fire", nearest.position)
	await _frames(25)
	_check(nearest.get_stacks("Burn") == 1 and nearest.get_value("Speed") < 3, "fire burns, and tar slows")
	var health := _goblins_health()
	await _cast("lightning", nearest.position)
	await _frames(30)
	await _cast("fire", Vector2(100, 200))
	await _frames(8)
	_check(_goblins_health() <= health - 54, "lightning leaps")
	if OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	await _frames(60)
	await _hold("shove", 2)
	_check(_goblins().any(func(one: GasActor) -> bool: return one.is_propelled()), "a shove throws them back")
	for dash in 2:
		await _cast("dash", Vector2(_hero.position.x, -500))
		await _frames(15)
	_check(absf(_hero.position.y - 32) < 2 and _hero.get_charges("Dash") == 0, "a wall stops a dash")


func _go_back() -> void:
	var saved_at := _world.time
	var health := _goblins_health()
	await _hold("save", 60)
	await _hold("rewind", 30)
	_check(absf(_world.time - saved_at - 0.5) < 0.1, "rewinding goes back")
	for goblin: GasActor in _goblins():
		goblin.take_damage(100)
	await _frames(2)
	_check(_hero.get_value("Wave") == 2 and _goblins().size() == 5, "the next wave comes")
	await _hold("load", 1)
	_check(_hero.get_value("Wave") == 1 and absf(_goblins_health() - health) < 10, "a load brings the first back")


## A copy of the game with a physics space and a MultiplayerAPI of its own.
func _open_copy() -> Node2D:
	var window := SubViewport.new()
	root.add_child(window, true)
	set_multiplayer(SceneMultiplayer.new(), window.get_path())
	window.add_child((load("res://arena.tscn") as PackedScene).instantiate())
	return window.get_child(0)


func _guest_in(copy: Node2D) -> GasActor:
	var world: GasWorld = copy.get("world")
	var guests := world.get_actors().filter(func(actor: GasActor) -> bool: return actor.template == &"Guest")
	return guests[0] if guests else null


func _play_online() -> void:
	var host := _open_copy()
	var visitor := _open_copy()
	host.call("host", 0)
	visitor.call("join", (host.multiplayer.multiplayer_peer as ENetMultiplayerPeer).host.get_local_port())
	for frame in 600:
		await _frames(1)
		if _guest_in(visitor) and _guest_in(visitor).is_local():
			break
	var guest := _guest_in(visitor)
	_check(guest != null and guest.is_local(), "a guest joins")
	if guest:
		var start: Vector2 = guest.position
		await _hold("down", 20)
		_check(guest.position.y > start.y + 55, "the guest walks at once")
		guest.press("shove")
		guest.press("lightning")
		await _frames(60)
		var served := _guest_in(host)
		_check(served.position.is_equal_approx(guest.position), "the host has the guest in the same place")
		_check(served.get_cooldown("Lightning") > 0 and served.get_cooldown("Shove") > 0, "the host casts for the guest")
		var world: GasWorld = visitor.get("world")
		world.go_offline()
		await _frames(10)
		_check(_guest_in(host) == null, "the guest leaves")
	for copy: Node2D in [host, visitor]:
		var path := copy.get_parent().get_path()
		copy.get_parent().free()
		set_multiplayer(null, path)
