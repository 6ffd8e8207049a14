"""Argument checks, error messages, batching and safe file writes."""
