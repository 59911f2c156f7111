"""What the home folder keeps between runs: seats, records and preferences."""
