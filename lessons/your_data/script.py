"""A script that repeats the study. The reader's text enters it only through `repr`."""

from collections.abc import Mapping
from pprint import pformat
from typing import Any

from regcore.study import Plan
from regcore.study.plan import L1_SHARES

TEMPLATE = """\
# Run this with the Python in which regcore is installed. For a clone started by run.py, that is
#   CLONE/.venv/bin/python regcore_script.py       (on Windows, CLONE/.venv/Scripts/python)
from pathlib import Path

from regcore import study
{load}

plan = study.{plan}
design = study.design_of({frame}, plan)  # seals the test rows, then encodes
result = study.validate(design)  # fills and scales inside each fold
outcome = study.open_sealed(result, rule={rule!r})
lam = outcome.fit.lam

print(f"lam: {{lam:.3g}}")
for model, error in outcome.errors.items():
    print(f"test error, {{model}}: {{error:.5g}}")

Path("regcore_coefficients.csv").write_bytes(study.spreadsheet(study.coefficients(result, outcome)))
Path("regcore_predictions.csv").write_bytes(
    study.spreadsheet(study.predictions(table, result, outcome))
)
"""
UPLOAD = """\
from regcore.data import read_table

# Run this in the folder that holds your file.
table = read_table({arguments})"""
SKLEARN = """
# The same final fit in scikit-learn, where that is installed.
try:
    from sklearn import impute, linear_model, metrics, pipeline, preprocessing
except ImportError:
    print("Install scikit-learn to compare with it.")
else:
    n = len(design.open.y)
    peer = pipeline.make_pipeline(
        impute.SimpleImputer(),
        preprocessing.StandardScaler(),
        linear_model.{model},
    ).fit(design.open.X, design.open.y)
    error = metrics.{score}
    print(f"test error, scikit-learn: {{error:.5g}}")
"""


def script(name: str, options: Mapping[str, Any] | None, plan: Plan, rule: str) -> str:
    """`options` are those of `read_table`, or None if `name` is a bundled set."""
    if options is None:
        load = f"\ntable = study.bundled_frame({name!r})"
    else:
        keywords = (f"{option}={value!r}" for option, value in options.items())
        load = UPLOAD.format(arguments=", ".join([repr(name), *keywords]))
    fields = (f"    {k}={pformat(v, 5, 88, compact=True)},\n" for k, v in vars(plan).items())
    frame, written = "table" if options is None else "table.frame", f"Plan(\n{''.join(fields)})"
    return TEMPLATE.format(load=load, frame=frame, plan=written, rule=rule) + _peer(plan)


def _peer(plan: Plan) -> str:
    if plan.penalty not in L1_SHARES:
        return "\n# scikit-learn has no group lasso.\n"
    share, exact = L1_SHARES[plan.penalty], "tol=1e-10, max_iter=100_000"
    if plan.loss == "logistic":
        model = f'LogisticRegression(C=1 / (n * lam), l1_ratio={share}, solver="saga", {exact})'
        score = "log_loss(design.sealed.y, peer.predict_proba(design.sealed.X), labels=[0, 1])"
    else:
        model = {
            "ridge": "Ridge(alpha=n * lam)",
            "lasso": f"Lasso(alpha=lam, {exact})",
            "elastic_net": f"ElasticNet(alpha=lam, l1_ratio={share}, {exact})",
        }[plan.penalty]
        score = "mean_squared_error(design.sealed.y, peer.predict(design.sealed.X))"
    return SKLEARN.format(model=model, score=score)
