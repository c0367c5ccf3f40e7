"""The public photo sets, and the pictures that the project draws itself."""
