"""An append-only log per table. It knows nothing of cards."""
