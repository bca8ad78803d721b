"""The exercises. A file is checked against each that it has a function of."""

from bot.checking.exercises.three_recursions import THREE_RECURSIONS

EXERCISES = [THREE_RECURSIONS]
