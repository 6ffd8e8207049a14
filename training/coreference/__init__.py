"""The recipes for the resolvers' models."""
