"""The resolvers that the `coreference` option chooses from."""
