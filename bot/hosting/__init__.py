"""Running as a process: starting, stopping, signals and logs."""
