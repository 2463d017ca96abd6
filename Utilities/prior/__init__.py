"""Trains the network that is to give GrabCut its prior. README.md says how."""
