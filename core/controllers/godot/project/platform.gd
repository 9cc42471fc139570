extends StaticBody3D
## An object that drifts, spins or follows waypoints, and carries what stands on it.
##
## Its numbers are lists of doubles, since a Vector3 has too few digits to give the very poses that Pushback does.

enum Repeat { ONCE, LOOP, BACK_AND_FORTH }

## X, Y and Z of its start, and then of each waypoint. Moving the node moves them all.
@export var path := PackedFloat64Array([0, 0, 0])
## m/s along the path.
@export var speed := 1.0
@export var repeat := Repeat.BACK_AND_FORTH
## Seconds that it stands at its start, and at each waypoint.
@export var pause := 0.0
## Seconds at the first waypoints, in place of [member pause].
@export var pauses := PackedFloat64Array()
## Seconds to reach its speed from each stop, and to come to rest at the next.
@export var ease_time := 0.0
## m/s along X, Y and Z.
@export var drift := PackedFloat64Array([0, 0, 0])
## Degrees a second about the world's X, Y and Z.
@export var spin := PackedFloat64Array([0, 0, 0])
## The quaternion that a spin starts from.
@export var start_rotation := PackedFloat64Array([0, 0, 0, 1])
## From the point that follows the path and that it spins about, to this body, at the start.
@export var arm := PackedFloat64Array([0, 0, 0])
@export var running := true

var _steps := 0

@onready var _offset := position - Vector3(path[0] + arm[0], path[1] + arm[1], path[2] + arm[2])


func _physics_process(delta: float) -> void:
	advance(delta)


func advance(delta: float) -> void:
	constant_linear_velocity = Vector3.ZERO
	constant_angular_velocity = Vector3.ZERO
	if not running:
		return
	var from := _place_after(_steps * delta)
	_steps += 1
	var to := _place_after(_steps * delta)
	position = _offset + Vector3(to[0], to[1], to[2])
	constant_linear_velocity = Vector3((to[0] - from[0]) / delta, (to[1] - from[1]) / delta, (to[2] - from[2]) / delta)
	var rate := _length(spin[0], spin[1], spin[2])
	if rate > 0.0:
		basis = Basis(_rotation_after(_steps * delta, rate))
		constant_angular_velocity = Vector3(deg_to_rad(spin[0]), deg_to_rad(spin[1]), deg_to_rad(spin[2]))
	force_update_transform()


func _place_after(seconds: float) -> PackedFloat64Array:
	var steady := pause == 0.0 and pauses.is_empty() and ease_time == 0.0
	var place := _along_path(speed * seconds) if steady else _along_timed_path(seconds)
	var reach := _arm_after(seconds)
	for axis in 3:
		place[axis] = place[axis] + drift[axis] * seconds + reach[axis]
	return place


## By Rodrigues' formula.
func _arm_after(seconds: float) -> PackedFloat64Array:
	var rate := _length(spin[0], spin[1], spin[2])
	if rate == 0.0:
		return arm
	var angle := deg_to_rad(fmod(rate * seconds, 720.0))
	var along := (spin[0] * arm[0] + spin[1] * arm[1] + spin[2] * arm[2]) / (rate * rate)
	var turned := PackedFloat64Array()
	for axis in 3:
		var across := (spin[(axis + 1) % 3] * arm[(axis + 2) % 3] - spin[(axis + 2) % 3] * arm[(axis + 1) % 3]) / rate
		turned.append(arm[axis] * cos(angle) + across * sin(angle) + spin[axis] * along * (1.0 - cos(angle)))
	return turned


func _along_path(distance: float) -> PackedFloat64Array:
	var stops := path + path.slice(0, 3) if repeat == Repeat.LOOP else path
	var spans := PackedFloat64Array()
	var whole := 0.0
	for i in range(0, stops.size() - 3, 3):
		spans.append(_length(stops[i + 3] - stops[i], stops[i + 4] - stops[i + 1], stops[i + 5] - stops[i + 2]))
		whole += spans[-1]
	if whole > 0.0 and repeat == Repeat.LOOP:
		distance = fmod(distance, whole)
	if whole > 0.0 and repeat == Repeat.BACK_AND_FORTH:
		distance = whole - absf(whole - fmod(distance, 2.0 * whole))
	for leg in spans.size():
		if distance < spans[leg]:
			var place := stops.slice(3 * leg, 3 * leg + 3)
			for axis in 3:
				place[axis] = lerpf(place[axis], stops[3 * leg + 3 + axis], distance / spans[leg])
			return place
		distance -= spans[leg]
	return stops.slice(-3)


func _along_timed_path(seconds: float) -> PackedFloat64Array:
	var stops := range(path.size() / 3.0)
	if repeat == Repeat.LOOP:
		stops.append(0)
	elif repeat == Repeat.BACK_AND_FORTH:
		stops.append_array(range(stops.size() - 2, -1, -1))
	var legs: Array[Dictionary] = []
	var whole := 0.0
	for i in stops.size() - 1:
		legs.append(_leg(stops[i], stops[i + 1]))
		whole += legs[-1].pause + legs[-1].travel
	if whole == 0.0 or speed == 0.0:
		return path.slice(0, 3)
	if repeat != Repeat.ONCE:
		seconds = fmod(seconds, whole)
	for leg in legs:
		seconds -= leg.pause
		if seconds < 0.0:
			return leg.from
		if seconds < leg.travel:
			var place: PackedFloat64Array = leg.from
			for axis in 3:
				place[axis] = lerpf(place[axis], leg.to[axis], _gone(leg, seconds) / leg.span)
			return place
		seconds -= leg.travel
	return legs[-1].to


## A pause at one stop, and the way to the next: speeding up evenly to `top`, cruising, and slowing down.
func _leg(stop: int, next: int) -> Dictionary:
	var from := path.slice(3 * stop, 3 * stop + 3)
	var to := path.slice(3 * next, 3 * next + 3)
	var span := _length(to[0] - from[0], to[1] - from[1], to[2] - from[2])
	var top := minf(speed, sqrt(span * speed / ease_time)) if ease_time > 0.0 else speed
	var ramp := ease_time * top / speed if top > 0.0 else 0.0
	return {
		"from": from, "to": to, "span": span, "top": top, "ramp": ramp,
		"pause": pauses[stop - 1] if stop > 0 and stop <= pauses.size() else pause,
		"travel": span / top + ramp if top > 0.0 else 0.0,
	}


func _gone(leg: Dictionary, seconds: float) -> float:
	var left: float = leg.travel - seconds
	if seconds < leg.ramp:
		return leg.top * seconds * seconds / (2.0 * leg.ramp)
	if left < leg.ramp:
		return leg.span - leg.top * left * left / (2.0 * leg.ramp)
	return leg.top * (seconds - leg.ramp / 2.0)


func _rotation_after(seconds: float, rate: float) -> Quaternion:
	var half := deg_to_rad(fmod(rate * seconds, 720.0)) / 2.0
	var x := spin[0] / rate * sin(half)
	var y := spin[1] / rate * sin(half)
	var z := spin[2] / rate * sin(half)
	var w := cos(half)
	var q := start_rotation
	return Quaternion(
		w * q[0] + x * q[3] + y * q[2] - z * q[1],
		w * q[1] + y * q[3] + z * q[0] - x * q[2],
		w * q[2] + z * q[3] + x * q[1] - y * q[0],
		w * q[3] - x * q[0] - y * q[1] - z * q[2])


func _length(x: float, y: float, z: float) -> float:
	return sqrt(x * x + y * y + z * z)
