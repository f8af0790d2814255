"""The server against boardgame.io, and under 1,000 tables. docs/hosting.md gives the method."""
