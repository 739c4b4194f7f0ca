## What the suites share: checks, and making worlds, actors and scripts from text.
extends Node

const FRAME := 1.0 / 60

## Most tests play with this, and add to it.
const RULES := """
stock: combat
tags: [State.Stunned, State.Burning, State.Casting, Cue.Burning, Cue.Impact, Event.Poke, Data.Power, Request.Jump]
attribute_sets:
  Magic: {Mana: {base: 50, min: 0}}
effects:
  Scorch: {modifiers: {attribute: Damage, add: 25}, cues: Cue.Impact}
  Stun: {duration: 1, grants_tags: State.Stunned}
  Burn:
    title: Burning
    description: "{modifier.Damage} damage a second."
    duration: 3
    period: 1
    tick_on_apply: false
    stacking: {limit: 3}
    grants_tags: State.Burning
    cues: Cue.Burning
    modifiers: {attribute: Damage, add: 4}
"""


class Ears:
	extends Logger
	var heard: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		heard.append(code + " " + rationale)


var ears: Ears
var faults: PackedStringArray
var checks := 0
## The last that was made, and what record() has heard.
var world: GasWorld
var heard: Array[String] = []


func tear_down() -> void:
	pass


func check(holds: bool, what := "") -> void:
	checks += 1
	if not holds:
		var callers := get_stack().filter(func(frame: Dictionary) -> bool: return "suites/" in frame.source)
		faults.append("line %d: %s" % [callers[0].line if callers else 0, what])


func equal(got: Variant, wanted: Variant) -> void:
	var is_number := typeof(wanted) in [TYPE_INT, TYPE_FLOAT] and typeof(got) in [TYPE_INT, TYPE_FLOAT]
	check(got == wanted if is_number else str(got) == str(wanted), "got %s, and wanted %s" % [got, wanted])


func near(got: Variant, wanted: Variant, within := 0.001) -> void:
	var gap: float = absf(got - wanted) if got is float else got.distance_to(wanted)
	check(gap <= within, "got %s, and wanted %s" % [got, wanted])


## Checks that an error or a warning with these words has been logged, and forgets each that has.
func logged(words: String) -> void:
	var before := ears.heard.size()
	ears.heard.assign(ears.heard.filter(func(message: String) -> bool: return not words in message))
	check(ears.heard.size() < before, "nothing has been logged with '%s'" % words)


func write(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func make_script(title: String, body: String, base := "GasAbility") -> GDScript:
	var script := GDScript.new()
	script.source_code = "extends %s\n%s" % [base, body.dedent()]
	script.resource_name = title
	script.reload()
	return script


## It advances only when told. `settings` are its properties.
func make_world(more := "", scripts: Array = [], settings := {}, parent: Node = self) -> GasWorld:
	world = GasWorld.new()
	world.name = "World"
	world.content_files = [write("user://rules.yaml", RULES), write("user://more.yaml", more.dedent() + "\n")]
	world.scripts = scripts
	world.auto_advance = false
	world.hot_reload = false
	for key: String in settings:
		world.set(key, settings[key])
	parent.add_child(world, true)
	return world


## A GasActor below `body`, which is added to `parent` under that name.
func make_actor(title: String, settings := {}, body: Node = null, parent: Node = self) -> GasActor:
	var actor := GasActor.new()
	actor.name = "GasActor"
	actor.attribute_sets = ["Combat", "Magic"]
	for key: String in settings:
		actor.set(key, settings[key])
	if not body:
		body = Node.new()
	body.name = title
	body.add_child(actor)
	parent.add_child(body)
	return actor


func body_at(point: Variant) -> Node:
	var body: Node = Node2D.new() as Node if point is Vector2 else Node3D.new()
	body.set("position", point)
	return body


## From now on each of these signals adds a line to `heard`, as "tag_added State.Burning".
func record(emitter: Object, signals: Array[String]) -> void:
	for title: String in signals:
		emitter.connect(title, func(...given: Array) -> void: heard.append(" ".join([title] + given.map(_word))))


func take_heard() -> String:
	var all := "; ".join(heard)
	heard.clear()
	return all


func _word(given: Variant) -> String:
	if given is GasActor:
		return given.display_name
	return str(given).trim_suffix(".0")
