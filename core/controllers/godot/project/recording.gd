extends Node
## Gives its parent, a character, the input that the Pushback scene has for it.

const Character := preload("character.gd")

## In order. Each holds the whole input from its `frame` on.
@export var keys: Array[Dictionary] = []

var _frame := 0
var _next := 0


func _physics_process(_delta: float) -> void:
	advance()


func advance() -> void:
	if _next < keys.size() and keys[_next].frame <= _frame:
		give(get_parent(), keys[_next])
		_next += 1
	_frame += 1


static func give(character: Character, input: Dictionary) -> void:
	var stick: Array = input.get("stick", [0, 0])
	var added: Array = input.get("velocity", [0, 0, 0])
	var buttons: Array = input.get("buttons", [])
	character.stick = Vector2(stick[0], stick[1])
	character.added_velocity = Vector3(added[0], added[1], added[2])
	character.holds_jump = "jump" in buttons
	character.holds_run = "run" in buttons
	character.holds_crouch = "crouch" in buttons
	character.presses_jump = input.get("presses_jump", false)
	character.forced_jump = input.get("jump", 0.0)
