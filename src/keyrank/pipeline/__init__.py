"""From options and texts to results: the steps in order, the user's filters, and the one-call path."""
