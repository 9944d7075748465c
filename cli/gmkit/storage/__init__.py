"""What gmkit writes: the scene, its history and the log."""
