## Plays the reference fight. build.sh puts its content and its script beside this file.
extends RefCounted

var world := GasWorld.new()


## Gives the hash that it ends in. Either path may be empty.
func play(parent: Node, save_to: String, finish_from: String) -> String:
	world.content_files = ["res://fight/content.yaml"]
	world.scripts = [preload("flurry.gd")]
	world.seed = 7
	world.auto_advance = false
	parent.add_child(world)
	var is_skipping := not finish_from.is_empty()
	var frame := 0
	for line: String in FileAccess.get_file_as_string("res://fight/script.txt").split("\n", false):
		var words := line.split(" ")
		while frame < words[0].to_int():
			frame += 1
			if not is_skipping:
				world.advance(1.0 / 60)
		if words[1] == "save":
			if save_to:
				world.save_to_file(save_to)
			if finish_from:
				world.load_from_file(finish_from)
			is_skipping = false
		elif not is_skipping:
			_obey(words)
	var ending := String.num_uint64(world.get_state_hash(), 16).lpad(16, "0")
	world.free()
	return ending


func _obey(words: PackedStringArray) -> void:
	match words[1]:
		"create":
			var actor := GasActor.new()
			actor.id = words[2]
			actor.attribute_sets = [words[3]]
			world.add_child(actor)
		"grant":
			world.find_actor(words[2]).grant(words[3])
		"press":
			world.find_actor(words[2]).press(words[3], world.find_actor(words[4]))
		"release":
			world.find_actor(words[2]).release(words[3])
