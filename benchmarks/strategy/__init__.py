"""The figures of docs/strategy.md."""
