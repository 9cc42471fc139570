extends CharacterBody3D
## A character with a Pushback profile. It needs a CollisionShape3D named Shape, with a sphere, a capsule or a box.
##
## Something else sets the input before each physics frame: see player.gd. Godot's own settings, such as
## floor_max_angle and safe_margin, keep their meanings. Metres, seconds and degrees.

@export_group("Walking")
@export var walk_speed := 4.0
@export var run_speed := 8.0
@export var crouch_speed := 2.0
## Degrees a second at which the heading follows the stick. 0 turns at once.
@export var turn_rate := 0.0
## m/s². 0 takes up a new speed at once.
@export var acceleration := 0.0
## m/s² of braking on the ground, with the stick at rest. 0 uses acceleration.
@export var friction := 0.0
## The share of steering that is left in the air.
@export_range(0, 1) var air_control := 1.0
## The tallest step, from the ground to its top.
@export var step_height := 0.3
## The height while crouched. 0 never crouches.
@export var crouch_height := 0.0

@export_group("Jumping")
@export var gravity := 9.81
## The rise of a held jump.
@export var jump_height := 1.25
## Seconds for that rise, which then decides gravity. 0 leaves gravity as it is.
@export var time_to_apex := 0.0
## Gravity's factor while falling.
@export var fall_multiplier := 1.0
## 0 sets no limit.
@export var max_fall_speed := 0.0
## The share of upward speed that is kept when jump is let go.
@export_range(0, 1) var jump_cut := 1.0
## Seconds after leaving the ground in which a press still jumps.
@export var coyote_time := 0.0
## Seconds before landing in which a press is kept.
@export var jump_buffer := 0.0

@export_group("Level")
## Bodies on these layers are only ground, and only from above.
@export_flags_3d_physics var one_way_layers := 0
## Bodies that it passes through.
@export var ignores: Array[NodePath] = []
## A fall into a pit, or below level_bottom, puts it back at its start.
@export var respawns := false
@export var level_bottom := -100.0
## Each turns a cube of 1 m about the origin into a pit.
@export var pits: Array[Transform3D] = []

# The input.
var stick := Vector2.ZERO ## Along the world's X and Z, at most 1 long.
var holds_jump := false
var holds_run := false
var holds_crouch := false
var presses_jump := false ## For one step.
var added_velocity := Vector3.ZERO ## On top of what the stick gives.
var forced_jump := 0.0 ## For one step: a jump at this speed.

# What the last step found.
var crouched := false
var ground: Object ## What it stands on, or null.
var stepped_on: KinematicCollision3D ## The top of the step that it climbed, or null.
var standing_height := 0.0

var _heading := Vector2.ZERO
var _walk := Vector3.ZERO # The level velocity that the input has built up.
var _flight := Vector3.ZERO # The velocity from jumping, falling and the platform that it left.
var _lift := 0.0 # The upward speed of that platform. Rise and fall are seen from there.
var _off_ground := -1 # Steps since it stood, or -1 once it has jumped.
var _waiting := -1 # Steps since a press that has not jumped, or -1.
var _waiting_jump := 0.0 # That press's forced_jump.
var _may_cut := false
var _leg := 0.0 # How far below the centre it touches the ground.
var _passing: Array[PhysicsBody3D] = [] # One-way bodies that are not ground in this step.
var _came_from := Vector3.ZERO
var _is_put_down := false

@onready var _shape: Shape3D = $Shape.shape
@onready var _start := global_position


func _enter_tree() -> void:
	$Shape.shape = $Shape.shape.duplicate() # Crouching must not change one that others share.


func _ready() -> void:
	standing_height = height()
	collision_mask |= one_way_layers
	for path in ignores:
		add_collision_exception_with(get_node(path))


func _physics_process(delta: float) -> void:
	if not _is_put_down:
		put_down(global_position)
	change_posture()
	move(delta)
	respawn_if_fallen()


