"""Results as pandas tables and plotly figures. Loaded only by `to_frame()` and `plot()`."""
