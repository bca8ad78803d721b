"""The messages of /trace: the whole recursion, one step of it, and the engine's own version."""
