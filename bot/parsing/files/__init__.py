"""An uploaded file, in stages: bytes, then rows, then one table, then columns of numbers."""
