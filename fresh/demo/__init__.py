"""What a presenter shows: a simulated store, and the tour's story."""
