"""What users save: taught models, kept photos and checks, under FRESH_HOME."""
