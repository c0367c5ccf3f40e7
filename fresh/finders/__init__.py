"""Where the items in a photo are. Every finder follows `base.Finder`."""
