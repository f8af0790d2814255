"""Tables for browsers: HTTP, sockets, the clock, shuffling and limits."""
