"""Builds the wheel with the machine code of every kernel. Nothing here is installed."""
