## The setting `inspect`. build.sh sets GASKIT_GAMES to a folder of the tests' own.
extends "../suite.gd"


func _listings() -> PackedStringArray:
	var folder := OS.get_environment("GASKIT_GAMES")
	var files := DirAccess.get_files_at(folder) if DirAccess.dir_exists_absolute(folder) else PackedStringArray()
	return Array(files).filter(func(file: String) -> bool: return "-%d-" % OS.get_process_id() in file).map(folder.path_join)


## Asks as the editor's server does, while the game goes on.
func _ask(request: String) -> Dictionary:
	var game: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_listings()[0]))
	var asker := HTTPRequest.new()
	asker.timeout = 20
	add_child(asker)
	asker.request("http://127.0.0.1:%d/%s/ask" % [game.port, game.token], [], HTTPClient.METHOD_POST, request)
	var answer: Array = await asker.request_completed
	var body: PackedByteArray = answer[3]
	return JSON.parse_string(body.get_string_from_utf8())


func test_it_is_off_by_default() -> void:
	make_world().advance(FRAME)
	equal(_listings().size(), 0)


func test_in_debug_the_page_watches_pauses_and_reloads_the_game() -> void:
	make_world("", [], {inspect = true, auto_advance = true})
	make_actor("Orc")
	world.advance(FRAME)
	check("Orc" in str(await _ask("view\ncount=10")))
	await _ask("pause")
	var time := world.time
	world.advance(1)
	check(world.is_held() and world.time == time)
	record(world, ["reloaded"])
	write("user://more.yaml", "tags: [Fresh]")
	await _ask("reload")
	check(take_heard() == "reloaded" and &"Fresh" in world.get_tag_names())
	world.inspect = false
	world.advance(1)
	check(world.time == time + 1 and _listings().is_empty())


func test_only_a_debug_build_listens() -> void:
	make_world("", [], {inspect = true}).advance(FRAME)
	equal(_listings().size(), int(OS.is_debug_build()))
