"""Every table that users bring or take."""
