extends Camera3D
## Follows the first character, and gives it the keyboard and the pad.

const Character := preload("character.gd")
const TURN_SPEED := 2.5 # Radians a second.

## False only watches.
@export var plays := true
@export var distance := 7.0

var _yaw := 0.0
var _pitch := -0.45

@onready var _character: Character = get_tree().get_first_node_in_group("characters")


func _ready() -> void:
	if _character == null:
		process_mode = PROCESS_MODE_DISABLED
	elif plays:
		_character.get_node("Recording").set_physics_process(false)


func _physics_process(_delta: float) -> void:
	if not plays:
		return
	_character.stick = Input.get_vector("move_left", "move_right", "move_forward", "move_back").rotated(-_yaw)
	_character.presses_jump = Input.is_action_just_pressed("jump")
	_character.holds_jump = Input.is_action_pressed("jump")
	_character.holds_run = Input.is_action_pressed("run")
	_character.holds_crouch = Input.is_action_pressed("crouch")
	if Input.is_action_just_pressed("restart"):
		get_tree().reload_current_scene.call_deferred()


func _process(delta: float) -> void:
	_turn(Input.get_vector("look_left", "look_right", "look_up", "look_down") * TURN_SPEED * delta)
	basis = Basis.from_euler(Vector3(_pitch, _yaw, 0.0))
	position = _character.global_position + basis.z * distance


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask != 0:
		_turn(event.relative * 0.005)
	elif event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance /= 1.1
	elif event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance *= 1.1


func _turn(by: Vector2) -> void:
	_yaw -= by.x
	_pitch = clampf(_pitch - by.y, -1.5, 0.5)
