"""A seat at a hosted table, over the protocol that phones speak."""
