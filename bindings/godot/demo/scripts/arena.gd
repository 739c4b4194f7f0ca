## The game around the fighters: waves, saving, rewinding, and playing over the network.
extends Node2D

const SAVE := "user://quick.gsave"
const PORT := 24545
const REWIND_FRAMES := 300

var _past: Array[GasSnapshot] = []
var _is_online := false
var _lightning_tip := Vector2.ZERO

@onready var world: GasWorld = $GasWorld
@onready var hero: GasActor = $Hero/GasActor
@onready var _news: Label = %News


func _physics_process(_delta: float) -> void:
	world.auto_advance = _is_online or not Input.is_action_pressed("rewind")
	if _is_online or world.is_held():
		return
	if world.auto_advance:
		_past.append(world.take_snapshot(_past.pop_front() if _past.size() == REWIND_FRAMES else null))
	elif _past:
		world.restore(_past.pop_back())


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("save") and not world.is_client():
		_tell("Saved." if world.save_to_file(SAVE) == OK else world.last_error)
	elif event.is_action_pressed("load") and not _is_online and FileAccess.file_exists(SAVE):
		_tell("Loaded." if world.load_from_file(SAVE) == OK else world.last_error)
	elif event.is_action_pressed("host") and not _is_online:
		host()
	elif event.is_action_pressed("join") and not _is_online:
		join()


## It takes only players on this machine. For others, leave out set_bind_ip.
func host(port := PORT) -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if peer.create_server(port) == OK:
		multiplayer.multiplayer_peer = peer
		_is_online = world.serve() == OK
	_tell("Hosting. Start a second copy, and press J there." if _is_online else "The port is in use.")


func join(port := PORT) -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", port)
	multiplayer.multiplayer_peer = peer
	_is_online = world.connect_to_server() == OK
	_tell("Joining...")


func _tell(news: String) -> void:
	_news.text = news


func _on_ticked(_delta: float) -> void:
	if world.is_client() or not hero.exists():
		return
	if world.get_actors().any(func(one: GasActor) -> bool: return one.template == &"Goblin"):
		return
	hero.set_base("Wave", hero.get_base("Wave") + 1)
	var gates := $Gates.get_children()
	for i in 3 + int(hero.get_base("Wave")):
		var gate: Marker2D = gates[i % gates.size()]
		world.spawn("Goblin", gate.position + Vector2(0, 3 * i)).team = "goblins"


func _on_cue_executed(actor: GasActor, cue: StringName, source: GasActor, leap: float) -> void:
	if cue != &"Cue.Zap" or not source:
		return
	var from: Vector2 = _lightning_tip if leap else source.get_parent().get("global_position")
	_lightning_tip = actor.get_parent().get("global_position")
	var bolt := Line2D.new()
	bolt.width = 3
	bolt.default_color = Color.LIGHT_SKY_BLUE
	for i in 9:
		bolt.add_point(from.lerp(_lightning_tip, i / 8.0) + Vector2.from_angle(randf() * TAU) * (8 if i % 8 else 0))
	add_child(bolt)
	bolt.create_tween().tween_callback(bolt.queue_free).set_delay(0.35)


func _on_peer_joined(peer_id: int) -> void:
	var guest := world.spawn("Guest", hero.position + Vector2(0, 48))
	guest.team = "heroes"
	guest.peer_id = peer_id


func _on_peer_left(peer_id: int, _why: String) -> void:
	for actor: GasActor in world.get_actors():
		if actor.peer_id == peer_id:
			actor.leave()


func _on_reloaded() -> void:
	_past.clear()
	_tell("The content has been reloaded.")
