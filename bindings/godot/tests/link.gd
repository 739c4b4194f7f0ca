## One end of a MultiplayerPeer with no socket, which delays packets and loses unreliable ones.
extends MultiplayerPeerExtension

var _id := 0
var _other: WeakRef
var _delay := 0
var _loss := 0.0
var _dice := RandomNumberGenerator.new()
var _polls := 0
var _is_open := true
var _mode := TRANSFER_MODE_RELIABLE
## Each is [the poll at which it comes, its bytes].
var _inbox: Array[Array] = []


## The server's end and the client's, whose id is 2. `delay` is in polls.
static func pair(delay: int, loss: float) -> Array[MultiplayerPeer]:
	var ends := [new(), new()]
	for i in 2:
		ends[i]._id = i + 1
		ends[i]._other = weakref(ends[1 - i])
		ends[i]._delay = delay
		ends[i]._loss = loss
		ends[i]._dice.seed = i
	return [ends[0], ends[1]]


func _poll() -> void:
	_polls += 1
	if _polls == 1:
		peer_connected.emit(3 - _id)


func _put_packet_script(bytes: PackedByteArray) -> Error:
	var other: Object = _other.get_ref()
	if other and (_mode == TRANSFER_MODE_RELIABLE or _dice.randf() >= _loss):
		other.get("_inbox").append([other.get("_polls") + _delay, bytes])
	return OK


func _get_available_packet_count() -> int:
	return int(not _inbox.is_empty() and _inbox[0][0] <= _polls)


func _get_packet_script() -> PackedByteArray:
	return _inbox.pop_front()[1]


func _close() -> void:
	_is_open = false


func _get_connection_status() -> ConnectionStatus:
	return CONNECTION_CONNECTED if _is_open else CONNECTION_DISCONNECTED


func _get_unique_id() -> int:
	return _id


func _is_server() -> bool:
	return _id == 1


func _get_packet_peer() -> int:
	return 3 - _id


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _get_packet_mode() -> TransferMode:
	return TRANSFER_MODE_UNRELIABLE


func _get_packet_channel() -> int:
	return 0


func _set_transfer_channel(_channel: int) -> void:
	pass


func _set_target_peer(_peer: int) -> void:
	pass


func _is_server_relay_supported() -> bool:
	return false