## Starts afresh at a place, standing if there is ground just below.
func put_down(at: Vector3) -> void:
	_is_put_down = true
	ground = null
	stepped_on = null
	crouched = false
	set_height(standing_height)
	_heading = Vector2.ZERO
	_walk = Vector3.ZERO
	_flight = Vector3.ZERO
	_lift = 0.0
	_off_ground = -1
	_waiting = -1
	_waiting_jump = 0.0
	_may_cut = false
	# Only a move that meets nothing makes Godot forget its floor.
	var mask := collision_mask
	collision_mask = 0
	velocity = Vector3.ZERO
	move_and_slide()
	collision_mask = mask & ~collision_layer # Other characters may not be in place yet.
	global_position = at
	var snap := floor_snap_length
	floor_snap_length = safe_margin + 0.0002
	_sort_one_ways(Vector3.DOWN * floor_snap_length, 0.0)
	apply_floor_snap()
	floor_snap_length = snap
	global_position = at
	_note_ground()
	collision_mask = mask


## One step of walking, jumping and falling.
func move(delta: float) -> void:
	var grounded := is_on_floor()
	if grounded:
		_flight = Vector3.ZERO
		_lift = 0.0
	var wanted := _walking(grounded, delta)
	_jump(grounded, delta)
	wanted += _flight
	wanted.y += added_velocity.y - _fall(delta)

	_came_from = global_position
	var carried_to := _came_from + get_platform_velocity() * delta
	_sort_one_ways(wanted * delta + Vector3.DOWN * (floor_snap_length if grounded else 0.0), delta)
	velocity = wanted
	move_and_slide()

	stepped_on = null
	if is_on_ceiling():
		_flight.y = minf(_flight.y, maxf(velocity.y, 0.0))
	if is_on_wall():
		if grounded and wanted.y <= 0.0 and step_height > 0.0:
			_step_up(carried_to + wanted * delta - global_position, carried_to.y - _leg)
		var away := _level(get_wall_normal()).normalized()
		_flight -= away * minf(_flight.dot(away), 0.0)
		# Wedged between steep faces, it must not go on gaining speed.
		if global_position.y - _came_from.y > wanted.y * delta / 10.0:
			_flight.y = maxf(_flight.y, -1.0)
	elif grounded and not is_on_floor() and not is_on_ceiling():
		# Godot has added what platform_on_leave keeps.
		_flight += velocity - wanted
		_lift = velocity.y - wanted.y
	_note_ground()


# Walking


## The mean level velocity over this step, so that a run-up is the same at any rate.
func _walking(grounded: bool, delta: float) -> Vector3:
	var asked := _level(added_velocity)
	if stick != Vector2.ZERO:
		var speed := crouch_speed if crouched else run_speed if holds_run else walk_speed
		var way := _turn_towards(stick.normalized(), deg_to_rad(turn_rate) * delta)
		asked += Vector3(way.x, 0.0, way.y) * (speed * minf(stick.length(), 1.0))

	var before := _walk
	var brakes := friction > 0.0 and asked == Vector3.ZERO
	var rate := friction if brakes and grounded else acceleration
	if rate > 0.0:
		_walk = _walk.move_toward(asked, rate * delta * (1.0 if grounded else air_control))
	elif grounded or air_control >= 1.0:
		_walk = asked
	else:
		const STEERING_TIME := 0.1
		_walk = asked.lerp(_walk, exp(-air_control * delta / STEERING_TIME))
	return (before + _walk) / 2.0 if acceleration > 0.0 or brakes else _walk


## Turns the heading by at most this many radians, and returns its mean over the step.
func _turn_towards(wanted: Vector2, most: float) -> Vector2:
	var from := _heading
	_heading = wanted
	if most <= 0.0 or from == Vector2.ZERO:
		return wanted
	# Adding zero turns -0 into 0, so that an about-turn always goes the same way.
	var angle := atan2(from.cross(wanted) + 0.0, from.dot(wanted))
	var turn := clampf(angle, -most, most)
	if turn != angle:
		_heading = from.rotated(turn).normalized()
	return wanted.lerp(from.rotated(turn / 2.0), absf(turn) / most).normalized()


## Godot has no step-up. This makes the rest of a blocked move by going up, on, and down again.
func _step_up(rest: Vector3, ground_y: float) -> void:
	var highest := ground_y + step_height + 0.001
	rest = _level(rest)
	if rest.length() < 0.0001 or not _met_wall_below(highest):
		return
	var from := global_position
	# A slow, flat foot must cross the margin before there is anything under it.
	for ahead: Vector3 in [rest, rest.normalized() * (rest.length() + 2.0 * safe_margin)]:
		move_and_collide(Vector3.UP * step_height, false, safe_margin)
		move_and_collide(ahead, false, safe_margin)
		var gained := (global_position - from).dot(ahead.normalized())
		var top := move_and_collide(Vector3.DOWN * (global_position.y - from.y + safe_margin), false, safe_margin)
		if top and gained > rest.length() / 4.0 and _is_step(top, from.y, highest):
			stepped_on = top
			# A round foot meets the step's rim too steeply for Godot to call that a floor.
			var steepest := floor_max_angle
			floor_max_angle = PI / 2.0 - 0.02
			apply_floor_snap()
			floor_max_angle = steepest
			return
		global_position = from


