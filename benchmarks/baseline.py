"""The ordinary way to build such a page: st.slider, scikit-learn and st.plotly_chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, lasso_path

X, y = load_diabetes(return_X_y=True)
X, y = X / X.std(axis=0), y - y.mean()

st.title("Lasso")
lam = 10 ** st.slider("log₁₀ λ", -2.0, 2.0, 0.0, 0.02)
lams, coefs, _ = lasso_path(X, y, alphas=np.geomspace(100, 0.01, 201))
fit = Lasso(lam).fit(X, y)

paths = (
    go.Figure([go.Scatter(x=lams, y=row) for row in coefs]).update_xaxes(type="log").add_vline(lam)
)
left, middle, right = st.columns(3)
left.plotly_chart(paths)
middle.plotly_chart(go.Figure(go.Bar(y=fit.coef_), layout={"title": f"λ = {lam:.4g}"}))
right.table({"coefficient": fit.coef_})
