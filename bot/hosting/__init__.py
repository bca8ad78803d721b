"""Running as a process: starting, stopping, signals, logs and health."""