func _met_wall_below(y: float) -> bool:
	for i in get_slide_collision_count():
		var hit := get_slide_collision(i)
		for j in hit.get_collision_count():
			if hit.get_position(j).y <= y and not _is_floor(hit.get_normal(j)):
				return true
	return false


## Whether it has come down above where it was, on ground or on the rim of ground that is low enough.
func _is_step(top: KinematicCollision3D, from_y: float, highest: float) -> bool:
	if global_position.y <= from_y or top.get_position().y > highest or top.get_collider() is CharacterBody3D:
		return false
	# A rim may be rounded, and so lower than the top behind it.
	var past_rim := top.get_position() - _level(top.get_normal()).normalized() * 0.02
	var behind := _cast_line(past_rim + Vector3.UP * 0.05, past_rim + Vector3.DOWN * 0.05)
	if behind and behind.position.y > highest:
		return false
	if _is_floor(top.get_normal()):
		return global_position.y > from_y + safe_margin / 2.0 or not is_on_floor()
	return behind and _is_floor(behind.normal)


# Jumping


func _jump(grounded: bool, delta: float) -> void:
	if grounded:
		_off_ground = 0
		_may_cut = false
	elif _off_ground >= 0:
		_off_ground += 1
	if presses_jump or forced_jump > 0.0:
		_waiting = 0
		_waiting_jump = forced_jump
	elif _waiting >= 0:
		_waiting += 1
	presses_jump = false
	forced_jump = 0.0

	if _waiting >= 0 and _within(_waiting, jump_buffer, delta) and _within(_off_ground, coyote_time, delta):
		_may_cut = _waiting_jump == 0.0
		_flight.y = _lift + (sqrt(2.0 * _rising_gravity() * jump_height) if _may_cut else _waiting_jump)
		_off_ground = -1
		_waiting = -1
	elif grounded:
		_waiting = -1
	if _may_cut and not holds_jump:
		_may_cut = false
		_flight.y -= maxf(_flight.y - _lift, 0.0) * (1.0 - jump_cut)


func _within(steps: int, seconds: float, delta: float) -> bool:
	return steps >= 0 and steps <= seconds / delta + 1e-6


func _rising_gravity() -> float:
	if time_to_apex > 0.0 and jump_height > 0.0:
		return 2.0 * jump_height / (time_to_apex * time_to_apex)
	return gravity


## Applies gravity, and returns the speed that it took on average through the step. One step may hold the end of
## a rise, a fall, and a fall at the limit. Each part is exact, so a jump has the same curve at any rate.
func _fall(delta: float) -> float:
	var pull := _rising_gravity()
	var speed := _flight.y - _lift
	if pull <= 0.0 or speed >= pull * delta or (fall_multiplier == 1.0 and max_fall_speed == 0.0):
		_flight.y -= pull * delta
		return pull * delta / 2.0
	var rising := maxf(speed, 0.0) / pull
	var falling := delta - rising
	pull *= fall_multiplier
	var limit := max_fall_speed if max_fall_speed > 0.0 else INF
	var from := clampf(-speed, 0.0, limit)
	var gaining := minf(falling, (limit - from) / pull) if pull > 0.0 else falling
	var to := from + pull * gaining
	var risen := speed * rising / 2.0 - (from + to) / 2.0 * gaining - to * (falling - gaining)
	_flight.y = _lift - to
	return speed - risen / delta


# Crouching


## Crouches with the feet in place, or stands if the level leaves room.
func change_posture() -> void:
	if crouched == (holds_crouch and crouch_height > 0.0):
		return
	var growth := snappedf((standing_height if crouched else crouched_height()) - height(), 1e-6)
	if growth > 0.0:
		var mask := collision_mask
		collision_mask &= ~(one_way_layers | collision_layer)
		var blocked := test_move(global_transform, Vector3.UP * growth, null, 0.0001)
		collision_mask = mask
		if blocked:
			return
	crouched = not crouched
	set_height(crouched_height() if crouched else standing_height)
	global_position.y += growth / 2.0
	_leg += growth / 2.0


