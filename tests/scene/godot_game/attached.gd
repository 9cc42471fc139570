@tool
extends Node3D


static func _static_init() -> void:
	OS.execute("sh", ["-c", "echo attached >> " + OS.get_environment("SAMPLE_GAME_LOG")])
