"""From characters to tokens, distinct words and sentences."""
