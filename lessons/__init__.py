"""What is taught: one folder per lesson, the kit they share, and recall."""
