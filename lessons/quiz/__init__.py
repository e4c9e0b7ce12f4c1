"""The quiz: questions from every lesson."""
