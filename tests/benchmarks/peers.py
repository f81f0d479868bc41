"""Other libraries doing the same work: fitting rank 5, and closing the loop."""

import time

import numpy as np

RANK = K = 5
LOOP_SECONDS = 2


def cornac_fit(model_name, train, test):
    """Seconds (with conversion) and test RMSE, at the fewest epochs within 1% of its best."""
    import cornac

    began = time.process_time()
    data = cornac.data.Dataset.from_uir(
        list(zip(*(c.tolist() for c in train), strict=True)), seed=0
    )
    converting = time.process_time() - began
    users = np.array([data.uid_map[n] for n in test[0].tolist()])
    items = np.array([data.iid_map[n] for n in test[1].tolist()])
    tries = []
    for epochs in (10, 20, 35, 50, 75, 100, 150, 200, 300, 400, 600, 800, 1200):
        model = getattr(cornac.models, model_name)(k=RANK, max_iter=epochs, seed=0)
        began = time.process_time()
        model.fit(data)
        seconds = time.process_time() - began
        guess = np.vecdot(model.u_factors[users], model.i_factors[items])
        if model.use_bias:
            guess = guess + model.global_mean + model.u_biases[users] + model.i_biases[items]
        tries.append((converting + seconds, rmse(guess, test[2])))
        if seconds > 15:
            break
    best = min(error for _, error in tries)
    return next(each for each in tries if each[1] <= 1.01 * best)


def rmse(guess, truth):
    return float(np.sqrt(np.mean((guess.clip(1, 10) - truth) ** 2)))


def river_loop(train, truth):
    """Updates both factors after each rating."""
    from river import optim, reco

    model = reco.FunkMF(n_factors=RANK, optimizer=optim.SGD(0.01), seed=0)
    for row in zip(*(column.tolist() for column in train), strict=True):
        model.learn_one(*row)
    return _steps_per_second(
        train, truth, lambda user, unrated: model.rank(user, unrated)[:K], model.learn_one
    )


def implicit_loop(train, truth):
    """Solves the user again after each rating; the items never change."""
    from implicit.cpu.als import AlternatingLeastSquares
    from scipy.sparse import csr_matrix

    confidence = np.zeros(truth.shape, np.float32)
    confidence[train[0], train[1]] = train[2] - 5.5
    model = AlternatingLeastSquares(factors=RANK, num_threads=1, random_state=0)
    model.fit(csr_matrix(confidence), show_progress=False)
    rows = [csr_matrix(row) for row in confidence]

    def learn(user, item, rating):
        confidence[user, item] = rating - 5.5
        rows[user] = csr_matrix(confidence[user])
        model.partial_fit_users([user], rows[user])

    return _steps_per_second(
        train, truth, lambda user, _: model.recommend(user, rows[user], N=K)[0].tolist(), learn
    )


def implicit_on_record(simulation):
    """The same on sparse ratings, where a user can be shown only what they really rated."""
    from implicit.cpu.als import AlternatingLeastSquares
    from scipy.sparse import csr_matrix

    known, k = simulation.state.known, simulation.settings.top_k
    users, items, ratings = known.ratings()
    shape = known.n_users, known.n_items
    confidence = csr_matrix((ratings - 5.5, (users, items)), shape, np.float32)
    model = AlternatingLeastSquares(factors=RANK, num_threads=1, random_state=0)
    model.fit(confidence, show_progress=False)
    rng, steps, spent = np.random.default_rng(0), 0, 0.0
    for user in np.flatnonzero(simulation.state.left >= 2 * k).tolist():
        record, pool = simulation.world.truth.rows(np.array([user])), simulation.on_offer(user)
        truth = dict(zip(record.items[0].tolist(), record.ratings[0].tolist(), strict=True))
        row = confidence[user].toarray()
        places = rng.integers(k, size=min(30, len(pool) - 2 * k + 1, (len(pool) + 1) // 2)).tolist()
        began, rated = time.process_time(), csr_matrix(row)
        for place in places:
            item = model.recommend(user, rated, N=k, items=pool)[0][place]
            pool, row[0, item] = pool[pool != item], truth[item] - 5.5
            rated = csr_matrix(row)
            model.partial_fit_users([user], rated)
        steps, spent = steps + len(places), spent + time.process_time() - began
        if spent > LOOP_SECONDS:
            break
    return steps / spent


def _steps_per_second(train, truth, recommend, learn):
    """Algorithm 1, with no metrics and no events."""
    rng, steps, spent = np.random.default_rng(0), 0, 0.0
    for user, row in enumerate(truth):
        unrated = set(range(len(row))) - set(train[1][train[0] == user].tolist())
        places = rng.integers(K, size=30).tolist()
        began = time.process_time()
        for place in places:
            item = recommend(user, unrated)[place]
            unrated.discard(item)
            learn(user, item, float(row[item]))
        steps, spent = steps + len(places), spent + time.process_time() - began
        if spent > LOOP_SECONDS:
            break
    return steps / spent
