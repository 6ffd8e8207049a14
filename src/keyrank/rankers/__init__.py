"""The methods, one short file each, with their protocol and their registry."""
