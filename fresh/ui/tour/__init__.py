"""Home's example, the tour, and the demo store that it runs on."""
