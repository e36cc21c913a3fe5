"""Effects reaching their targets. `giving.py` queues them, and each kind of effect has a step of its own."""
