"""What is tried on a student's functions, and the verdicts. The right answers stay out here."""
