"""The store's product list."""
