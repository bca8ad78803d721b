"""Loaded into the bot through PYTHONPATH. It points discord.py at the rig, and at nothing else."""

import os
import socket
import sys
from importlib.machinery import PathFinder


def loopback_only(real, host_of):
    def guarded(*args, **kwargs):
        if host_of(*args, **kwargs) not in (None, "127.0.0.1"):
            raise PermissionError("the rig allows loopback only")
        return real(*args, **kwargs)

    return guarded


class Redirect:
    """Patches discord.py as it is imported, so the worker, which has none, pays nothing."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name != "discord":
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def exec_module(discord):
            load(discord)
            url, gateway = os.environ["RIG_URL"], discord.gateway.DiscordWebSocket
            discord.http.Route.BASE = f"{url}/api"
            gateway.DEFAULT_GATEWAY = type(gateway.DEFAULT_GATEWAY)(f"ws{url[4:]}/")

        spec.loader.exec_module = exec_module
        return spec


socket.socket.connect = loopback_only(
    socket.socket.connect, lambda _, address: address[0] if isinstance(address, tuple) else None
)
socket.getaddrinfo = loopback_only(socket.getaddrinfo, lambda host, *_, **__: host)
sys.meta_path.insert(0, Redirect)
