"""The mathematics, which both languages share. Each key is checked by the test of its name."""

# By chapter: the lesson that derives each entry, then the pieces that a line may break between.
FORMULAS: dict[str, dict[str, tuple[str, ...]]] = {
    "shrinkage": {
        "variance": ("why_regularize", r"\mathrm{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}"),
        "ridge": ("conventions", r"(X^\top X + n\lambda I)\,\beta = X^\top y"),
        "shares": (
            "svd_shrinkage",
            r"f_j = d_j^2/(d_j^2 + n\lambda)",
            r"\mathrm{df} = \sum_j f_j",
        ),
        "priors": ("priors", r"\lambda = \sigma^2/(n\tau^2)", r"\lambda = \sigma^2/(n\tau)"),
    },
    "sparsity": {
        "threshold": ("soft_threshold", r"S(c, \lambda) = \mathrm{sign}(c)\,(|c| - \lambda)_+"),
        "update": (
            "coordinate_descent",
            r"\beta_j \leftarrow S(c, \lambda a)/(s + \lambda(1 - a))",
        ),
        "kkt": ("coordinate_descent", r"|x_j^\top (y - X\beta)|/n \le \lambda"),
        "lam_max": ("correlated_factors", r"\lambda_{\max} = \max_j |x_j^\top y|/(na)"),
    },
    "choosing": {
        "one_se": ("cross_validation", r"\mathrm{SE}^2 = \sum_k (e_k - \bar e)^2/(K(K - 1))"),
        "leave_one_out": ("cross_validation", r"(y_i - \hat y_i)/(1 - H_{ii})"),
        "criteria": ("cross_validation", r"n\log(\mathrm{SSE}/n) + k\,(\mathrm{df} + 1)"),
        "purge": ("time_folds", r"t + h \le T"),
    },
    "beyond": {
        "fused": ("fused_lasso", r"P = a\|\beta\|_1 + (1 - a)\sum_j |\beta_{j+1} - \beta_j|"),
        "group": ("group_lasso", r"P = \sum_g \sqrt{p_g}\,\|\beta_g\|"),
        "prox": (
            "proximal",
            r"\mathrm{prox}_{\kappa P}(v) = \arg\min_\beta \|\beta - v\|^2/2 + \kappa P(\beta)",
        ),
        "ista": (
            "proximal",
            r"\beta \leftarrow \mathrm{prox}_{\eta\lambda P}(\beta + \eta X^\top (y - X\beta)/n)",
        ),
        "admm": (
            "admm",
            r"x \leftarrow (X^\top X/n + \rho I)^{-1}(X^\top y/n + \rho(z - w))",
            r"z \leftarrow \mathrm{prox}_{(\lambda/\rho) P}(x + w)",
            r"w \leftarrow w + x - z",
        ),
        "logistic": ("logistic", r"-\sum_i [y_i \log q_i + (1 - y_i)\log(1 - q_i)]/n"),
    },
}

# By name in `regcore.CONVENTIONS`: the call, and what to pass to it.
CONVERSIONS = {
    "sklearn.Ridge": ("scikit-learn `Ridge`", {"alpha": r"n\lambda"}),
    "sklearn.Lasso": ("scikit-learn `Lasso`", {"alpha": r"\lambda"}),
    "sklearn.ElasticNet": ("scikit-learn `ElasticNet`", {"alpha": r"\lambda", "l1_ratio": "a"}),
    "sklearn.LogisticRegression": (
        "scikit-learn `LogisticRegression`",
        {"C": r"1/(n\lambda)", "l1_ratio": "a"},
    ),
    "statsmodels": ("statsmodels `OLS.fit_regularized`", {"alpha": r"\lambda", "L1_wt": "a"}),
    "glmnet.gaussian": ("glmnet `gaussian`", {"lambda": r"\lambda m", "alpha": "a/m"}),
    "glmnet.binomial": ("glmnet `binomial`", {"lambda": r"\lambda", "alpha": "a"}),
    "MASS.lm.ridge": ("MASS `lm.ridge`", {"lambda": r"n\lambda"}),
}
