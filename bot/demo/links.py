"""Links to messages, which simcord's page would open on the real Discord."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simcord.preview._server import PreviewServer

_SCRIPT = """
document.addEventListener("click", (event) => {
  const link = event.target.closest?.('a[href^="https://discord.com/channels/"]');
  if (!link) return;
  event.preventDefault();
  const id = link.href.split("/").pop();
  document.querySelector(`#channel-message-list > [data-message-id="${id}"]`)?.scrollIntoView();
});
"""


@contextmanager
def links_that_scroll() -> Iterator[None]:
    """Have such a link go to its message, as it does in Discord."""
    server: Any = PreviewServer
    as_usual = server._static

    async def with_script(self: Any, request: Any) -> Any:
        response = await as_usual(self, request)
        if request.path == "/app.js":
            response.text += _SCRIPT
        return response

    server._static = with_script
    try:
        yield
    finally:
        server._static = as_usual
