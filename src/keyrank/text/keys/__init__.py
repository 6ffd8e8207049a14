"""Keys: the normal forms under which variants of a phrase are merged."""
