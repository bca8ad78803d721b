"""Asking the bot's /healthz."""

import asyncio

import aiohttp


async def health_becomes(status, port):
    async with asyncio.timeout(30), aiohttp.ClientSession() as session:
        while True:
            async with session.get(f"http://127.0.0.1:{port}/healthz") as response:
                if response.status == status:
                    return await response.text()
            await asyncio.sleep(0.02)
