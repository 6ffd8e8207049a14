"""What `fit` learns from a collection: document frequencies and, for some methods, an index of the documents."""
