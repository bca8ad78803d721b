"""Where games are kept: SQLite or PostgreSQL, which of them to use, importing and migrations."""
