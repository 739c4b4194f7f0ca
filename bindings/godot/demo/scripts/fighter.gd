## A hero or a goblin. It walks, and shows what its actor's signals tell it.
class_name Fighter
extends CharacterBody2D

const TINTS := {&"Cue.Burning": Color(1.6, 0.8, 0.5), &"Cue.Mired": Color(0.6, 0.5, 0.8), &"Cue.Stunned": Color(2, 2, 1)}

@onready var actor: GasActor = $GasActor
@onready var _sprite: Sprite2D = $Sprite


func _ready() -> void:
	actor.world.ticked.connect(_on_world_ticked)
	actor.attribute_changed.connect(queue_redraw.unbind(3))
	actor.cue_added.connect(_tint.unbind(3))
	actor.cue_removed.connect(_tint.unbind(1))
	actor.tag_added.connect(_tint.unbind(1))
	actor.tag_removed.connect(_tint.unbind(1))
	actor.appeared.connect(show)
	actor.disappeared.connect(hide)
	actor.damaged.connect(_on_damaged)


func _draw() -> void:
	if actor.exists():
		draw_rect(Rect2(-18, -28, 36, 5), Color.BLACK)
		draw_rect(Rect2(-17, -27, 34 * actor.evaluate("Health / MaxHealth"), 3), Color.TOMATO)


## Which way it walks in this tick.
func _choose_way() -> Vector2:
	return Vector2.ZERO


# A client replays ticks after a correction, so this starts from the world's position, not the node's.
func _on_world_ticked(_delta: float) -> void:
	if not actor.is_simulated() or actor.is_propelled() or actor.has_tag("State.Stunned") or actor.is_dead():
		return
	global_position = actor.position
	velocity = _choose_way().limit_length() * actor.get_value("Speed") * actor.world.unit_size
	move_and_slide()
	actor.position = global_position


func _tint() -> void:
	if not actor.exists():
		return
	_sprite.modulate = Color(1, 1, 1, 0.3 if actor.is_dead() else 1.0)
	for cue: StringName in actor.get_active_cues():
		_sprite.modulate = TINTS.get(cue, _sprite.modulate)


func _on_damaged(amount: float, _source: GasActor) -> void:
	if not amount:
		return
	var label := Label.new()
	label.text = str(roundi(amount))
	label.position = global_position + Vector2(-8, -52)
	add_sibling(label)
	var rise := label.create_tween()
	rise.tween_property(label, "position:y", label.position.y - 24, 0.5)
	rise.tween_callback(label.queue_free)
