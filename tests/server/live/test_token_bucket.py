from numerica_server.live.token_bucket import TokenBucket


def taken(allowance, key, now):
    return sum(allowance.take(key, now) for _ in range(1000))


def test_a_burst_and_then_the_rate_for_each_key():
    allowance = TokenBucket(50, 10)
    assert [taken(allowance, "Ada", now) for now in (0, 0.05, 1, 1.5)] == [50, 0, 10, 5]
    assert taken(allowance, "Bo", 1.5) == 50


def test_a_long_rest_earns_no_more_than_the_burst():
    allowance = TokenBucket(300, 300 / 3600)
    assert [taken(allowance, "Ada", now) for now in (0, 1e9)] == [300, 300]


def test_a_burst_of_0_is_no_limit():
    assert taken(TokenBucket(0, 0), "Ada", 0) == 1000


def test_tidying_forgives_nobody():
    allowance = TokenBucket(10, 1)
    taken(allowance, "Ada", 0)
    allowance.forget_full(4)
    assert taken(allowance, "Ada", 4) == 4
