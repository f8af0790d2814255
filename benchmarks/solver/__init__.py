"""The solver, the simulator and the environment against their nearest peers."""
