"""The morning round: what was checked, decided and done."""
