## Says which way the player wants to walk. As a command, it is predicted and sent to the server.
extends GasCommand

@export_range(-1, 1) var x := 0.0
@export_range(-1, 1) var y := 0.0


func _clients_may_send() -> bool:
	return true


func _run(actor: GasActor) -> void:
	actor.set_base("SteerX", x)
	actor.set_base("SteerY", y)