## Only an upright box or capsule gets lower, and a capsule no lower than a ball.
func crouched_height() -> float:
	if _shape is SphereShape3D or crouch_height <= 0.0 or absf(global_basis.y.y) < 0.999999:
		return standing_height
	return clampf(crouch_height, 2.0 * _shape.radius if _shape is CapsuleShape3D else 0.0, standing_height)


func height() -> float:
	if _shape is BoxShape3D:
		return _shape.size.y
	return _shape.height if _shape is CapsuleShape3D else 2.0 * _shape.radius


func set_height(to: float) -> void:
	if to == height():
		return
	if _shape is BoxShape3D:
		_shape.size.y = to
	elif _shape is CapsuleShape3D:
		_shape.height = to


# The level


## Lets it pass each one-way body that it is in, or that this move would meet as anything but ground.
func _sort_one_ways(motion: Vector3, delta: float) -> void:
	if one_way_layers == 0:
		return
	for body in _passing:
		if is_instance_valid(body):
			remove_collision_exception_with(body)
	_passing.clear()
	var mask := collision_mask
	collision_mask = one_way_layers
	var floors: Array[PhysicsBody3D] = []
	for trial: Vector3 in [Vector3.ZERO, motion]:
		var hit := move_and_collide(trial, true, safe_margin, true)
		while hit and hit.get_collider() is PhysicsBody3D:
			var sunk := hit.get_travel().y - absf(hit.get_collider_velocity().y) * delta
			var holds := _is_floor(hit.get_normal()) and (trial != Vector3.ZERO or sunk < 2.0 * safe_margin)
			(floors if holds else _passing).append(hit.get_collider())
			add_collision_exception_with(hit.get_collider())
			hit = move_and_collide(trial, true, safe_margin, true)
	for body in floors:
		remove_collision_exception_with(body)
	collision_mask = mask


## Finds `ground`, and where it is touched, which is what a step's height is measured from.
func _note_ground() -> void:
	if not is_on_floor():
		ground = null
		return
	if stepped_on:
		ground = stepped_on.get_collider()
		_leg = global_position.y - stepped_on.get_position().y
		return
	for i in range(get_slide_collision_count() - 1, -1, -1):
		if _take_ground(get_slide_collision(i), cos(floor_max_angle + 0.01)):
			return
	# A snap reports nothing. Looking again is dear, and needless if it has hardly moved.
	var moved := global_position - _came_from
	if ground and moved.length() < 0.002:
		_leg += moved.y
		return
	ground = null
	_take_ground(move_and_collide(Vector3.DOWN * (2.0 * safe_margin + 0.002), true, safe_margin, true, 4), 0.01)


## Takes the most level contact whose normal rises this much. Returns whether there is one.
func _take_ground(hit: KinematicCollision3D, least_rise: float) -> bool:
	var found := false
	for i in hit.get_collision_count() if hit else 0:
		if hit.get_normal(i).y >= least_rise:
			found = true
			least_rise = hit.get_normal(i).y
			ground = hit.get_collider(i)
			_leg = global_position.y - hit.get_position(i).y
	return found


func respawn_if_fallen() -> void:
	if not respawns:
		return
	var at := global_position
	# A lift may have taken it below the bottom.
	var fallen := at.y <= level_bottom and _cast_line(at, at + Vector3.DOWN * 1000.0).is_empty()
	for pit in pits:
		var to_cube := pit.affine_inverse()
		if AABB(-Vector3.ONE / 2.0, Vector3.ONE).intersects_segment(to_cube * _came_from, to_cube * at) != null:
			fallen = true
	if fallen:
		put_down(_start)


func _cast_line(from: Vector3, to: Vector3) -> Dictionary:
	var space := PhysicsServer3D.space_get_direct_state(PhysicsServer3D.body_get_space(get_rid()))
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, collision_mask, [get_rid()]))


## With the slack that move_and_slide allows.
func _is_floor(normal: Vector3) -> bool:
	return normal.y >= cos(floor_max_angle + 0.01)


func _level(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0.0, vector.z)
