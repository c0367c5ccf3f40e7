"""Teaching, on the Store page."""
