## A release template takes no --script. So this is the main scene of what the tests export, and it runs
## the SceneTree script that GASKIT_SCRIPT names.
extends Node


func _ready() -> void:
	get_tree().set_script(load(OS.get_environment("GASKIT_SCRIPT")))
	get_tree().call_deferred("_initialize")
