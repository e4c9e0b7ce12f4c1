"""What solver="auto" runs. Start at choice.py."""
