extends Node
## Plays the scene's input, prints a line for each frame as `pushback run --json` does, and quits.

const Character := preload("character.gd")
const SteadySpace := preload("steady_space.gd")

var _space := SteadySpace.new()
var _frame := -1
var _frames := 0
var _platforms: Array = []
var _characters: Array = []
var _turns: Array = [] # The characters, in the order that they move.

@onready var _level := $Level


func _ready() -> void:
	_level.propagate_call("set_physics_process", [false])
	_frames = _level.get_meta("frames")
	_platforms = get_tree().get_nodes_in_group("platforms")
	_characters = get_tree().get_nodes_in_group("characters")
	_turns = _characters.duplicate()
	_turns.sort_custom(func(a: Node, b: Node) -> bool: return a.process_physics_priority < b.process_physics_priority)


func _exit_tree() -> void:
	_space.close()


func _physics_process(delta: float) -> void:
	if not SteadySpace.pace(1.0 / _level.get_meta("rate"), delta):
		return
	# With nobody watching, there is no need to wait.
	for _each in _frames + 1 if DisplayServer.get_name() == "headless" else 1:
		_frame += 1
		if _frame == 0:
			_begin()
		else:
			_step(delta)
		_print_frame()
	if _frame >= _frames:
		set_physics_process(false)
		get_tree().quit()


func _begin() -> void:
	var bodies := _level.find_children("*", "StaticBody3D")
	var still := bodies.filter(func(body: Node) -> bool: return not body.is_in_group("platforms"))
	_space.fill(still.filter(_is_solid), _platforms.filter(_is_solid) + _turns)
	for character: Character in _turns:
		_line_up_for(character)
		character.put_down(character.global_position)


func _step(delta: float) -> void:
	for platform: Node in _platforms:
		platform.advance(delta)
	for character: Character in _characters:
		character.get_node("Recording").advance()
		if character.holds_crouch != character.crouched:
			_line_up_for(character)
			character.change_posture()
	for character: Character in _turns:
		_line_up_for(character)
		character.move(delta)
	for character: Character in _characters:
		if character.respawns:
			_line_up_for(character)
			character.respawn_if_fallen()


func _line_up_for(character: Character) -> void:
	var others := _turns.filter(func(other: Character) -> bool: return other != character and _is_solid(other))
	_space.line_up(_platforms.filter(_is_solid) + others + [character])


func _is_solid(body: PhysicsBody3D) -> bool:
	return body.collision_layer != 0


func _print_frame() -> void:
	var movers := []
	for character: Character in _characters:
		var at := character.global_position
		var id: String = character.get_meta("id", character.name)
		movers.append({"id": id, "position": [at.x, at.y, at.z], "grounded": character.is_on_floor()})
	print(JSON.stringify({"frame": _frame, "movers": movers, "probes": []}, "", false, true))
