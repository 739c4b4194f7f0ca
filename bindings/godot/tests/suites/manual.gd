## Plays the blocks of docs/godot.md, which build.sh puts in the project.
extends "../suite.gd"


class Printed:
	extends Logger
	var text := ""

	func _log_message(message: String, _error: bool) -> void:
		text += message


func test_the_first_ability_is_short_and_prints_what_the_page_says() -> void:
	var page := FileAccess.get_file_as_string("res://godot.md")
	var found := RegEx.create_from_string("(?s)```\\w+\\n(.*?)```").search_all(page)
	var blocks := found.map(func(block: RegExMatch) -> String: return block.get_string(1))
	check("".join(blocks).count("\n") < 20)

	var main := Node2D.new()
	main.set_script(load(write("user://main.gd", blocks[2])))
	var settings := {content_files = [write("user://game.yaml", blocks[0])], auto_advance = true}
	make_world("", [load(write("user://fireball.gd", blocks[1]))], settings, main)
	make_actor("Mage", {attribute_sets = ["Stats"], abilities = ["Fireball"]}, Sprite2D.new(), main)
	var orc := make_actor("Orc", {attribute_sets = ["Stats"]}, Sprite2D.new(), main)
	var printed := Printed.new()
	OS.add_logger(printed)
	add_child(main)
	await orc.attribute_changed
	await get_tree().process_frame
	OS.remove_logger(printed)
	check("it prints `%s`" % printed.text.strip_edges() in page, printed.text)
