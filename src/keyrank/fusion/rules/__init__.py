"""Rules around the networks, for what readers want and gold sets do not teach.

A gold set does not punish a weak phrase in a place that no better one wanted, so the networks never learn to.
"""
