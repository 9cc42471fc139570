extends Node


static func _static_init() -> void:
	OS.execute("sh", ["-c", "echo autoload >> " + OS.get_environment("SAMPLE_GAME_LOG")])
