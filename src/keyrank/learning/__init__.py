"""The small network that `fusion` and a trained vocabulary score with, and its optimizer."""
