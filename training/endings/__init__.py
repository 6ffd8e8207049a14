"""Tables of endings: see `keyrank.text.languages.endings`."""
