import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import regcore as rc
from regcore import distributed
from tests.regcore.samples import duplicates, ordinary

pytestmark = pytest.mark.xdist_group("dask")

X, Y = ordinary(n=400)
X = X + 1e6 + np.arange(400)[:, None] / 200  # the blocks' means differ too
UNEVEN = (3, 0, 250, 47, 100)


@pytest.fixture(scope="module", autouse=True)
def client():
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def split(X=X, y=Y):
    return da.from_array(X, chunks=(UNEVEN, 4)), da.from_array(y, chunks=111)


@pytest.mark.parametrize("method", ["moments", "consensus"])
@pytest.mark.parametrize(
    ("penalty", "standardize"), [(rc.Lasso(), False), (rc.GroupLasso([0, 0, 0, 1, 1, 1]), True)]
)
def test_it_equals_the_single_machine_fit(method, penalty, standardize):
    known = rc.fit(X, Y, penalty, 0.3, standardize=standardize)
    fit = distributed.fit(*split(), penalty, 0.3, method=method, standardize=standardize)
    assert fit.converged
    assert fit.coef == pytest.approx(known.coef, abs=1e-6)
    assert ((fit.coef == 0) == (known.coef == 0)).all()
    assert 0 < np.count_nonzero(fit.coef) < 6
    assert fit.predict(X) == pytest.approx(known.predict(X), abs=1e-6)


def test_a_dataframe_keeps_its_names_and_gets_the_default_grid():
    frame = dd.from_pandas(pd.DataFrame(X, columns=list("abcdef")).assign(y=Y), npartitions=3)
    path = distributed.path(frame[list("abcdef")], frame["y"], rc.ElasticNet())
    assert path.names == tuple("abcdef")
    assert path.coefs == pytest.approx(rc.path(X, Y, rc.ElasticNet()).coefs, abs=1e-6)


def test_merged_moments_give_the_shortest_least_squares_fit():
    X, y = duplicates(0)
    parts = [rc.block_moments(X[rows], y[rows]) for rows in (slice(7), slice(7, None))]
    assert rc.path_from_moments(parts, rc.Lasso(), [0]).coefs[0] == pytest.approx(
        rc.fit(X, y, rc.Lasso(), 0).coef
    )


def test_consensus_that_is_cut_short_says_so():
    with pytest.warns(rc.ConvergenceWarning):
        assert not distributed.fit(
            *split(), rc.Lasso(), 0.3, method="consensus", max_iter=2
        ).converged


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="missing value"):
        distributed.fit(*split(np.where(X[300, 2] == X, np.nan, X)), rc.Lasso(), 1)
    with pytest.raises(ValueError, match="squared"):
        distributed.fit(*split(), rc.Lasso(), 1, loss="logistic")
    with pytest.raises(ValueError, match="must be Dask"):
        distributed.fit(X, Y, rc.Lasso(), 1)


@pytest.mark.parametrize("method", ["moments", "consensus"])
@pytest.mark.parametrize("source", ["shuffled", "parquet", "filtered", "apart"])
def test_each_row_of_a_dataframe_keeps_its_own_target(source, method, tmp_path):
    columns = list("abcdef")
    table = pd.DataFrame(X, columns=columns).assign(y=Y)
    frame = other = dd.from_pandas(table, npartitions=12)
    if source == "shuffled":
        frame = other = frame.map_partitions(lambda part: part.sample(frac=1))
    elif source == "parquet":
        frame.to_parquet(tmp_path, write_index=False)
        frame = other = dd.read_parquet(tmp_path)
    elif source == "filtered":
        frame = other = frame[frame.y > 2]
        table = table[table.y > 2]
    else:
        other = dd.from_pandas(table.iloc[::-1], npartitions=5)
    fit = distributed.fit(frame[columns], other.y, rc.Lasso(), 0.3, method=method)
    known = rc.fit(table[columns], table.y, rc.Lasso(), 0.3)
    assert fit.coef == pytest.approx(known.coef, abs=1e-6)


def test_a_dataframe_is_not_paired_with_an_array():
    with pytest.raises(ValueError, match="both be Dask arrays"):
        distributed.fit(dd.from_pandas(pd.DataFrame(X), 2), split()[1], rc.Lasso(), 1)
