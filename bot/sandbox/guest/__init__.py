"""The code that runs inside the sandbox, beside a person's. The bot itself never imports it.

It only runs things and reports. Their code could tamper with it, so it holds no right answers, and
the bot trusts nothing that it says.
"""
