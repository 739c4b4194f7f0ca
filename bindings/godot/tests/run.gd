## Runs each test_ method of each script in suites/, or those whose names have the user's argument.
## A test fails if a check does, or if Godot logs an error or a warning that it has not expected.
## A release build passes over those that have "_in_debug_" in their names.
extends SceneTree

const Suite := preload("suite.gd")


func _initialize() -> void:
	var wanted := "".join(OS.get_cmdline_user_args())
	var ears := Suite.Ears.new()
	OS.add_logger(ears)
	var passed := 0
	var failed := 0
	await process_frame
	for file: String in DirAccess.get_files_at("res://suites"):
		if not file.ends_with(".gd"):
			continue
		var script: GDScript = load("res://suites/" + file)
		if not script.can_instantiate():
			print("FAILED ", file, ": it does not compile")
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			var title := "%s: %s" % [file.get_basename(), method.name]
			if not str(method.name).begins_with("test_") or not (wanted.is_empty() or wanted in title):
				continue
			if "_in_debug_" in title and not OS.is_debug_build():
				continue
			var faults := await _run(script, method.name, ears)
			print("ok     " if faults.is_empty() else "FAILED ", title)
			for fault: String in faults:
				print("    ", fault)
			passed += int(faults.is_empty())
			failed += int(not faults.is_empty())
	OS.remove_logger(ears)
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed or not passed else 0)


func _run(script: GDScript, method: StringName, ears: Suite.Ears) -> PackedStringArray:
	var suite: Suite = script.new()
	ears.heard.clear()
	suite.ears = ears
	root.add_child(suite)
	await suite.call(method)
	var faults := suite.faults
	if not suite.checks:
		faults.append("it has checked nothing")
	await process_frame # A test may have ended inside a signal of one of its nodes.
	suite.tear_down()
	suite.free()
	await process_frame
	for message: String in ears.heard:
		faults.append("unexpected: " + message)
	return faults
