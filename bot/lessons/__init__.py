"""Traces. `pages` shows any recursion, and a `Lesson` says what is particular to one."""
