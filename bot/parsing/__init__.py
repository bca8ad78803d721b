"""Text or bytes in, values out, or a `Refusal` that names the cause. No discord here."""
