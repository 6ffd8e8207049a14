"""The parts of the default method: its signals, its two small networks, and their training."""
