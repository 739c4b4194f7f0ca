## Compiles every script of the project that it is run in, with GDScript's warnings as errors.
extends SceneTree

const WARNINGS := "debug/gdscript/warnings/"
const WARN := 1
const ERROR := 2


func _initialize() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		var level: Variant = ProjectSettings.get_setting(setting.name)
		if str(setting.name).begins_with(WARNINGS) and level is int and level == WARN:
			ProjectSettings.set_setting(setting.name, ERROR)
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", ERROR)
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	await process_frame
	await process_frame
	quit(0 if _is_strict() and _compile_all("res://") else 1)


func _is_strict() -> bool:
	var careless := GDScript.new()
	careless.source_code = "func f() -> void:\n\tvar unused := 1"
	Engine.print_error_messages = false
	var is_refused := careless.reload() != OK
	Engine.print_error_messages = true
	if not is_refused:
		print("FAILED: warnings are not errors")
	return is_refused


func _compile_all(folder: String) -> bool:
	var are_clean := true
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script: GDScript = ResourceLoader.load(folder.path_join(file), "", ResourceLoader.CACHE_MODE_IGNORE)
			are_clean = script != null and script.can_instantiate() and are_clean
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			are_clean = _compile_all(folder.path_join(inner)) and are_clean
	return are_clean
