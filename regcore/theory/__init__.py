"""What explains a fit: shrinkage, posteriors, bias and variance, knots and conventions."""
