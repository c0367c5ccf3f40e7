"""A photo of several items: what to do with them, and the picture on which one is tapped."""
