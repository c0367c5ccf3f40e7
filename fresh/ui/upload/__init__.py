"""The upload box: its browser side, the route that it sends to, and what the visit holds of it."""
