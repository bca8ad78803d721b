"""A result that is ready to send. It knows nothing of discord, so the worker can make one."""

from dataclasses import dataclass, field

TEXT_LIMIT = 3500  # Discord's is 4,000; the rest is room for a note about files


@dataclass(frozen=True)
class Answer:
    """Markdown whose first line is the answer, and the files that go with it."""

    text: str
    files: dict[str, bytes] = field(default_factory=dict)  # by name; a .png is shown as a picture
    alt_text: str = ""

    def without_files(self) -> "Answer":
        """Make the same answer for a place that takes no files."""
        if not self.files:
            return self
        return Answer(
            f"{self.text}\n-# I couldn't attach {' and '.join(self.files)} here. "
            "That needs the Attach Files permission."
        )
