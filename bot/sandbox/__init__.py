"""Running a person's code: CPython inside WebAssembly. `guest` is what runs in there."""
