"""The floor: a discord.py bot with no game and no state, whose buttons only edit their message."""

import os

import discord

if "RIG_URL" not in os.environ:
    raise SystemExit("This runs only on the rig, from `make bench`.")

client = discord.Client(intents=discord.Intents.none(), max_messages=None)
tree = discord.app_commands.CommandTree(client)
board = discord.ui.View(timeout=None)


@tree.command()
async def tictactoe(interaction: discord.Interaction) -> None:
    """Show a board that does nothing."""
    await interaction.response.send_message("Your move", view=board)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    """Send the same board again."""
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content="Your move", view=board)


@client.event
async def setup_hook() -> None:
    """Build the one board that every message shares."""
    for slot in range(9):
        board.add_item(discord.ui.Button(label=str(slot + 1), custom_id=str(slot), row=slot // 3))
    board.stop()
    await tree.sync()


client.run(os.environ["DISCORD_TOKEN"])
