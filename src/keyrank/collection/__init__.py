"""What a whole collection is about, computed from the results of its documents."""
