"""From what the caller gives to what solvers see: checking, centring, moments and the grid."""
